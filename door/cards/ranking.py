"""Hand ranking. A hand's value is an int, the same in every process, and the greater value always wins."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Literal

from door.cards._high import high_ranker
from door.cards._low import ace_to_five, badugi, deuce_to_seven, eight_or_better
from door.cards._short_deck import short_deck
from door.cards.card import RANKS, Cards, is_joker, rank_of, suit_of
from door.cards.value import Category, category, lead_rank, rank_bit

__all__ = ["Category", "Order", "Ranker", "best_five", "category", "lead_rank", "ranker", "suit_tiebreak"]

Order = Literal["high", "ace_to_five", "deuce_to_seven", "eight_or_better", "short_deck", "badugi"]
Ranker = Callable[[Sequence[int]], int]

_FIXED_RANKERS: dict[Order, Ranker] = {
    "ace_to_five": ace_to_five,
    "deuce_to_seven": deuce_to_seven,
    "eight_or_better": eight_or_better,
    "short_deck": short_deck,
    "badugi": badugi,
}


@lru_cache(maxsize=256)
def ranker(order: Order, wilds: frozenset[int] = frozenset(), aces_low: bool = False) -> Ranker:
    """A function that values the best five of 1 to 12 different cards.

    Values are above 0, except 0 for no eight-or-better low. Fewer than five cards make no straight, flush or
    eight-or-better low, and compare with hands of their own size. `wilds` and `aces_low` apply only to
    "high", where jokers are wild too. A hidden card, or a joker in a low order, is a ValueError.
    """
    return high_ranker(wilds, aces_low) if order == "high" else _FIXED_RANKERS[order]


def best_five(cards: Sequence[int], rank: Ranker) -> Cards:
    """The cards that make the hand, in the order given; none if the hand doesn't qualify.

    Between equal choices it takes the higher suits, for `suit_tiebreak`, and a card before a joker.
    """
    value = rank(cards)
    if not value:
        return ()
    preferred = sorted(cards, key=lambda card: (is_joker(card), -suit_of(card), -card))
    sizes = range(1, 5) if rank is badugi else [min(5, len(cards))]
    best = next(five for size in sizes for five in combinations(preferred, size) if rank(five) == value)
    return tuple(sorted(best, key=cards.index))


def suit_tiebreak(five: Sequence[int], wilds: frozenset[int] = frozenset(), aces_low: bool = False) -> int:
    """A number that orders hands of equal value by suit. The greater wins.

    The suit of the highest natural card decides, spades first, then that of the next card down. The ace of a
    five-high straight is its lowest card. A wild card has no suit, and comes last. If all suits agree the
    cards themselves decide, so only the very same cards tie.
    """
    value = ranker("high", wilds, aces_low)(five)
    is_straight = category(value) in (Category.STRAIGHT, Category.STRAIGHT_FLUSH)
    ace_is_low = aces_low or (is_straight and lead_rank(value) == RANKS.index("5"))
    naturals = [card for card in five if not (is_joker(card) or card in wilds)]
    naturals.sort(key=lambda card: (rank_bit(rank_of(card), ace_is_low), card), reverse=True)
    suits = sum((suit_of(card) + 1) * 5 ** (4 - place) for place, card in enumerate(naturals))
    identity = sum(card << 6 * place for place, card in enumerate(sorted(five)))
    return suits << 30 | identity
