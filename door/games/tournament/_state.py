"""The state of a tournament. Its tables hold the chips; it has their stacks as they last reported them."""

from copy import copy
from functools import lru_cache
from typing import Literal, Self

from msgspec import Struct, field, structs

from door.games.contract import Outcome, Player
from door.games.poker._night import Night
from door.games.poker._orders import Briefing, Bust, Order
from door.games.poker.rules import Rules
from door.games.tournament._icm import MOST_EXACT
from door.games.tournament._structures import PrizeTable, Structure, level_rules, percents_for, prizes_of

MOST_ENTRANTS = 1000
SMALL_FIELD = 30  # Up to here tables report every hand, which keeps the standings exact.
PRIZES_BRIEFED = 12


class Terms(Struct, frozen=True, kw_only=True, omit_defaults=True):
    game: Rules  # with the size of a table, and its clock
    buy_in: int
    structure: Structure
    prize_table: PrizeTable
    stack: int
    level_s: int
    entrants: int = MOST_ENTRANTS  # the most
    level_hands: int = 0  # in place of `level_s`
    payouts: tuple[float, ...] = ()  # percents, in place of the table's
    late_levels: int = 0
    reentries: int = 0
    bounty: int = 0  # on top of the buy-in

    @property
    def cost(self) -> int:
        return self.buy_in + self.bounty


class Entrant(Struct, frozen=True, array_like=True):
    player: Player
    paid: int
    entries: int = 1
    confirmed: bool = True  # since the cost or the prizes last changed
    stack: int = 0
    place: int = 0
    prize: int = 0
    bounties: int = 0  # the chips won by them

    @property
    def net(self) -> int:
        return self.prize + self.bounties - self.paid


class TableRecord(Struct, frozen=True, array_like=True):
    players: tuple[int, ...] = ()  # the next due for the big blind first, as of its last report
    stopped: bool = True


@lru_cache(maxsize=64)  # Every deal asks while entry is open, and a large field's take milliseconds.
def _prizes(pool: int, payouts: tuple[float, ...], table: PrizeTable, entrants: int) -> tuple[int, ...]:
    return tuple(prizes_of(pool, payouts or percents_for(table, max(2, entrants))))


class Tournament(Struct, kw_only=True, omit_defaults=True):
    id: int
    number: int
    name: str = ""  # of a scheduled one
    sit_and_go: bool
    host: Player | None  # a scheduled one has none
    terms: Terms
    opened_at: float
    night: Night | None = None  # the code, and who has given it, if it is private
    phase: Literal["open", "running", "over", "cancelled"] = "open"
    starts_at: float | None = None
    entrants: dict[int, Entrant] = {}
    pool: int = 0  # not yet paid out
    tables: dict[int, TableRecord] = {}
    tables_opened: int = 0
    level: int = 0
    level_ends_at: float = 0
    beat_at: float = 0  # A gap since this is an outage.
    hands: int = 0  # at the table that has played most
    prizes: tuple[int, ...] = ()  # fixed when entry closes
    busts: dict[int, tuple[Bust, ...]] = {}  # by table, until every table has played the hand
    # Out while entry is open, the first out first. Each group ties.
    unplaced: tuple[tuple[int, ...], ...] = ()
    hand_for_hand: bool = False
    chop: tuple[int, ...] = ()  # who have agreed to a deal
    paused_at: float | None = None
    pause_ends_at: float = 0  # if the host never comes back
    killed_by: str = ""  # and it ends when the hands in play are over
    ai_stake: int = 0  # what the AIs bought in for, which is set against each caller's daily cap
    began_at: float = 0

    @property
    def left(self) -> int:
        return sum([len(table.players) for table in self.tables.values()])

    @property
    def players_left(self) -> list[int]:
        return [player for table in self.tables.values() for player in table.players]

    @property
    def entries(self) -> int:
        return sum([entrant.entries for entrant in self.entrants.values()])

    @property
    def entry_is_open(self) -> bool:
        return self.phase == "open" or (self.phase == "running" and not self.prizes)

    @property
    def likely_prizes(self) -> tuple[int, ...]:
        """If nobody else enters."""
        terms = self.terms
        return self.prizes or _prizes(
            terms.buy_in * self.entries, terms.payouts, terms.prize_table, len(self.entrants)
        )

    @property
    def is_chopped(self) -> bool:
        return bool(self.chop) and all(player < 0 or player in self.chop for player in self.players_left)

    @property
    def is_ending(self) -> bool:
        return bool(self.killed_by) or self.is_chopped

    @property
    def rules(self) -> Rules:
        return level_rules(self.terms.game, self.terms.structure, self.level)

    def briefing(self) -> Briefing:
        timed = not self.terms.level_hands and self.paused_at is None
        left = self.left
        return Briefing(
            number=self.number,
            level=self.level,
            level_ends_at=self.level_ends_at if timed else None,
            left=left,
            chips=self.entries * self.terms.stack,
            prizes=self.likely_prizes[: min(left, PRIZES_BRIEFED)],
            # A deal is offered on the stacks last reported.
            reports=self.hand_for_hand or len(self.entrants) <= SMALL_FIELD or left <= MOST_EXACT,
            invited=tuple(player.id for player in self.night.invited) if self.night else None,
        )

    def update(self, player: int, **changes: object) -> Entrant:
        entrant = self.entrants[player] = structs.replace(self.entrants[player], **changes)
        return entrant

    def copy(self) -> Self:
        twin = copy(self)
        twin.entrants, twin.tables, twin.busts = dict(self.entrants), dict(self.tables), dict(self.busts)
        twin.night = self.night and self.night.copy()
        return twin


class Ruling(Outcome):
    """With the orders that its tables must take in the same commit."""

    orders: list[Order] = field(default_factory=list)
