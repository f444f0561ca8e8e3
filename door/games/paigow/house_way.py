"""The house way. "Front" is the low hand, and "behind" the high one."""

from itertools import combinations

from door.cards.card import Cards
from door.games.paigow.hands import (
    ACE,
    JACK,
    KING,
    SIX,
    TEN,
    Setting,
    high_value,
    low_value,
    plain_rank,
    run_value,
)

Front = tuple[int, int]  # ranks, the higher first


def house_way(seven: Cards, wheel_second: bool) -> Setting:
    """Each hand runs from its highest card down, whatever order the seven came in."""
    cards = tuple(sorted(seven, reverse=True))
    ranks = [plain_rank(card) for card in cards]
    held: list[list[int]] = [[], [], [], [], [], []]  # the ranks that are held once, twice, ...
    for rank in dict.fromkeys(ranks):
        held[ranks.count(rank)].append(rank)
    front = _front(*held[1:])
    if not run_value(cards, wheel_second):
        # The last of each rank, so that the joker stays behind when an ace can go in its place.
        first = ranks.index(front[0]) + ranks.count(front[0]) - 1
        if front[0] == front[1]:
            return _split(cards, first - 1, first)
        return _split(cards, first, ranks.index(front[1]))

    settings = [_split(cards, *places) for places in combinations(range(7), 2)]
    if len(held[1]) >= 4:  # no pair, one pair or trips: anything more has its own rule
        runs = [setting for setting in settings if run_value(setting.high, wheel_second)]
        best = max(runs, key=lambda each: (low_value(each.low), high_value(each.high, wheel_second)))
        high_pair_and_ace = held[2] and TEN <= held[2][0] <= KING and ACE in held[1]
        if not (high_pair_and_ace and front > _ranks(best.low)) or _is_pair(best.low):
            return best
    fitting = [setting for setting in settings if _ranks(setting.low) == front]
    return max(fitting, key=lambda each: high_value(each.high, wheel_second))


def _front(
    singles: list[int], pairs: list[int], trips: list[int], quads: list[int], five: list[int]
) -> Front:
    """What goes in front, leaving straights and flushes aside. Each list runs from its highest rank."""
    if five:
        return _both(KING if KING in pairs else ACE)
    if quads:
        if pairs or trips:
            return _both((pairs or trips)[0])
        keep = quads[0] <= SIX or (quads[0] < JACK and singles[0] >= KING)
        return (singles[0], singles[1]) if keep else _both(quads[0])
    if len(trips) == 2:
        return _both(trips[0])
    if (trips and pairs) or len(pairs) == 3:
        return _both(pairs[0])
    if len(pairs) == 2:
        keep = (pairs[0] <= TEN and singles[0] == ACE) or (pairs[0] <= SIX and singles[0] == KING)
        return (singles[0], singles[1]) if keep else _both(pairs[1])
    if trips == [ACE]:
        return ACE, singles[0]
    return (singles[0], singles[1]) if trips or pairs else (singles[1], singles[2])


def _both(rank: int) -> Front:
    return rank, rank


def _ranks(low: Cards) -> Front:
    return plain_rank(low[0]), plain_rank(low[1])


def _is_pair(low: Cards) -> bool:
    return plain_rank(low[0]) == plain_rank(low[1])


def _split(cards: Cards, first: int, second: int) -> Setting:
    high = cards[:first] + cards[first + 1 : second] + cards[second + 1 :]
    return Setting(high, (cards[first], cards[second]))
