"""What the lobby and the season make of public tournaments."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from door.chips import Purse, Tally, Transfer, takings_tally
from door.clock import Clock
from door.games.contract import Event
from door.games.poker._takings import Day
from door.games.tournament._state import Tournament
from door.messages._board import OpenTournament
from door.services.lobby import Seasons
from door.services.tournaments._desk import TournamentDesk
from door.settings.model import Settings
from door.store.store import Store


def title_of(state: Tournament) -> str:
    return state.name or f"{'sit-and-go' if state.sit_and_go else 'tournament'} {state.number}"


def _payments(state: Tournament) -> Iterator[Transfer]:
    """As if the losers had paid the winners."""
    gains = [(player, each.net) for player, each in state.entrants.items() if each.net > 0]
    for loser, each in state.entrants.items():
        lost = -each.net
        while lost > 0:
            winner, won = gains.pop()
            yield Transfer(Purse(loser), Purse(winner), min(won, lost), "prize")
            gains += [(winner, won - lost)] if won > lost else []
            lost -= won


class Publicity:
    def __init__(
        self,
        store: Store,
        desk: TournamentDesk,
        seasons: Seasons,
        clock: Clock,
        settings: Callable[[], Settings],
    ) -> None:
        self._store, self._desk, self._seasons = store, desk, seasons
        self._clock, self._settings = clock, settings

    async def listing(self) -> list[OpenTournament]:
        """Those that can be entered come first, and of them the soonest to begin."""
        states = [live.state for live in await self._desk.all_open() if live.state.night is None]
        return [
            OpenTournament(
                title_of(state),
                f"{state.terms.game.name}, {state.terms.cost:,} chips, "
                + (f"{len(state.entrants)} entered" if state.entry_is_open else f"{state.left} left"),
                f"{'REGISTER' if state.entry_is_open else 'STANDINGS'} {state.number}",
            )
            for state in sorted(states, key=lambda state: (not state.entry_is_open, state.starts_at or 0))
        ]

    async def score(self, state: Tournament) -> list[Tally | tuple[str, Event]]:
        """The leaders' daily cap on what is won from one opponent holds here as at a cash table."""
        if state.night:
            return []
        now, scored = self._clock.now(), list[Tally | tuple[str, Event]]()
        own: dict[int, list[Transfer]] = defaultdict(list)
        for payment in _payments(state):
            own[payment.source.owner].append(payment)
            own[payment.target.owner].append(payment)
        for player, payments in own.items():
            if player > 0:
                others = {purse.owner for each in payments for purse in (each.source, each.target)}
                takings = await self._store.tallies.among(
                    [player], [takings_tally(now, each) for each in others]
                )
                scored += Day(takings, self._settings(), now).from_opponents(player, payments)
        for each in state.entrants.values():
            if each.place == 1 and not each.player.is_ai:
                scored.append(
                    self._seasons.champion(each.player, title_of(state), each.prize, len(state.entrants))
                )
        return scored
