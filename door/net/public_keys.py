"""A caller's SSH public key, as pasted from a .pub file."""

from typing import NamedTuple

import asyncssh

from door.errors import Refusal

_HOW = "Paste the one line of a .pub file, such as ~/.ssh/id_ed25519.pub."


class PublicKey(NamedTuple):
    fingerprint: str
    algorithm: str
    comment: str


def read_public_key(text: str) -> PublicKey:
    if "PRIVATE KEY" in text.upper() or text.startswith("PuTTY-User-Key-File"):
        raise Refusal(f"That is a private key: keep it to yourself. {_HOW}")
    words = text.strip("\"'").split()
    try:
        key = asyncssh.import_public_key(" ".join(words[:2]).encode())
    except (ValueError, OverflowError):
        raise Refusal(f"That isn't a whole SSH public key. {_HOW}") from None
    if key.get_algorithm() == "ssh-dss":
        raise Refusal("DSA keys are too weak. `ssh-keygen -t ed25519` makes a good one.")
    return PublicKey(key.get_fingerprint(), key.get_algorithm(), " ".join(words[2:]))
