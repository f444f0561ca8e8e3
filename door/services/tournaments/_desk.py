"""Opening tournaments, entering them, and asking how they stand."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, structs

from door.errors import Code, Refusal
from door.games._ids import tournament_id, tournament_number
from door.games.contract import Player
from door.games.poker._night import Night
from door.games.poker._night_events import Ledger
from door.games.poker.rules import Rules
from door.games.tournament import actions as act
from door.games.tournament._pool import ledger_of
from door.games.tournament._state import MOST_ENTRANTS, Terms, Tournament
from door.games.tournament._structures import site_structures
from door.games.tournament.game import Tournaments
from door.games.tournament.view import Standings, standings_of
from door.services.poker import new_code
from door.services.tables import GameParts, GameService, Live, TableClosed, Take
from door.services.tournaments._director import Director, report_of
from door.store.records import TableRow

USUAL_BUY_IN = 100
SIT_AND_GO_ENTRANTS = 6
USUAL = "standard"  # of the blind structures, and of the prize tables
_PACE = {"wait_s": 30, "timebank_s": 30, "delay_s": 3, "timeout": "sitout"}


class NoSuchTournament(Refusal):
    def __init__(self, number: int) -> None:
        super().__init__(f"There is no tournament {number}. TOURNAMENTS lists them.", code=Code.NOT_FOUND)


class TournamentDesk(GameService):
    def __init__(self, parts: GameParts) -> None:
        self._store, self._tables, self._runner = parts.store, parts.tables, parts.runner
        self._clock, self._settings = parts.clock, parts.settings
        self.director = parts.runner.director = Director(parts)
        parts.tables.rescue = self.director.rescue
        self.structures = site_structures(None)

    def read_files(self, state: Path) -> Callable[[], None]:
        structures = site_structures(state)

        def apply() -> None:
            self.structures = structures

        return apply

    def usual_terms(
        self, game: Rules, buy_in: int | None, *, sit_and_go: bool, private: bool = False
    ) -> Terms:
        structure = self.structures.blinds[USUAL]
        ais = SIT_AND_GO_ENTRANTS + 1 if sit_and_go and not private else 0
        return Terms(
            game=structs.replace(game, min_players=2, min_ai=0, max_ai=ais, tutor=False, **_PACE),
            buy_in=USUAL_BUY_IN if buy_in is None else buy_in,
            structure=structure,
            prize_table=self.structures.prizes[USUAL],
            stack=structure.stack,
            level_s=structure.level_s,
            entrants=SIT_AND_GO_ENTRANTS if sit_and_go else MOST_ENTRANTS,
        )

    async def start(
        self, host: Player, game: Rules, buy_in: int | None, *, sit_and_go: bool, private: bool = False
    ) -> TableRow:
        """The host is registered."""
        terms = self.usual_terms(game, buy_in, sit_and_go=sit_and_go, private=private)
        self._tables.limits.require_amounts(terms.buy_in)
        await self._require_room(host, 0)
        most = self._settings().private.tables_per_host
        if (
            sum(live.state.host == host and live.state.phase == "open" for live in await self.all_open())
            >= most
        ):
            raise Refusal(
                f"You host {most} tournaments that haven't begun, which is the limit.", code=Code.OVER_LIMIT
            )
        now = self._clock.now()
        night = Night(code=new_code(), host=host, active_at=now, invited=(host,)) if private else None
        draft = Tournament(
            id=0, number=0, sit_and_go=sit_and_go, host=host, terms=terms, opened_at=now, night=night
        )
        return await self.open(draft)

    async def open(self, draft: Tournament, first: act.Announce | None = None) -> TableRow:
        """It is given its number here."""
        first = first or act.Announce()
        self._tables.games[Tournaments.kind].step(
            draft, first, draft.opened_at
        )  # so that a refusal uses no number
        number = await self._store.next_id("tournament")
        state = structs.replace(draft, id=tournament_id(number), number=number)
        row = await self._tables.open(
            Tournaments.kind, state.night is not None, lambda *_: state, first, -number, state.id
        )
        self._runner.arm(row.id, row.due_at)
        return row

    async def all_open(self) -> list[Live]:
        return await self._tables.open_tournaments()

    async def by_number(self, number: int) -> Live:
        """Open, or over."""
        row = await self._store.tables.load(tournament_id(number)) if 0 < number < 10**9 else None
        if row is None:
            raise NoSuchTournament(number)
        if not row.closed:
            return await self._tables.fresh(row.id)
        game = self._tables.games[row.kind]
        try:
            return Live(row, game, game.decode(row.state))
        except DecodeError:
            raise Refusal(
                f"The record of tournament {number} is damaged. Its pool went back to its entrants."
            ) from None

    async def by_id(self, table_id: int) -> Live:
        return await self.by_number(tournament_number(table_id))

    async def refundable(self, player: int) -> int:
        """What UNREGISTER would put back in their wallet."""
        states = [live.state for live in await self.all_open() if not live.state.night]
        return sum(
            each.entrants[player].paid for each in states if each.phase == "open" and player in each.entrants
        )

    async def paid_in(self, player: int) -> dict[int, int]:
        """From their wallet, by the number of each tournament that they are still in."""
        states = [live.state for live in await self.all_open() if not live.state.night]
        return {
            each.number: each.entrants[player].paid
            for each in states
            if player in (each.entrants if each.phase == "open" else each.players_left)
        }

    async def entered_by(self, player: int) -> list[Live]:
        """Those that they host or are registered for, until each is over."""
        lives = await self.all_open()
        return [
            live
            for live in lives
            if player in live.state.entrants or (live.state.host or Player(0, "")).id == player
        ]

    async def _require_room(self, player: Player, tournament: int) -> None:
        await self._tables.limits.require_person(player.id)
        await self._tables.limits.require_no_stray(player.id, tournament)
        await self._tables.limits.require_free_seat(player.id)

    async def sit(self, player: Player, live: Live, buy_in: int | None) -> None:
        if buy_in not in (None, live.state.terms.cost):
            raise Refusal(
                f"Tournament {live.state.number} costs {live.state.terms.cost} chips, not {buy_in}."
            )
        await self._require_room(player, live.row.id)
        await self.submit(live, act.Register(player))

    async def submit(
        self, live: Live, action: act.TournamentAction, audit_line: tuple[str, str] | None = None
    ) -> None:
        async def prepare(state: Tournament, take: Take) -> act.TournamentAction:
            if isinstance(action, act.Register) and state.terms != live.state.terms:
                raise Refusal("Its terms have just changed, so you weren't entered. STANDINGS shows them.")
            return action

        if live.row.closed:
            raise Refusal(f"Tournament {live.state.number} is over. TOURNAMENTS lists the others.")
        self._tables.limits.require_amounts(*action.amounts())
        await self.director.rule(live.row.id, prepare, audit_line)

    async def as_host(
        self, player: Player, live: Live, action: Callable[[Player, bool], act.HostAction], words: str
    ) -> None:
        """A sysop may act for any host. That goes on the audit trail, in `words`."""
        account, host = await self._store.accounts.get(player.id), live.state.host
        sysop = account is not None and account.sysop
        line = player.name, f"overrode the host of tournament {live.state.number}: {words}"
        await self.submit(
            live, action(player, sysop), line if sysop and not (host and host.id == player.id) else None
        )

    async def kill(self, live: Live, sysop: str) -> bool:
        """False if other nodes keep moving at its tables, so that it ends after the hands in play."""

        async def prepare(state: Tournament, take: Take) -> act.Kill:
            return act.Kill(sysop, tuple([report_of((await take(table)).state) for table in state.tables]))

        if live.row.closed:
            raise Refusal(f"Tournament {live.state.number} is over already.")
        audit_line = sysop, f"killed tournament {live.state.number}"
        try:
            await self.director.rule(live.row.id, prepare, audit_line)
        except Refusal as refusal:
            if refusal.code != Code.UNAVAILABLE:
                raise
            await self.submit(live, act.Kill(sysop, None), audit_line)
            return False
        return True

    async def standings(self, live: Live, viewer: int) -> Standings:
        """With each stack as its table has it now."""
        seats: dict[int, tuple[int, int]] = {}
        for table_id in live.state.tables:
            with suppress(TableClosed):
                table = (await self._tables.fresh(table_id)).state
                seats |= {chair.player.id: (table.number, chair.chips) for chair in table.chairs}
        return standings_of(live.state, viewer, self._settings().tournaments.zone, seats)

    def ledger(self, live: Live) -> Ledger:
        if live.state.night is None:
            raise Refusal("Only a private tournament has a ledger. STANDINGS shows this one's prizes.")
        return ledger_of(live.state)
