"""Which cards to keep in a draw, by rules of thumb that are quick enough to simulate with."""

from collections import Counter

from door.cards.card import Cards, is_joker, rank_of, suit_of
from door.cards.ranking import Category, best_five, category, ranker
from door.games.poker.rules import Rules
from door.games.poker.strength import ACE, value_of, wilds_in_play

_SEVEN, _EIGHT, NINE = 5, 6, 7


def choose_discards(rules: Rules, hole: Cards, board: Cards) -> Cards:
    low = _keep_for_low_half(rules, hole) if _draws_both_ways(rules) else []
    keep = low or (_keep_high(rules, hole, board) if rules.plays_high else _keep_low(rules, hole))
    sign = 1 if rules.plays_high and not low else -1
    worst_first = sorted(hole, key=lambda card: (card in keep, sign * card))
    count = min(len(hole) - len(keep), rules.max_discard)
    if 0 < count < rules.min_discard and _is_worthless(rules, hole, board):
        count = min(rules.min_discard, len(hole))
        return tuple(worst_first[:count])
    return tuple(worst_first[:count]) if count >= rules.min_discard else ()


def _draws_both_ways(rules: Rules) -> bool:
    return rules.ranking in (("high", "ace_to_five"), ("high", "eight_or_better"))


def _keep_for_low_half(rules: Rules, hole: Cards) -> list[int]:
    """A made nine, four cards to an eight, or three to a seven. Empty if the hand is better played high."""
    by_rank = {-1 if rank_of(card) == ACE else rank_of(card): card for card in hole}
    kind = category(value_of(rules, "high", hole, ()))
    made = NINE if "ace_to_five" in rules.ranking else _EIGHT
    for top, needed, best_broken in (
        (made, 5, Category.PAIR),
        (_EIGHT, 4, Category.PAIR),
        (_SEVEN, 3, Category.HIGH_CARD),
    ):
        low = [card for rank, card in by_rank.items() if rank <= top]
        if len(low) >= needed and kind <= best_broken:
            return low
    return []


def _is_worthless(rules: Rules, hole: Cards, board: Cards) -> bool:
    """Whether a hand is worth breaking up to meet the smallest discard: no pair for high, a pair for low."""
    made = category(value_of(rules, "high", hole, board)) > 0
    return made != rules.plays_high


def _keep_high(rules: Rules, hole: Cards, board: Cards) -> list[int]:
    if category(value_of(rules, "high", hole, board)) >= Category.STRAIGHT:
        return list(hole)
    wild_cards = wilds_in_play(rules, board)
    wilds = [card for card in hole + board if card in wild_cards or is_joker(card)]
    natural = [card for card in hole + board if card not in wilds]
    ranks = Counter(map(rank_of, natural))
    keep = [card for card in natural if ranks[rank_of(card)] > 1]
    if not keep and len(wilds) < 2:
        keep = _four_to_a_hand(natural, 4 - len(wilds))
    if not keep and natural:
        keep = [max(natural)]
    return [card for card in hole if card in wilds or card in keep]


def _four_to_a_hand(cards: list[int], needed: int) -> list[int]:
    """The cards of a flush draw, or else of an open-ended straight draw."""
    for suit in range(4):
        if len(suited := [card for card in cards if suit_of(card) == suit]) >= needed:
            return suited
    for low in range(ACE - 4, -1, -1):
        if len(run := [card for card in cards if low <= rank_of(card) < low + 4]) >= needed:
            return run
    return []


def keep_badugi(hole: Cards) -> Cards:
    """Any badugi, or else the best of the cards up to the nine."""
    rank = ranker("badugi")
    if len(best := best_five(hole, rank)) == 4:
        return best
    low = [card for card in hole if rank_of(card) <= NINE or rank_of(card) == ACE]
    return best_five(low, rank) if low else ()


def _keep_low(rules: Rules, hole: Cards) -> list[int]:
    if rules.ranking[0] == "badugi":
        return list(keep_badugi(hole))
    ace_is_low = rules.ranking[0] == "ace_to_five"
    by_rank = {-1 if ace_is_low and rank_of(card) == ACE else rank_of(card): card for card in hole}
    low = [by_rank[rank] for rank in sorted(by_rank) if rank <= NINE][:5]
    spoiled = len(low) == 5 and not ace_is_low and category(value_of(rules, "high", tuple(low), ())) > 0
    return low[:4] if spoiled else low
