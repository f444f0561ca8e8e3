"""The cards that won a showdown, and the kicker where it decided."""

from functools import lru_cache

from door.cards.card import Cards, rank_of
from door.cards.naming import hand_name
from door.cards.ranking import Order, best_five
from door.cards.value import ranks_in
from door.games.poker._showdown_events import BestHand
from door.games.poker.pots import pots_of
from door.games.poker.rules import Rules
from door.games.poker.state import Hand
from door.games.poker.strength import ACE, holdings, ranker_for, value_of

_LOWS: tuple[Order, ...] = ("ace_to_five", "deuce_to_seven", "eight_or_better", "badugi")


def best_hands(hand: Hand) -> list[BestHand]:
    """Of a paid hand, main pot first. Only shown hands are compared, so a kicker betrays no mucked one."""
    found: dict[tuple[int, Order, Cards], BestHand] = {}
    pots = pots_of(hand) if hand.shown else []
    for award in hand.awards:
        if award.order is None or award.seat not in hand.shown:
            continue
        seat = hand.seats[award.seat]
        rivals = tuple(hand.seats[i].hole for i in pots[award.pot].contenders if i in hand.shown)
        for board in (hand.board, hand.second_board) if hand.second_board else (hand.board,):
            if best := _explained(hand.rules, award.order, award.value, seat.hole, rivals, board):
                found.setdefault(
                    (award.seat, award.order, best[0]), BestHand(seat.player, award.order, *best)
                )
    return list(found.values())


@lru_cache(maxsize=1024)
def _explained(
    rules: Rules, order: Order, value: int, hole: Cards, rivals: tuple[Cards, ...], board: Cards
) -> tuple[Cards, int | None] | None:
    """None if the pot wasn't won on this board."""
    values = {value_of(rules, order, rival, board) for rival in rivals}
    if not value == value_of(rules, order, hole, board) == max(values):
        return None
    rank = ranker_for(rules, order, board)
    cards = best_five(max(holdings(rules, hole, board), key=rank), rank)
    if order in _LOWS:
        return _as_read(cards, aces_low=order != "deuce_to_seven"), None
    ranks, kicker = ranks_in(value), None
    beaten = max(values - {value}, default=0)
    if beaten and hand_name(beaten, order) == hand_name(value, order):
        kicker = next(
            (own for own, other in zip(ranks, ranks_in(beaten), strict=False) if own != other), None
        )
    return _as_read(cards, aces_low=rules.aces == "low" or ACE not in ranks), kicker


def _as_read(cards: Cards, *, aces_low: bool) -> Cards:
    """Sets first, then from the top down."""
    ranks = [rank_of(card) for card in cards]

    def weight(card: int) -> tuple[int, int]:
        return ranks.count(rank_of(card)), -1 if aces_low and rank_of(card) == ACE else card

    return tuple(sorted(cards, key=weight, reverse=True))
