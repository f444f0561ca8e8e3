"""Opening poker tables, buying in, and the dealer's commands."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import structs

from door.chips import Purse
from door.clock import Clock
from door.errors import Code, Refusal
from door.games.contract import Closed, Player
from door.games.poker._night import Night
from door.games.poker._night_events import Ledger
from door.games.poker.actions import DealerAction, Join, Rebuy, Rotate, SetStyle, Withdraw
from door.games.poker.game import Poker
from door.games.poker.rules import Rules
from door.games.poker.table import Style, Table
from door.games.poker.variants import site_variants
from door.services.accounts import PreferenceBook
from door.services.poker._ai_seats import AiSeats, passive_move
from door.services.poker._codes import new_code
from door.services.poker._invitations import Invitations
from door.services.poker._ledgers import night_ledger, night_stacks
from door.services.poker._memory import Memory
from door.services.poker._runouts import Runouts
from door.services.runtime import Worker
from door.services.tables import GameService, Live, Runner, Step, TableClosed, Tables
from door.settings.model import Settings
from door.settings.preferences import Preferences
from door.store.records import TableRow
from door.store.store import Store

_AMONG_FRIENDS = {"wait_s": 30, "timebank_s": 30, "delay_s": 5, "timeout": "sitout", "max_ai": 0}


async def style_of(store: Store, player: int) -> Style:
    chosen = await PreferenceBook(store).load(player, Preferences)
    return Style(not chosen.muck, {"on": True, "off": False, "auto": None}[chosen.tutor])


class CardRoom(GameService):
    def __init__(
        self,
        store: Store,
        tables: Tables,
        runner: Runner,
        clock: Clock,
        settings: Callable[[], Settings],
        ai_seats: AiSeats | None = None,
        runouts: Runouts | None = None,
    ) -> None:
        self._store = store
        self._tables = tables
        self._runner = runner
        self._clock = clock
        self._settings = settings
        self.ai_seats = ai_seats or AiSeats(Worker())
        self.invitations = Invitations(store, tables, runner, clock, settings)
        self.movers = (self.ai_seats.move, passive_move)
        self.runouts = runouts
        self._memory = Memory(store)
        runner.completers[Poker.kind] = self._complete
        self.variants: dict[str, Rules] = {}

    async def _complete(self, live: Live, step: Step) -> Step:
        step = await self._memory.complete(live, step)
        return await self.runouts.complete(live, step) if self.runouts else step

    def read_files(self, state: Path) -> Callable[[], None]:
        variants = site_variants(state)

        def apply() -> None:
            self.variants = variants

        return apply

    def rules_for(self, game: str) -> Rules:
        pace = self._settings().poker
        return structs.replace(self.variants[game], delay_s=pace.delay_seconds, wait_s=pace.wait_seconds)

    async def start(self, player: Player, game: str, chips: int | None) -> TableRow:
        rules = self.rules_for(game)
        if player.is_bot:  # It is the dealer, and must win nothing from the AIs.
            return await self._open(player, structs.replace(rules, bots=True), True, chips)
        return await self._open(player, rules, rules.practice, chips)

    def sequel(self, player: Player, table_id: int, closed: Closed) -> Awaitable[TableRow] | None:
        return self.reopen_for_practice(player, table_id) if closed.why == "ai_cap" else None

    async def reopen_for_practice(self, player: Player, closed_table_id: int) -> TableRow:
        row = await self._store.tables.load(closed_table_id)
        if row is None:
            raise TableClosed
        return await self._open(player, Poker().decode(row.state).rules, True, None)

    async def start_private(self, player: Player, game: str, chips: int | None) -> TableRow:
        await self._tables.limits.require_person(player.id)
        most = self._settings().private.tables_per_host
        nights = [live.state.night for live in await self._tables.all_open() if live.row.kind == Poker.kind]
        if sum(night is not None and night.host.id == player.id for night in nights) >= most:
            raise Refusal(
                f"You host {most} private tables, which is the limit. END FOR GOOD closes one.",
                code=Code.OVER_LIMIT,
            )
        rules = structs.replace(self.variants[game], **_AMONG_FRIENDS)
        night = Night(code=new_code(), host=player, active_at=self._clock.now(), invited=(player,))
        return await self._open(player, rules, True, chips, night)

    async def _open(
        self, player: Player, rules: Rules, practice: bool, chips: int | None, night: Night | None = None
    ) -> TableRow:
        await self._tables.limits.require_free_seat(player.id)  # before the limit on tables is blamed
        now = self._clock.now()

        def blank(table_id: int, number: int) -> Table:
            return Table(
                id=table_id, number=number, practice=practice, rules=rules, opened_at=now, night=night
            )

        row = await self._tables.open(Poker.kind, practice, blank, await self._joining(player, chips))
        self._runner.arm(row.id, row.due_at)
        return row

    async def _joining(self, player: Player, chips: int | None) -> Join:
        return Join(player, chips, *await self._funds(player), await style_of(self._store, player.id))

    async def restyle(self, player: Player) -> None:
        """Tell the player's tables of a change in their preferences."""
        action = SetStyle(player.id, await style_of(self._store, player.id))
        for live in await self._tables.of_caller(player.id):
            if live.row.kind == Poker.kind and live.state.require_chair(player.id).style != action.style:
                with suppress(Refusal):
                    await self._runner.act(live.row.id, action)

    async def stop_watching(self, player: Player, table: Live) -> None:
        night = table.state.night
        if night and any(request.player.id == player.id for request in night.requests):
            await self._runner.act(table.row.id, Withdraw(player.id))

    def rotation(self, live: Live, games: Sequence[Rules]) -> Callable[[Player, bool], Rotate]:
        """With no games, dealer's choice."""
        usual = self.variants.get(live.state.rules.name, live.state.rules)
        return partial(Rotate, games=tuple(games), usual=usual)

    def horse(self) -> list[Rules]:
        holdem, omaha, *studs = (
            self.variants[name] for name in ("holdem", "omaha8", "razz", "stud7", "stud8")
        )
        stakes = ("limit", "min_bet", "max_bet", "small_blind", "big_blind", "raises")
        return [structs.replace(holdem, **{key: getattr(omaha, key) for key in stakes}), omaha, *studs]

    async def ledger(self, live: Live, night: int | None) -> Ledger:
        return await night_ledger(self._store, live.state, night)

    async def stacks_through(self, live: Live, latest: Ledger) -> dict[Player, list[int | None]]:
        return await night_stacks(self._store, live.state, latest)

    async def sit(self, player: Player, live: Live, buy_in: int | None) -> None:
        await self.join(player, live.row.id, buy_in)

    async def join(self, player: Player, table_id: int, chips: int | None) -> None:
        await self._runner.act(table_id, await self._joining(player, chips))

    async def rebuy(self, player: Player, table_id: int, chips: int | None) -> None:
        await self._runner.act(table_id, Rebuy(player, chips, *await self._funds(player)))

    async def as_dealer(
        self, player: Player, live: Live, action: Callable[[Player, bool], DealerAction], words: str
    ) -> None:
        """A sysop may deal at any table, seated there or not. That goes on the audit trail, in `words`."""
        account = await self._store.accounts.get(player.id)
        sysop = account is not None and account.sysop
        line = player.name, f"overrode the dealer at table {live.row.number}: {words}"
        night = live.state.night
        overrides = sysop and player.id not in (live.state.dealer, night and night.host.id)
        await self._runner.act(live.row.id, action(player, sysop), line if overrides else None)

    async def _funds(self, player: Player) -> tuple[int, int]:
        return await self._store.ledger.balance(Purse(player.id)), self._settings().limits.amount
