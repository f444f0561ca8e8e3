"""Everything that a person types, at the door or at the shell."""

import door  # noqa: F401 (it forwards the names that have moved)
