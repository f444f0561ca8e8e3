"""Video poker machines: the games on offer, the sysop's terms, and the jackpot."""

import secrets
from collections.abc import Callable
from pathlib import Path

from door.chips import BANK, Purse
from door.clock import Clock
from door.errors import Refusal
from door.games.contract import Action, Player
from door.games.video.actions import DealHand, Draw, SwitchOn
from door.games.video.gam import find_game, site_games
from door.games.video.game import VideoPoker
from door.games.video.hand import MOST_UNITS, Terms
from door.games.video.machine import CREDITS, FIRST_CREDITS, JACKPOT, JACKPOT_PARTS, Machine
from door.games.video.paytable import PayTable
from door.games.video.view import MachineView
from door.services.floor import Floor
from door.services.tables import Live, Step, Tables
from door.services.trainer import Trainer
from door.settings.model import Settings
from door.store.records import TableRow
from door.store.store import Store


class Arcade:
    def __init__(
        self,
        store: Store,
        tables: Tables,
        floor: Floor,
        trainer: Trainer,
        clock: Clock,
        settings: Callable[[], Settings],
    ) -> None:
        self._store = store
        self._tables = tables
        self._floor = floor
        self._trainer = trainer
        self._clock = clock
        self._settings = settings
        self.games: dict[str, PayTable] = {}

    def read_files(self, state: Path) -> Callable[[], None]:
        games = site_games(state)

        def apply() -> None:
            self.games = games

        return apply

    def is_linked(self, table: PayTable) -> bool:
        video = self._settings().video
        named = [find_game(self.games, name) for name in video.jackpot_games.split(",") if name.strip()]
        return video.jackpot_percent > 0 and (not named or table.name in named)

    async def is_practice_only(self, table: PayTable) -> bool:
        limited = self._settings().video.practice_only_over_100
        return limited and (await self._trainer.returns([table]))[0] > 100

    async def pool(self) -> int:
        """The whole chips that the jackpot has grown by."""
        return (await self._store.tallies.values(JACKPOT, [BANK.owner]))[BANK.owner] // JACKPOT_PARTS

    async def pool_for(self, view: MachineView) -> int:
        playing_for_it = view.pool is not None and view.hand and view.hand.units == MOST_UNITS
        return await self.pool() if playing_for_it else 0

    def _terms(self, table: PayTable, practice: bool) -> Terms:
        video = self._settings().video
        if practice:
            return Terms(table)
        share = round(video.jackpot_percent * JACKPOT_PARTS / 100) if self.is_linked(table) else 0
        return Terms(table, video.unit_chips, share)

    async def open(self, player: Player, table: PayTable, practice: bool) -> TableRow:
        terms = self._terms(table, practice)
        pool = await self.pool() if terms.jackpot_share else 0
        if practice:
            funds = FIRST_CREDITS + (await self._store.tallies.values(CREDITS, [player.id]))[player.id]
        else:
            funds = await self._store.ledger.balance(Purse(player.id))

        def blank(table_id: int, number: int) -> Machine:
            return Machine(
                id=table_id,
                number=number,
                player=player,
                practice=practice,
                terms=terms,
                funds=funds,
                pool=pool,
            )

        row = await self._tables.open(VideoPoker.kind, practice, blank, SwitchOn())
        self._floor.arm(row.id, row.due_at)
        return row

    async def deal(self, player: Player, view: MachineView, units: int | None) -> None:
        table = self.games.get(view.table.name)
        if table is None:
            raise Refusal(f"The sysop has withdrawn {view.table.name}. VIDEO LIST shows the games.")
        if not view.practice and await self.is_practice_only(table):
            raise Refusal(f"{table.name} is now for practice only. PRACTICE goes on with credits.")
        terms, most = self._terms(table, view.practice), self._settings().limits.amount
        if min(units or view.units, MOST_UNITS) * terms.unit_chips > most:
            raise Refusal(f"That bet is above the limit on any amount, {most:,} chips.")
        wallet = await self._store.ledger.balance(Purse(player.id))
        pool = await self.pool() if terms.jackpot_share else 0
        hand_id, seed = await self._store.next_id("hand"), secrets.token_bytes(32)
        await self._floor.act(view.id, DealHand(player.id, hand_id, seed, terms, units, wallet, pool))

    async def draw(self, player: Player, view: MachineView, held: tuple[int, ...], mistake: float) -> None:
        async def decide(live: Live) -> Step:
            # Read at each try: if another machine has just won the jackpot, the store refuses ours.
            action = Draw(player.id, held, await self.pool_for(view), mistake)
            return Step(live.game.step(live.state, action, self._clock.now()))

        await self._tables.update(view.id, decide)
        await self._floor.carry_on(view.id)

    async def best_draw(self, view: MachineView, player: Player) -> Action:
        """For a hand that was left."""
        pool = await self.pool_for(view)
        best = (await self._trainer.holds(view, pool))[0]
        return Draw(player.id, best.positions, pool, by_house=True)
