"""Slow, plain hand ranking that shares no code with door.cards. Scores are tuples; an ace is 14 or 1."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

SHAPES = {(5,): 9, (4,): 7, (3, 2): 6, (3,): 3, (2, 2): 2, (2,): 1, (): 0}


def pips(card, aces_low):
    return 1 if aces_low and card // 4 == 12 else card // 4 + 2


def score(ranks, suited=False, straights=True, wheel=True):
    counts = Counter(ranks)
    order = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    if len(order) < 5:
        return SHAPES[tuple(counts[rank] for rank in order if counts[rank] > 1)], order
    if wheel and order == [14, 5, 4, 3, 2]:
        order = [5, 4, 3, 2, 1]
    if straights and order[0] - order[4] == 4:
        return (8 if suited else 4), order
    return (5 if suited else 0), order


def one_suit(cards):
    return len({card % 4 for card in cards}) <= 1


def fives(cards):
    return combinations(cards, min(5, len(cards)))


@cache
def best_substitution(ranks, suited, wild_count, aces_low):
    choices = combinations_with_replacement(range(1, 14) if aces_low else range(2, 15), wild_count)
    return max(score(ranks + choice, suited) for choice in choices)


def high(cards, wilds, aces_low):
    scores = []
    for five in fives(cards):
        naturals = [card for card in five if card < 52 and card not in wilds]
        ranks = tuple(sorted(pips(card, aces_low) for card in naturals))
        scores.append(best_substitution(ranks, one_suit(naturals), len(five) - len(naturals), aces_low))
    return max(scores)


def ace_to_five(cards):
    return min(score([pips(card, True) for card in five], straights=False) for five in fives(cards))


def deuce_to_seven(cards):
    return min(
        score([pips(card, False) for card in five], one_suit(five), wheel=False) for five in fives(cards)
    )
