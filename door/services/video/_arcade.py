"""Video poker machines: the games on offer, the sysop's terms, and the jackpot."""

import logging
import secrets
from collections.abc import Callable
from pathlib import Path

from door._budget import for_the_house
from door.chips import BANK, Purse
from door.clock import Clock
from door.errors import Code, Refusal
from door.games.contract import Action, Player
from door.games.video.actions import DealHand, Draw, NewTerms, SwitchOn
from door.games.video.gam import find_game, site_games
from door.games.video.game import VideoPoker
from door.games.video.hand import Terms
from door.games.video.machine import CREDITS, FIRST_CREDITS, JACKPOT, JACKPOT_PARTS, Machine
from door.games.video.paytable import MOST_UNITS, PayTable
from door.games.video.view import MachineView
from door.services.tables import GameService, Live, Runner, Step, Tables
from door.services.video._trainer import Trainer
from door.settings.model import Settings
from door.store.records import TableRow
from door.store.store import Store

log = logging.getLogger(__name__)


class Arcade(GameService):
    def __init__(
        self,
        store: Store,
        tables: Tables,
        runner: Runner,
        trainer: Trainer,
        clock: Clock,
        settings: Callable[[], Settings],
    ) -> None:
        self._store = store
        self._tables = tables
        self._runner = runner
        self.trainer = trainer
        self._clock = clock
        self._settings = settings
        self.movers = (self.best_draw,)
        self.games: dict[str, PayTable] = {}
        self._file_warnings: list[str] = []

    def read_files(self, state: Path) -> Callable[[], None]:
        warnings: list[str] = []
        games = site_games(state, warnings.append)

        def apply() -> None:
            self.games, self._file_warnings = games, warnings
            for warning in self.warnings():
                log.warning("%s", warning)

        return apply

    def warnings(self) -> list[str]:
        """What the sysop should know of the files and the settings."""
        unknown = [name for name in self._linked_names() if find_game(self.games, name) is None]
        return self._file_warnings + [f"video.jackpot_games: there is no game {name!r}." for name in unknown]

    def _linked_names(self) -> list[str]:
        names = [name.strip() for name in self._settings().video.jackpot_games.split(",")]
        return [name for name in names if name.lower() not in ("", "all")]

    def is_linked(self, table: PayTable) -> bool:
        named = [find_game(self.games, name) for name in self._linked_names()]
        return self._settings().video.jackpot_percent > 0 and (not named or table.name in named)

    async def is_practice_only(self, table: PayTable) -> bool:
        limited = self._settings().video.practice_only_over_100
        return limited and (await self.trainer.returns([table]))[0] > 100

    async def pool(self) -> int:
        """The whole chips that the jackpot has grown by."""
        return await self._store.tallies.value(JACKPOT, BANK.owner) // JACKPOT_PARTS

    async def pool_for(self, view: MachineView) -> int:
        playing_for_it = view.pool is not None and view.hand and view.hand.units == MOST_UNITS
        return await self.pool() if playing_for_it else 0

    def _terms(self, table: PayTable, practice: bool) -> Terms:
        video = self._settings().video
        if practice:
            return Terms(table)
        share = max(1, round(video.jackpot_percent * JACKPOT_PARTS / 100)) if self.is_linked(table) else 0
        return Terms(table, video.unit_chips, share)

    async def open(
        self, player: Player, table: PayTable, practice: bool, units: int, credits: int | None
    ) -> TableRow:
        """`credits` resets the player's practice credits."""
        terms = self._terms(table, practice)
        pool = await self.pool() if terms.jackpot_share else 0
        if practice:
            funds = FIRST_CREDITS + await self._store.tallies.value(CREDITS, player.id)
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
                units=units,
                pool=pool,
            )

        row = await self._tables.open(
            VideoPoker.kind, practice, blank, SwitchOn(credits if practice else None)
        )
        self._runner.arm(row.id, row.due_at)
        return row

    async def sit(self, player: Player, live: Live, buy_in: int | None) -> None:
        raise Refusal(
            f"Table {live.row.number} is a machine, with one seat. VIDEO gives you one of your own."
        )

    async def update(self, live: Live) -> bool:
        """Between hands, show a machine's player what the sysop has changed."""
        machine: Machine = live.state
        table = self.games.get(machine.terms.table.name)
        if machine.hand or table is None or (terms := self._terms(table, machine.practice)) == machine.terms:
            return False
        await self._runner.act(machine.id, NewTerms(terms))
        return True

    async def deal(self, player: Player, view: MachineView, units: int | None) -> None:
        table = self.games.get(view.table.name)
        if table is None:
            raise Refusal(f"The sysop has withdrawn {view.table.name}. VIDEO LIST shows the games.")
        if not view.practice and await self.is_practice_only(table):
            raise Refusal(f"{table.name} is now for practice only. PRACTICE goes on with credits.")
        terms, most = self._terms(table, view.practice), self._settings().limits.amount
        if min(units or view.units, MOST_UNITS) * terms.unit_chips > most:
            raise Refusal(f"That bet is above the limit on any amount, {most:,} chips.", code=Code.OVER_LIMIT)
        if view.to_deal and terms.unit_chips > view.unit_chips:
            await self._runner.act(view.id, NewTerms(terms))
            raise Refusal("That would cost more than it did, so no bet was taken. D deals at the new stakes.")
        wallet = await self._store.ledger.balance(Purse(player.id))
        pool = await self.pool() if terms.jackpot_share else 0
        hand_id, seed = await self._store.next_id("hand"), secrets.token_bytes(32)
        await self._runner.act(view.id, DealHand(player.id, hand_id, seed, terms, units, wallet, pool))

    async def draw(
        self,
        player: Player,
        view: MachineView,
        held: tuple[int, ...],
        mistake: float,
        turn: int | None = None,
    ) -> None:
        async def decide(live: Live) -> Step:
            # Read at each try: if another machine has just won the jackpot, the store refuses ours.
            action = Draw(player.id, held, await self.pool_for(view), mistake, turn=turn)
            return Step(live.game.step(live.state, action, self._clock.now()))

        await self._tables.update(view.id, decide)
        await self._runner.carry_on(view.id)

    async def best_draw(self, view: MachineView, player: Player) -> Action:
        """For a hand that was left."""
        pool = await self.pool_for(view)
        best = (await for_the_house(self.trainer.holds(view, pool)))[0]
        return Draw(player.id, best.positions, pool, by_house=True)
