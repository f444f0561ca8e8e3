"""Typos: telling them from other words, and quoting them back."""

from collections.abc import Collection
from difflib import get_close_matches

_MOST_QUOTED = 24


def one_typo(typed: str, meant: str) -> bool:
    """Whether one letter was added, dropped, changed, or swapped with its neighbour."""
    if abs(len(typed) - len(meant)) > 1 or typed == meant:
        return False
    same = 0
    for left, right in zip(typed, meant, strict=False):
        if left != right:
            break
        same += 1
    typed, meant = typed[same:], meant[same:]
    return (
        typed[1:] in (meant, meant[1:])
        or typed == meant[1:]
        or (typed[1::-1] == meant[:2] and typed[2:] == meant[2:])
    )


def one_typo_from_any(typed: str, choices: Collection[str]) -> bool:
    typed = typed.lower()
    return any(one_typo(typed, choice) for choice in choices)


def nearest(typed: str, choices: Collection[str]) -> str | None:
    """The likeliest of some lower-case choices, if any is close."""
    typed = typed.lower()
    slips = [choice for choice in choices if one_typo(typed, choice)]
    if slips:
        return get_close_matches(typed, slips, n=1, cutoff=0)[0]
    # Only those with the same initial, since difflib is slow over a whole pub's names.
    alike = [choice for choice in choices if choice[:1] == typed[:1]]
    return next(iter(get_close_matches(typed[:_MOST_QUOTED], alike, n=1)), None)


def quoted(typed: str) -> str:
    start = "".join(char if char.isprintable() else "?" for char in typed[:_MOST_QUOTED])
    return f'"{start}..."' if len(typed) > _MOST_QUOTED else f'"{start}"'
