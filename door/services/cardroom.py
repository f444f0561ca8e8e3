"""Opening poker tables and buying in, within the sysop's limits."""

from collections.abc import Callable
from pathlib import Path

from msgspec import structs

from door.chips import Purse
from door.clock import Clock
from door.errors import Refusal
from door.games.contract import Player
from door.games.poker.actions import Join, Rebuy
from door.games.poker.game import Poker
from door.games.poker.rules import Rules
from door.games.poker.table import Table
from door.games.poker.variants import site_variants
from door.services.floor import Floor
from door.services.tables import TableClosed, Tables
from door.settings.model import Settings
from door.store.records import TableRow
from door.store.store import Store


class CardRoom:
    def __init__(
        self,
        store: Store,
        tables: Tables,
        floor: Floor,
        clock: Clock,
        settings: Callable[[], Settings],
    ) -> None:
        self._store = store
        self._tables = tables
        self._floor = floor
        self._clock = clock
        self._settings = settings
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

    async def reopen_for_practice(self, player: Player, closed_table_id: int) -> TableRow:
        row = await self._store.tables.load(closed_table_id)
        if row is None:
            raise TableClosed
        return await self._open(player, Poker().decode(row.state).rules, True, None)

    async def _open(self, player: Player, rules: Rules, practice: bool, chips: int | None) -> TableRow:
        await self.check_seats(player)
        now = self._clock.now()

        def blank(table_id: int, number: int) -> Table:
            return Table(id=table_id, number=number, practice=practice, rules=rules, opened_at=now)

        row = await self._tables.open(
            Poker.kind, practice, blank, Join(player, chips, *await self._funds(player))
        )
        self._floor.arm(row.id, row.due_at)
        return row

    async def join(self, player: Player, table_id: int, chips: int | None) -> None:
        await self.check_seats(player, table_id)
        await self._floor.act(table_id, Join(player, chips, *await self._funds(player)))

    async def rebuy(self, player: Player, table_id: int, chips: int | None) -> None:
        await self._floor.act(table_id, Rebuy(player, chips, *await self._funds(player)))

    async def _funds(self, player: Player) -> tuple[int, int]:
        return await self._store.ledger.balance(Purse(player.id)), self._settings().limits.amount

    async def check_seats(self, player: Player, joining: int | None = None) -> None:
        most = self._settings().limits.seats_per_caller
        if sum(row.id != joining for row in await self._store.tables.of_member(player.id)) >= most:
            raise Refusal(f"You hold {most} seats, which is the limit. QUIT one first.")
