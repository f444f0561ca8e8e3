"""The AIs' memory of callers, by account: recalled as a hand is dealt, and added to as it is paid."""

import logging
from collections.abc import Sequence

from msgspec import DecodeError, json

from door.games._ids import home_of
from door.games.poker.habits import NO_HABITS, Habits, learned
from door.games.poker.rules import Rules
from door.games.poker.state import Hand
from door.games.poker.table import Table
from door.services.tables import Live, Step
from door.store._habits import HabitRow, Shelf
from door.store.store import Store

log = logging.getLogger(__name__)

_decode_habits = json.Decoder(Habits).decode


def kind_of_game(rules: Rules) -> str:
    """Its words are stored. It is coarse, so that a change of stakes or a wild card buys no clean slate."""
    if rules.has_draw:
        cards = "draw"
    elif rules.has_up_cards or not rules.board_cards:
        cards = "stud"
    else:
        cards = "holdem" if rules.use_hole is None else "omaha"
    aim = "split" if len(rules.ranking) > 1 else "high" if rules.plays_high else "low"
    return f"{cards} {aim} {rules.limit}"


def _wallet_shelf(rules: Rules) -> Shelf:
    return Shelf(0, f"wallet {kind_of_game(rules)}")


def _shelf(live: Live, rules: Rules) -> Shelf:
    """Only play for a wallet's chips shapes the read at such tables, as a false image is free elsewhere."""
    table: Table = live.state
    if live.row.code is not None:
        return Shelf(home_of(table.id), f"private {kind_of_game(rules)}")
    if table.money.from_wallets:
        return _wallet_shelf(rules)
    return Shelf(0, f"{'tournament' if table.duty else 'practice'} {kind_of_game(rules)}")


def _watched(hand: Hand) -> list[int]:
    """The callers in a hand, if an AI is in it too."""
    callers = [seat.player.id for seat in hand.seats if not seat.player.is_ai]
    return callers if len(callers) < len(hand.seats) else []


def _habits_in(row: HabitRow) -> Habits:
    try:
        return _decode_habits(row.counts)
    except DecodeError as error:  # This is no reason to void a hand.
        log.warning("account %d's stored habits are unreadable, so they start afresh (%s)", row.player, error)
        return NO_HABITS


class Memory:
    def __init__(self, store: Store) -> None:
        self._habits = store.habits

    async def complete(self, live: Live, step: Step) -> Step:
        if step.outcome.opening:
            await self._recall(live, step.outcome.state)
        elif step.ending and step.ending.status == "settled":
            return step._replace(habits=await self._learn(live))
        return step

    async def _recall(self, live: Live, dealt: Table) -> None:
        """Onto the chairs of the state that is about to be stored, where the AIs' views find them."""
        hand, last = dealt.hand, live.state.last_hand
        assert hand
        if last and kind_of_game(last.rules) != kind_of_game(hand.rules):
            for chair in dealt.chairs:  # The AIs' habits are nowhere else.
                chair.habits = NO_HABITS
        callers, own, wallet = _watched(hand), _shelf(live, hand.rules), _wallet_shelf(hand.rules)
        rows = await self._habits.of(own, callers)
        if own != wallet:  # A regular is no stranger here.
            rows |= await self._habits.of(wallet, [player for player in callers if player not in rows])
        for player in callers:
            dealt.require_chair(player).habits = _habits_in(rows[player]) if player in rows else NO_HABITS

    async def _learn(self, live: Live) -> Sequence[HabitRow]:
        """On top of what is stored now, which another table may have added to since the deal."""
        table: Table = live.state
        hand = table.hand
        assert hand
        shelf, callers = _shelf(live, hand.rules), _watched(hand)
        stored = await self._habits.of(shelf, callers)
        rows = []
        for chair in table.chairs:
            player = chair.player.id
            if player in callers and (seat := hand.index_of(player)) is not None:
                row = stored.get(player)
                hands, habits = (row.hands, _habits_in(row)) if row else (0, chair.habits)
                rows.append(HabitRow(shelf, player, hands + 1, json.encode(learned(habits, seat, hand))))
        return rows
