"""Opens the tournaments in the sysop's schedule, each once however many nodes run."""

import logging
from collections.abc import Callable, Mapping
from typing import TypeVar

from msgspec import structs

from door.chips import Tally
from door.clock import Clock
from door.errors import Refusal
from door.games.poker._takings import HOUSE
from door.games.tournament._entering import require_sound
from door.games.tournament._state import Terms, Tournament
from door.games.tournament.actions import Announce
from door.services.poker import CardRoom
from door.services.tournaments._desk import TournamentDesk
from door.settings._schedule import ScheduledTournament
from door.settings.model import Settings
from door.store.store import Store
from door.words import listed

log = logging.getLogger(__name__)

T = TypeVar("T")


def _named(key: str, name: str, choices: Mapping[str, T]) -> T:
    if name.lower() not in choices:
        raise Refusal(f"Its {key} must be {listed(list(choices), 'or')}, not {name}.")
    return choices[name.lower()]


class Schedule:
    def __init__(
        self,
        store: Store,
        desk: TournamentDesk,
        cardroom: CardRoom,
        clock: Clock,
        settings: Callable[[], Settings],
    ) -> None:
        self._store, self._desk, self._cardroom = store, desk, cardroom
        self._clock, self._settings = clock, settings
        self._faults: set[tuple[ScheduledTournament, str]] = set()

    async def open_due(self) -> None:
        for each in self._settings().scheduled_tournaments:
            try:
                await self._open_if_due(each, self._terms(each))
            except Refusal as refusal:
                if (each, str(refusal)) not in self._faults:
                    self._faults.add((each, str(refusal)))
                    log.error("the scheduled tournament %s can't open. %s", each.name, refusal)

    def _terms(self, each: ScheduledTournament) -> Terms:
        _named("game", each.game, self._cardroom.variants)
        blinds = _named("blinds", each.blinds, self._desk.structures.blinds)
        terms = structs.replace(
            self._desk.usual_terms(
                self._cardroom.rules_for(each.game.lower()), each.buy_in, sit_and_go=False
            ),
            structure=blinds,
            stack=blinds.stack,
            level_s=blinds.level_s,
            prize_table=_named("prizes", each.prizes, self._desk.structures.prizes),
            entrants=each.entrants,
            late_levels=each.late,
            reentries=each.reentry,
            bounty=each.bounty,
        )
        require_sound(terms)
        return terms

    async def _open_if_due(self, each: ScheduledTournament, terms: Terms) -> None:
        now, name = self._clock.now(), f"scheduled:{each.name.casefold()}"
        start = int(each.next_start(now, self._settings().tournaments.zone))
        if start - now > each.opens_minutes * 60 or (last := await self._last_start(name)) >= start:
            return
        draft = Tournament(
            id=0,
            number=0,
            name=each.name,
            sit_and_go=False,
            host=None,
            terms=terms,
            opened_at=now,
            starts_at=start,
        )
        try:
            # The tally is the last start that was opened for. Only one node can raise it to this one.
            await self._desk.open(draft, Announce(tallies=(Tally(HOUSE, name, start - last, most=start),)))
        except Refusal:
            if await self._last_start(name) < start:
                raise

    async def _last_start(self, name: str) -> int:
        return (await self._store.tallies.among([HOUSE], [name])).get((HOUSE, name), 0)
