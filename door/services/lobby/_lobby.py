"""Keeps the lobby's board fresh for those who look at it, at a cost that doesn't grow with their number."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from msgspec import structs

from door.chips import BANK
from door.clock import Clock, Timer
from door.games._ids import is_in_tournament
from door.games.paigow.view import PaiGowView
from door.games.poker.view import TableView
from door.messages._board import Board, OpenTable, OpenTournament
from door.services.lobby._seasons import Seasons
from door.services.runtime import Tasks
from door.services.tables import Live
from door.store.store import Store

ROUND_S = 2
ASKED_A_ROUND = 4
TOLD_A_ROUND = 200
FEW = 20  # With no more onlookers than this, a newcomer doesn't wait for the next round.
MOST_NAMES = 40
MOST_HEADLINES = 8


@dataclass(eq=False, slots=True)
class Onlooker:
    all_open: Callable[[], Awaitable[list[Live]]]  # the tables that this person may know of
    changed: Callable[[], None]
    board: Board | None = None
    own: tuple[OpenTable, ...] = ()  # those with `practice` set: any may be private, so none is shared
    asked_at: float = 0


async def _no_tournaments() -> Sequence[OpenTournament]:
    return ()


class Lobby:
    """Each round asks a few onlookers for their tables, in turn, and tells a batch of them what changed."""

    def __init__(self, store: Store, seasons: Seasons, clock: Clock, tasks: Tasks) -> None:
        self._store = store
        self._seasons = seasons
        self._clock = clock
        self._tasks = tasks
        self.tournaments: Callable[[], Awaitable[Sequence[OpenTournament]]] = _no_tournaments  # public ones
        self._onlookers: dict[Onlooker, None] = {}  # the last to be told comes last
        self._shared: Board | None = None
        self._timer: Timer | None = None
        self._running = self._hurried = False

    def watch(self, all_open: Callable[[], Awaitable[list[Live]]], changed: Callable[[], None]) -> Onlooker:
        """Pass a session's `tables.all_open`. Call `leave` afterwards."""
        onlooker = Onlooker(all_open, changed, self._shared)
        self._onlookers[onlooker] = None
        if len(self._onlookers) <= FEW:
            self._start_round()
        return onlooker

    def leave(self, onlooker: Onlooker) -> None:
        self._onlookers.pop(onlooker, None)

    def _start_round(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._hurried = self._running
        if not self._running:
            self._running = True
            self._tasks.spawn(self._round())

    async def _round(self) -> None:
        try:
            await self._refresh()
        finally:
            self._running = False
            if not self._onlookers:
                self._shared = None
            elif self._hurried:
                self._start_round()
            else:
                self._timer = self._clock.call_at(self._clock.now() + ROUND_S, self._start_round)

    async def _refresh(self) -> None:
        public: tuple[OpenTable, ...] | None = None
        for onlooker in sorted(self._onlookers, key=lambda each: each.asked_at)[:ASKED_A_ROUND]:
            onlooker.asked_at = self._clock.now()
            tables = list(_described(await onlooker.all_open()))
            onlooker.own = tuple(table for table in tables if table.practice)
            public = tuple(table for table in tables if not table.practice)
        if public is None:
            return
        online = sorted(
            (each for each in await self._store.presence.online() if not each.guest),
            key=lambda login: -login.since,
        )
        board = Board(
            public,
            tuple(await self.tournaments()),
            len(online),
            tuple(login.name for login in online[:MOST_NAMES]),
            tuple((await self._seasons.latest())[:MOST_HEADLINES]),
        )
        self._shared = shared = _unless_same(board, self._shared)
        unshared = await self._store.tables.open_numbers() - {table.number for table in public}
        for onlooker in list(islice(self._onlookers, TOLD_A_ROUND)):
            self._onlookers[onlooker] = self._onlookers.pop(onlooker)
            own = onlooker.own = tuple(table for table in onlooker.own if table.number in unshared)
            board = (
                _unless_same(structs.replace(shared, tables=own + public), onlooker.board) if own else shared
            )
            if board is not onlooker.board:
                onlooker.board = board
                onlooker.changed()


def _unless_same(new: Board, old: Board | None) -> Board:
    return old if old and structs.astuple(old) == structs.astuple(new) else new


def _described(lives: list[Live]) -> Iterator[OpenTable]:
    """A video poker machine and a tournament's table have no seat to offer, so they are left out."""
    for live in lives:
        if is_in_tournament(live.row.id):
            continue
        number, practice = live.row.number, live.row.practice
        match live.view(BANK.owner):  # who holds no cards
            case TableView(rules=rules, chairs=chairs):
                seated = sum(not each.gone for each in chairs)
                yield OpenTable(number, rules, seated, rules.max_players, practice, live.row.code is not None)
            case PaiGowView(config=config, seats=seats):
                yield OpenTable(number, config, len(seats), config.max_players, practice)
