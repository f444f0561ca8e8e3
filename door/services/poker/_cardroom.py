"""Opening poker tables, buying in, and the dealer's commands."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from msgspec import structs

from door.chips import Purse
from door.clock import Clock
from door.games.contract import Closed, Player
from door.games.poker.actions import DealerAction, Join, Rebuy
from door.games.poker.game import Poker
from door.games.poker.rules import Rules
from door.games.poker.table import Table
from door.games.poker.variants import site_variants
from door.services.poker._ai_seats import AiSeats, passive_move
from door.services.runtime import Worker
from door.services.tables import GameService, Live, Runner, TableClosed, Tables
from door.settings.model import Settings
from door.store.records import TableRow
from door.store.store import Store


class CardRoom(GameService):
    def __init__(
        self,
        store: Store,
        tables: Tables,
        runner: Runner,
        clock: Clock,
        settings: Callable[[], Settings],
        ai_seats: AiSeats | None = None,
    ) -> None:
        self._store = store
        self._tables = tables
        self._runner = runner
        self._clock = clock
        self._settings = settings
        self.ai_seats = ai_seats or AiSeats(Worker())
        self.movers = (self.ai_seats.move, passive_move)
        self.variants: dict[str, Rules] = {}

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
        return await self._open(player, rules, rules.practice, chips)

    def sequel(self, player: Player, table_id: int, closed: Closed) -> Awaitable[TableRow] | None:
        return self.reopen_for_practice(player, table_id) if closed.why == "ai_cap" else None

    async def reopen_for_practice(self, player: Player, closed_table_id: int) -> TableRow:
        row = await self._store.tables.load(closed_table_id)
        if row is None:
            raise TableClosed
        return await self._open(player, Poker().decode(row.state).rules, True, None)

    async def _open(self, player: Player, rules: Rules, practice: bool, chips: int | None) -> TableRow:
        await self._tables.limits.require_free_seat(player.id)  # before the limit on tables is blamed
        now = self._clock.now()

        def blank(table_id: int, number: int) -> Table:
            return Table(id=table_id, number=number, practice=practice, rules=rules, opened_at=now)

        row = await self._tables.open(
            Poker.kind, practice, blank, Join(player, chips, *await self._funds(player))
        )
        self._runner.arm(row.id, row.due_at)
        return row

    async def sit(self, player: Player, live: Live, buy_in: int | None) -> None:
        await self.join(player, live.row.id, buy_in)

    async def join(self, player: Player, table_id: int, chips: int | None) -> None:
        await self._runner.act(table_id, Join(player, chips, *await self._funds(player)))

    async def rebuy(self, player: Player, table_id: int, chips: int | None) -> None:
        await self._runner.act(table_id, Rebuy(player, chips, *await self._funds(player)))

    async def as_dealer(
        self, player: Player, live: Live, action: Callable[[Player, bool], DealerAction], words: str
    ) -> None:
        """A sysop may deal at any table, seated there or not. That goes on the audit trail, in `words`."""
        account = await self._store.accounts.get(player.id)
        sysop = account is not None and account.sysop
        line = player.name, f"overrode the dealer at table {live.row.number}: {words}"
        overrides = sysop and live.state.dealer != player.id
        await self._runner.act(live.row.id, action(player, sysop), line if overrides else None)

    async def _funds(self, player: Player) -> tuple[int, int]:
        return await self._store.ledger.balance(Purse(player.id)), self._settings().limits.amount
