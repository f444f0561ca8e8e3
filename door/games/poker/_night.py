"""The state of a private table, which outlives its players, and of a table's change of games."""

from copy import copy
from typing import Self

from msgspec import Struct

from door.games.contract import Player
from door.games.poker.rules import Rules


class Book(Struct, frozen=True, array_like=True):
    """What one player has bought and cashed out tonight."""

    player: Player
    bought: int = 0
    cashed: int = 0


class Request(Struct, frozen=True, array_like=True):
    """For a seat or a rebuy. It waits for the host's word."""

    player: Player
    chips: int | None
    most: int


class Night(Struct, kw_only=True, omit_defaults=True):
    code: str
    host: Player
    active_at: float
    number: int = 1
    books: tuple[Book, ...] = ()
    invited: tuple[Player, ...] = ()  # who have given the code
    barred: tuple[int, ...] = ()
    locked: bool = False
    approving: bool = False
    requests: tuple[Request, ...] = ()
    takes: tuple[tuple[int, int], ...] = ()  # chips to come off players' stacks when the hand is over
    paused_at: float | None = None
    ending: bool = False  # when the hand is over
    closing: bool = False  # and for good
    level_s: int = 0  # between rises of the forced bets
    next_level_at: float = 0
    levels: int = 0  # risen so far
    rise: float = 1  # by how much, so that the next night can start where this one did

    def admits(self, player: int) -> bool:
        return any(each.id == player for each in self.invited)

    def note(self, player: Player, *, bought: int = 0, cashed: int = 0) -> None:
        books = {book.player.id: book for book in self.books}
        book = books.get(player.id) or Book(player)
        books[player.id] = Book(player, book.bought + bought, book.cashed + cashed)
        self.books = tuple(books.values())

    def copy(self) -> Self:
        return copy(self)


class Rotation(Struct, kw_only=True, omit_defaults=True):
    games: tuple[Rules, ...]  # at their usual stakes; none where the button picks
    usual: Rules  # the game in play, at its usual stakes
    scale: float = 1  # of the table's stakes to the usual ones
    size: int = 0  # of the stakes as last set here, to tell whether the dealer has changed them since
    turn: int = -1  # the place in `games` of the game in play
    hands_left: int | None = None  # None until the game's first hand shows how long its orbit is
    picker: Player | None = None  # while a pick is awaited
