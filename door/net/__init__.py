"""Callers' connections: bytes in, clean lines out. Knows no game."""

import warnings

# Importing asyncssh names the DSA classes, though the door has no DSA keys.
warnings.filterwarnings("ignore", message="DSA is deprecated", module=r"asyncssh\.")
