"""Every seven-card hand of the 53-card deck, counted by classes that pay alike."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement
from math import comb, prod

from door.cards.card import Cards
from door.games.paigow.hands import JOKER, KING, QUEEN

HANDS = comb(53, 7)

_RANKS = range(13)


def hand_classes() -> Iterator[tuple[Cards, int]]:
    """One hand of each class, and how many hands it stands for. Suits matter only beside a flush."""
    for joker in ((), (JOKER,)):
        size = 7 - len(joker)
        flushes: Counter[tuple[int, ...]] = Counter()
        for cards, ways in _flushes(size):
            flushes[tuple(sorted(card >> 2 for card in cards))] += ways
            yield cards + joker, ways
        for ranks in combinations_with_replacement(_RANKS, size):
            if ways := prod(comb(4, held) for held in Counter(ranks).values()) - flushes[ranks]:
                yield offsuit(ranks) + joker, ways


def offsuit(ranks: tuple[int, ...]) -> Cards:
    """Sorted ranks as cards, with two of a suit at most."""
    return tuple(rank * 4 + place % 4 for place, rank in enumerate(ranks))


def _flushes(size: int) -> Iterator[tuple[Cards, int]]:
    """At most two cards lie outside a flush. Clubs stand for all four suits."""
    for outside in range(3):
        rests = list(_outside_clubs(outside))
        for ranks in combinations(_RANKS, size - outside):
            clubs = tuple(rank * 4 for rank in ranks)
            for rest, ways in rests:
                yield clubs + rest, 4 * ways


def _outside_clubs(size: int) -> Iterator[tuple[Cards, int]]:
    for ranks in combinations_with_replacement(_RANKS, size):
        cards = tuple(rank * 4 + 1 + place for place, rank in enumerate(ranks))
        ways = prod(comb(3, held) for held in Counter(ranks).values())
        if ranks == (QUEEN, KING):  # the only two whose being suited can pay
            yield (QUEEN * 4 + 1, KING * 4 + 1), 3
            ways -= 3
        yield cards, ways
