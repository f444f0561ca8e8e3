"""What the three fields of an RLogin greeting mean, and when to believe them."""

import hmac
import re
from collections.abc import Sequence
from typing import NamedTuple

from door.boards.caller import BoardCaller
from door.settings.boards import Board

_TAGGED = re.compile(r"\[([^\]]*)\]\s*(.*)")
_CODE = re.compile(r"xtrn=([^/;]*)", re.IGNORECASE)


class Greeting(NamedTuple):
    first: str
    second: str
    terminal: str

    @property
    def term(self) -> str:
        """Only a board leaves the type out, and its callers have ANSI."""
        return _CODE.sub("", self.terminal).partition("/")[0].strip("; ") or "ansi"

    @property
    def code(self) -> str:
        return found[1].strip() if (found := _CODE.search(self.terminal)) else ""

    @property
    def name(self) -> str:
        """Whom a stranger claims to be. Never the first field, which may be a password."""
        return _untagged(self.second)[1]

    @property
    def password(self) -> str:
        return "" if self.first == self.name else self.first

    def vouched_by(self, boards: Sequence[Board]) -> BoardCaller | None:
        """`boards` are those listed at the sender's address."""
        tags = {
            found[1].upper() for field in (self.first, self.second) if (found := _TAGGED.match(field.strip()))
        }
        for board in sorted(boards, key=lambda board: (not board.secret, board.id not in tags)):
            name, other = (self.first, self.second) if board.name_field == 1 else (self.second, self.first)
            if board.secret:
                fits = hmac.compare_digest(other.encode(), board.secret.encode())
            else:
                # Any other tag says that the call is another board's. At a shared address one is needed.
                fits = tags == {board.id} or (not tags and len(boards) == 1)
            prefix, bare = _untagged(name)
            # Behind a secret, another tag is only part of an alias, so it leads to nobody else's account.
            alias = bare if prefix.upper() == board.id else name.strip()
            if fits and alias:
                return BoardCaller(board.id, alias)
        return None


def _untagged(field: str) -> tuple[str, str]:
    found = _TAGGED.fullmatch(field.strip())
    return (found[1], found[2]) if found else ("", field.strip())
