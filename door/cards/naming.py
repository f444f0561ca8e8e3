"""Hand values in words."""

from functools import lru_cache

from door.cards._short_deck import swapped
from door.cards.card import RANKS, rank_name
from door.cards.ranking import Order
from door.cards.value import Category, category, inverted, ranks_in

_NAMES = {
    Category.HIGH_CARD: "{lead} high",
    Category.PAIR: "pair of {leads}",
    Category.TWO_PAIR: "two pair, {leads} and {seconds}",
    Category.THREE_OF_A_KIND: "three of a kind, {leads}",
    Category.STRAIGHT: "straight, {lead} high",
    Category.FLUSH: "flush, {lead} high",
    Category.FULL_HOUSE: "full house, {leads} full of {seconds}",
    Category.FOUR_OF_A_KIND: "four of a kind, {leads}",
    Category.STRAIGHT_FLUSH: "straight flush, {lead} high",
    Category.FIVE_OF_A_KIND: "five of a kind, {leads}",
}
_BADUGI_SIZES = ("one card", "two cards", "three cards", "badugi")


@lru_cache(maxsize=8192)
def hand_name(value: int, order: Order = "high") -> str:
    """Name a value from `ranker(order)`, in lower case apart from the ranks of a low like "8-6-4-2-A low"."""
    if order == "short_deck":
        return hand_name(swapped(value))
    if order == "badugi":
        ranks = ranks_in(inverted(value))
        return f"{_BADUGI_SIZES[len(ranks) - 1]}, {'-'.join(RANKS[rank] for rank in ranks)} low"
    if order != "high":
        if not value:
            return "no low"
        value = inverted(value)
    kind, ranks = category(value), ranks_in(value)
    if order != "high" and kind is Category.HIGH_CARD:
        return "-".join(RANKS[rank] for rank in ranks) + " low"
    if kind is Category.STRAIGHT_FLUSH and RANKS[ranks[0]] == "A":
        return "royal flush"
    return _NAMES[kind].format(
        lead=rank_name(ranks[0]),
        leads=rank_name(ranks[0], plural=True),
        seconds=rank_name(ranks[1], plural=True) if len(ranks) > 1 else "",
    )
