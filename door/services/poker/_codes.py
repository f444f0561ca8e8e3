"""Invite codes, and guests' personal ones. Each starts with a digit, as no name does."""

import re
import secrets

_DIGITS = "34679"
_ALPHABET = _DIGITS + "ACDEFGHJKMNPQRTVWXY"  # none that could be taken for another
INVITE_LENGTH = 10  # 41 bits
PERSONAL_LENGTH = 14  # 59 bits
_DIGIT_PLACES = (0, 5)  # Two, so that a code with a slip in it still doesn't read as a word.


def new_code(length: int = INVITE_LENGTH) -> str:
    while True:
        code = "".join(
            secrets.choice(_DIGITS if place in _DIGIT_PLACES else _ALPHABET) for place in range(length)
        )
        if not code.isdigit():
            return code


def read_code(typed: str) -> str | None:
    """As it is stored, if the word looks at all like a code or a link to one."""
    code = typed.rpartition("/t/")[2].replace("-", "").upper()
    return code if re.fullmatch(r"(?=.*[0-9])(?=.*[A-Z])[0-9A-Z]{7,18}", code) else None


def is_like_a_code(typed: str) -> bool:
    """Stricter than `read_code`, for where most words are no code. It allows for one slip."""
    code = read_code(typed) or ""
    return (
        INVITE_LENGTH - 1 <= len(code) <= PERSONAL_LENGTH + 1
        and sum(char not in _ALPHABET for char in code) <= 1
        and any(char in _DIGITS for char in code[_DIGIT_PLACES[1] - 1 : _DIGIT_PLACES[1] + 2])
    )
