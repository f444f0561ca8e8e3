"""The house's tables. Each opens when it is first asked for, and so again after a KILL."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from door._memo import latest
from door.chips import Purse
from door.errors import Refusal
from door.games.contract import Player
from door.games.paigow.actions import BetKind, Reconfigure, TakeSeat, Wager
from door.games.paigow.game import PaiGow
from door.games.paigow.table import Table
from door.services.tables import GameService, Live, Runner, Tables
from door.settings.casino import CasinoTable
from door.settings.model import Settings
from door.store.store import Store

FIRST_NUMBER = 101


@latest
def _numbers(configs: Sequence[CasinoTable]) -> dict[str, int]:
    """Every typed line asks for them."""
    return {config.id.lower(): number for number, config in enumerate(configs, FIRST_NUMBER)}


class Casino(GameService):
    def __init__(
        self, store: Store, tables: Tables, runner: Runner, settings: Callable[[], Settings]
    ) -> None:
        self._store = store
        self._tables = tables
        self._runner = runner
        self._settings = settings

    def configs(self) -> dict[int, CasinoTable]:
        """By table number."""
        return dict(enumerate(self._settings().casino_tables, FIRST_NUMBER))

    def reserved(self) -> Collection[int]:
        return self.configs()

    def numbers(self) -> dict[str, int]:
        """By id, in lower case."""
        return _numbers(self._settings().casino_tables)

    async def by_number(self, number: int) -> Live:
        """Any table. One of the house's is opened, or brought up to date, first."""
        return await (self.open_reserved if number in self.configs() else self._tables.by_number)(number)

    async def open_reserved(self, number: int) -> Live:
        with suppress(Refusal):
            if not await self._update(live := await self._tables.by_number(number)):
                return live
        await self._open(number, self.configs()[number])
        return await self._tables.by_number(number)

    async def all_open(self) -> list[Live]:
        return await self.with_reserved(await self._tables.all_open())

    async def with_reserved(self, tables: list[Live]) -> list[Live]:
        if any([await self._update(live) for live in tables if live.row.kind == PaiGow.kind]):
            tables = await self._tables.all_open()
        missing = self.configs().keys() - {live.row.number for live in tables}
        for number in sorted(missing):
            await self._open(number, self.configs()[number])
        return await self._tables.all_open() if missing else tables

    def first_number(self) -> int:
        if not self.configs():
            raise Refusal("The sysop has set up no pai gow table.")
        return FIRST_NUMBER

    async def _open(self, number: int, config: CasinoTable) -> None:
        def blank(table_id: int, number: int) -> Table:
            return Table(id=table_id, number=number, config=config)

        with suppress(Refusal):  # Another node has just done it, or the door is closing.
            await self._tables.open(PaiGow.kind, False, blank, Reconfigure(config), number)

    async def _update(self, live: Live) -> bool:
        """Whether it has changed. If its number now belongs to another table, it closes."""
        config = self.configs().get(live.row.number)
        if live.row.kind != PaiGow.kind or live.state.config == config:
            return False
        try:
            same = config is not None and config.id == live.state.config.id
            await self._runner.act(live.row.id, Reconfigure(config if same else None))
        except Refusal:  # It will be asked again after the round.
            return False
        return True

    async def sit(self, player: Player, live: Live, buy_in: int | None) -> None:
        if buy_in is not None:
            number = live.row.number
            raise Refusal(
                f"Table {number} has no buy-in: wagers come from your wallet. JOIN {number} sits down."
            )
        await self._runner.act(
            live.row.id, TakeSeat(player, await self._store.ledger.balance(Purse(player.id)))
        )

    async def wager(self, player: Player, live: Live, kind: BetKind, chips: int) -> None:
        if await self._update(live):
            raise Refusal(
                "The table has just changed, so that wager wasn't placed. RULES shows how it stands."
            )
        wallet = await self._store.ledger.balance(Purse(player.id))
        await self._runner.act(live.row.id, Wager(player.id, kind, chips, wallet))
