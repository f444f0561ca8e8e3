"""Node checksums: a finished hand is paid only when the nodes' own replays agree with its claim."""

import asyncio
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from msgspec import json

from door.chips import BANK, ai_winnings_tally, takings_tally
from door.clock import Clock
from door.games.contract import Claim, Game, Outcome, Settle, Takings
from door.services.tables._steps import Live, Step, void
from door.store.records import HandEnding, StoredHand
from door.store.store import Store

LONG_HAND_MOVES = 120  # Only a raising war has more.
_AUDITS_KEPT = 500
_NO_LOG = "a log that doesn't replay"

# What each node found, by node id: a checksum, or why it couldn't make one.
_decode_review = json.Decoder(dict[int, str]).decode


def replay_stored(game: Game[Any], hand: StoredHand, then: Sequence[bytes] = ()) -> Claim:
    return game.replay(hand.setup, hand.opening_stacks, [*(entry.move for entry in hand.log), *then])


class Auditor:
    def __init__(self, store: Store, clock: Clock, node_id: int) -> None:
        self._store = store
        self._clock = clock
        self._node_id = node_id
        self._found: dict[int, str] = {}  # Nodes race to add their audits, and a loser needn't replay again.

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
            if claim.hand_id not in self._found:
                self._found[claim.hand_id] = await self._audit(game, claim.hand_id)
            review[self._node_id] = self._found[claim.hand_id]
            if len(self._found) > _AUDITS_KEPT:
                del self._found[next(iter(self._found))]

        evidence = json.encode(review)
        if claim.faults:
            return void("; ".join(claim.faults), claim, evidence, "laws")
        for node, found in review.items():
            if found != claim.checksum:
                reason = f"the claim is {claim.checksum}, but node {node} found {found}"
                return void(reason, claim, evidence, "log" if found.startswith(_NO_LOG) else "checksums")
        if review and (overdue or awaited <= review.keys()):
            return await self._pay(live, claim, nodes, evidence)
        return Step(Outcome(state), review=evidence) if adding else None

    async def review_alone(self, live: Live, unstored: Sequence[bytes]) -> Step | None:
        """Pay a hand whose last moves aren't stored yet. None if it needs a full `review`."""
        game, claim = live.game, live.game.claim(live.state)
        nodes = await self._store.presence.nodes_of(game.callers(live.state))
        shared = any(node != self._node_id for player, node in nodes.items() if player in claim.net)
        if shared or claim.faults or await self._audit(game, claim.hand_id, unstored) != claim.checksum:
            return None
        return await self._pay(live, claim, nodes, json.encode({self._node_id: claim.checksum}))

    async def _pay(self, live: Live, claim: Claim, online: Iterable[int], evidence: bytes) -> Step:
        now = self._clock.now()
        takings = {} if live.row.practice else await self._takings(claim, now)
        outcome = live.game.step(live.state, Settle(frozenset(online), takings), now)
        return Step(outcome, ending=HandEnding(claim.hand_id, "settled", claim.checksum, evidence))

    async def _takings(self, claim: Claim, now: float) -> Takings:
        if BANK.owner in claim.net:  # a game against the house
            return {}
        names = [ai_winnings_tally(now), *(takings_tally(now, player) for player in claim.net)]
        return await self._store.tallies.among(claim.net, names)

    async def _audit(self, game: Game[Any], hand_id: int, unstored: Sequence[bytes] = ()) -> str:
        stored = await self._store.hands.load(hand_id)
        if stored is None:
            return f"{_NO_LOG} (it is missing)"
        try:
            # A thread, as a payment mustn't queue behind callers' jobs for the worker, or fail with it.
            replay = partial(replay_stored, game, stored, unstored)
            found = await asyncio.to_thread(replay) if len(stored.log) > LONG_HAND_MOVES else replay()
        except Exception as error:
            # Only its kind: a refusal's words may name hidden cards, and this goes to the log.
            return f"{_NO_LOG} ({type(error).__name__})"
        return "; ".join(found.faults) or found.checksum
