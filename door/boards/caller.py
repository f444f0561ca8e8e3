"""A caller for whom a board vouches."""

from typing import NamedTuple


class BoardCaller(NamedTuple):
    board: str  # the tag
    alias: str
    real_name: str = ""
    number: int | None = None  # the board's user number
    security: int | None = None
    place: str | None = None  # where they live, if the alias may be only the first word of their name


def board_text(raw: bytes) -> str:
    """Boards write CP437, and a few UTF-8, for which CP437 is hardly ever mistaken."""
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.removeprefix(b"\xef\xbb\xbf").decode("cp437")
