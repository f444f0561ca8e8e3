"""Node checksums: a finished hand is paid only when the nodes' own replays agree with its claim."""

from typing import Any

from msgspec import json

from door.chips import BANK, ai_winnings_tally, takings_tally
from door.clock import Clock
from door.games.contract import Claim, Game, Outcome, Settle, Takings
from door.services.tables._steps import Live, Step, void
from door.store.records import HandEnding, StoredHand
from door.store.store import Store

_NO_LOG = "a log that doesn't replay"

# What each node found, by node id: a checksum, or why it couldn't make one.
_decode_review = json.Decoder(dict[int, str]).decode


def replay_stored(game: Game[Any], hand: StoredHand) -> Claim:
    return game.replay(hand.setup, hand.opening_stacks, [entry.move for entry in hand.log])


class Auditor:
    def __init__(self, store: Store, clock: Clock, node_id: int) -> None:
        self._store = store
        self._clock = clock
        self._node_id = node_id

    async def review(self, live: Live) -> Step | None:
        """Add this node's audit if it owes one, and decide the hand if that can be done."""
        row, game, state = live
        claim = game.claim(state)
        review = _decode_review(row.review or b"{}")
        nodes = await self._store.presence.nodes_of(game.callers(state))
        awaited = {node for player, node in nodes.items() if player in claim.net}
        # A silent node is no mismatch, or hanging up would cancel a lost hand.
        overdue = row.due_at is None or self._clock.now() >= row.due_at
        owed = self._node_id in awaited or (not review and (overdue or not awaited))
        adding = owed and self._node_id not in review
        if adding:
            review[self._node_id] = await self._audit(game, claim.hand_id)

        evidence = json.encode(review)
        if claim.faults:
            return void("; ".join(claim.faults), claim, evidence, "laws")
        for node, found in review.items():
            if found != claim.checksum:
                reason = f"the claim is {claim.checksum}, but node {node} found {found}"
                return void(reason, claim, evidence, "log" if found.startswith(_NO_LOG) else "checksums")
        if review and (overdue or awaited <= review.keys()):
            now = self._clock.now()
            takings = {} if row.practice else await self._takings(claim, now)
            outcome = game.step(state, Settle(frozenset(nodes), takings), now)
            return Step(outcome, ending=HandEnding(claim.hand_id, "settled", claim.checksum, evidence))
        return Step(Outcome(state), review=evidence) if adding else None

    async def _takings(self, claim: Claim, now: float) -> Takings:
        if BANK.owner in claim.net:  # a game against the house
            return {}
        names = [ai_winnings_tally(now), *(takings_tally(now, player) for player in claim.net)]
        return await self._store.tallies.among(claim.net, names)

    async def _audit(self, game: Game[Any], hand_id: int) -> str:
        stored = await self._store.hands.load(hand_id)
        if stored is None:
            return f"{_NO_LOG} (it is missing)"
        try:
            found = replay_stored(game, stored)
        except Exception as error:
            # Only its kind: a refusal's words may name hidden cards, and this goes to the log.
            return f"{_NO_LOG} ({type(error).__name__})"
        return "; ".join(found.faults) or found.checksum
