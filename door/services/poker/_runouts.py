"""All-in chances. They take up to a tenth of a second a street, so the worker finds them."""

import asyncio
import logging

from msgspec import structs

from door._budget import for_the_house
from door.games.poker._chances import chances_of
from door.games.poker._own_view import WATCHER
from door.games.poker._showdown_events import Chances
from door.games.poker.table import Table
from door.games.poker.view import HandView, hand_view
from door.services.runtime import Worker, WorkerFailed
from door.services.tables import Live, Step

log = logging.getLogger(__name__)

LATE_S = 2  # This measures a real process, so it runs on the event loop's time.
MOST_QUEUED = 20  # The AI seats share the worker, and need it more.


class Runouts:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    async def complete(self, live: Live, step: Step) -> Step:
        """Adds them to the state that is about to be stored, where every node's views find them."""
        table: Table | None = step.outcome.state
        if table and table.hand and (live.state.wants_chances or table.wants_chances):
            table.wants_chances = False
            table.chances = await for_the_house(self._chances(hand_view(table.hand, WATCHER)))
            if table.chances:
                step.outcome.events.append(table.chances)
        return step

    async def with_chances(self, hand: HandView) -> HandView:
        """For a replay, as they aren't logged."""
        return structs.replace(hand, all_in_chances=await self._chances(hand))

    async def _chances(self, hand: HandView) -> Chances | None:
        """They are only for show, so play goes on without them if the worker can't keep up."""
        if hand.phase != "runout" or self._worker.backlog > MOST_QUEUED:
            return None
        holes = {seat.player: seat.cards for seat in hand.seats if not seat.folded}
        try:
            async with asyncio.timeout(LATE_S):
                return await self._worker.run(chances_of, hand.rules, holes, hand.board, hand.second_board)
        except (WorkerFailed, TimeoutError) as failure:
            log.info("a runout goes without its chances: %s", str(failure) or "the worker is late")
            return None
