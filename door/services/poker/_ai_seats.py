"""The AI seats' moves, and advice for callers. The thinking is done by the worker."""

import asyncio
import logging
import secrets

from door._budget import for_the_house, pause
from door.bots.poker import _tournament, jobs
from door.errors import Code, Refusal
from door.games._ids import is_in_tournament
from door.games.contract import Action, Player
from door.games.poker._orders import Briefing
from door.games.poker.actions import Play
from door.games.poker.moves import Call, Discard, Fold, Move
from door.games.poker.view import HandView, TableView
from door.messages._verdicts import Review
from door.services.poker._decisions import decisions
from door.services.runtime import Worker, WorkerFailed, run_somehow
from door.services.tables._records import Records, is_long
from door.store.records import StoredHand

log = logging.getLogger(__name__)

LATE_S = 2  # This measures a real process, so it runs on the event loop's time.
MOST_QUEUED = 100


def _stacks_elsewhere(hand: HandView, tournament: Briefing) -> tuple[int, ...]:
    """A table knows only their number and their sum."""
    players = tournament.left - len(hand.seats)
    chips = tournament.chips - hand.pot - sum(seat.stack for seat in hand.seats)
    return (chips // players,) * players if 0 < players <= chips else ()


class AiSeats:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._failing = False
        self._reviewers: set[int] = set()
        self._judging = asyncio.Lock()

    async def move(self, table: TableView, player: Player) -> Action:
        hand = table.hand
        assert hand
        try:
            if self._worker.backlog > MOST_QUEUED:
                raise WorkerFailed("it is too far behind")
            async with asyncio.timeout(LATE_S):
                move = await for_the_house(self._think(hand, table.comforts.tournament))
            self._failing = False
        except (WorkerFailed, TimeoutError) as failure:
            if not self._failing:
                log.warning(
                    "AI seats play by rule of thumb until the worker is back: %s", str(failure) or "late"
                )
            self._failing, move = True, jobs.fallback(hand)
        return Play(player.id, move, hand.turn)

    async def _think(self, hand: HandView, tournament: Briefing | None) -> Move:
        level, seed = hand.rules.ai_level, secrets.randbits(64)
        if tournament is None:
            return await self._worker.run(jobs.decide, level, hand, seed)
        others = _stacks_elsewhere(hand, tournament)
        return await self._worker.run(_tournament.decide, level, hand, seed, tournament.prizes, others)

    async def advise(self, hand: HandView, tournament: Briefing | None = None) -> jobs.Advice:
        if hand.options is None or hand.me is None:
            raise Refusal("HINT advises on a move, and it isn't your turn.")
        for index, seat in enumerate(hand.seats):
            if index != hand.me and not seat.player.is_ai and not seat.folded:
                raise Refusal(
                    f"No hints while another caller, {seat.player.name}, is in the hand.", code=Code.FORBIDDEN
                )
        if tournament is None:
            return await run_somehow(self._worker, jobs.advise, hand)
        others = _stacks_elsewhere(hand, tournament)
        return await run_somehow(self._worker, jobs._advise_for_prizes, hand, tournament.prizes, others)

    async def _review(self, stored: StoredHand, player: int, records: Records) -> Review:
        if player in self._reviewers:
            raise Refusal("Your last REVIEW is still being worked out. Ask again once it is done.")
        self._reviewers.add(player)
        try:
            judged, in_tournament = [], is_in_tournament(stored.table_id)
            moves = [entry.move for entry in stored.log]
            made = await records.work_on(
                stored, decisions, stored.setup, stored.opening_stacks, moves, player
            )
            for decision in made:
                question = decision.view, decision.move, in_tournament
                if is_long(stored):
                    verdict = await records.work_on(stored, jobs._judge, *question)
                else:
                    await pause(in_full=True)  # here, where no other reviewer waits for them
                    # However many are reviewing, an AI seat waits behind one decision at most.
                    async with self._judging:
                        verdict = await run_somehow(self._worker, jobs._judge, *question)
                judged.append((decision, verdict))
            return Review(judged, in_tournament)
        finally:
            self._reviewers.discard(player)


async def passive_move(table: TableView, player: Player) -> Action:
    """Always legal."""
    assert table.hand and table.hand.options
    options = table.hand.options
    move: Move = Discard() if options.phase == "draw" else Fold() if options.call else Call()
    return Play(player.id, move, table.hand.turn)
