"""The blueprints' card abstraction: on each street, hands that play alike share a bucket.

A hand's strength is the share of a range that it beats at the showdown. The trainer clusters hands by the
features here, and stores the centres of the clusters. The flop's features take too long to work out at the
table, so it stores each flop's buckets whole.
"""

from functools import cache, lru_cache
from itertools import combinations, permutations

import numpy as np

from door.bots.poker.values import Array, judge_for, repeated
from door.cards.card import Cards
from door.files import data_path
from door.games.poker.rules import Rules

BUCKETS_FILE = "blueprints/buckets.npz"
HOLES = np.array(list(combinations(range(52), 2))).T  # the lower card first
HOLE_AT = np.zeros((52, 52), np.intp)
HOLE_AT[HOLES[0], HOLES[1]] = HOLE_AT[HOLES[1], HOLES[0]] = np.arange(HOLES.shape[1])
HOLDS = (np.arange(52)[:, None, None] == HOLES).any(1)  # by card and hole
_LOW, _HIGH = HOLES >> 2
KINDS = np.where(HOLES[0] & 3 == HOLES[1] & 3, 13 * _HIGH + _LOW, 13 * _LOW + _HIGH)
# The deck under each renaming of the suits, and the holes under it.
RENAMED = np.array([[card & ~3 | suits[card & 3] for card in range(52)] for suits in permutations(range(4))])
RENAMED_HOLES = HOLE_AT[RENAMED[:, HOLES[0]], RENAMED[:, HOLES[1]]]

_RAISING_HANDS = (_LOW + _HIGH >= 19) | (_LOW == _HIGH) & (_LOW >= 4)  # from A9, KT, QJ and 66 up
_RANK_PAIRS, _RANK_PAIR_OF = np.unique(HOLES >> 2, axis=1, return_inverse=True)
_OFF_SUIT = 13
_SLICES = (0, 8, 23, 36, 42)  # of a hand's outcomes, from the worst; the last few are its outs
_HIGH_HAND = Rules(title="", streets=())


def canonical(boards: Array) -> tuple[Array, Array]:
    """For each board, a key that ignores order and the names of suits, and the renaming that gives it."""
    keys = (1 << RENAMED[:, boards]).sum(-1)
    return keys.min(0), keys.argmin(0)


def stretched(strengths: Array) -> Array:
    """Further apart at the top, where the big pots are decided."""
    return np.asarray(strengths / 2 + (1 - np.sqrt(np.maximum(1 - strengths, 0))) / 2, np.float32)


def spread_of(outcomes: Array, count: int) -> Array:
    """By hand, the means of slices of its best `count` outcomes, scaled so that each outcome counts alike."""
    sums = np.add.reduceat(np.sort(outcomes)[:, -count:], _SLICES, 1)
    return np.asarray(sums / np.sqrt(np.diff([*_SLICES, count]) * count), np.float32)


@cache
def _suited_pairs(suit: int) -> tuple[Array, Array]:
    """The pairs of ranks that a hole can have in a suit, and which of them each hole has."""
    return np.unique(np.where(suit == HOLES & 3, HOLES >> 2, _OFF_SUIT), axis=1, return_inverse=True)


def _sevens(pairs: Array, rivers: int, shared: Array) -> Array:
    """The ranks of seven cards, for each pair and then each river."""
    count = pairs.shape[1]
    last = np.tile(np.arange(rivers), count)
    return np.vstack([pairs.repeat(rivers, 1), last, shared[:, None].repeat(count * rivers, 1)])


def _places(board: Array, rivers: Array) -> Array:
    """By hole and river, a small number that is greater for the better hand.

    Ranks and flushes are judged apart, as each has only a thousand or so cases.
    """
    # Sorted ranks that take the suits in turn make no flush.
    cases = [np.sort(_sevens(_RANK_PAIRS, 13, board >> 2), 0) << 2 | np.arange(7)[:, None] & 3]
    lookups = [(_RANK_PAIR_OF, rivers >> 2, 13)]
    for suit in np.flatnonzero(np.bincount(board & 3) > 1).tolist():
        pairs, pair_of = _suited_pairs(suit)
        suited = np.resize(board[board & 3 == suit] >> 2, 4)
        ranks = _sevens(pairs, 14, suited)
        cases.append(np.where(ranks == _OFF_SUIT, suited[0], ranks) << 2)
        lookups.append((pair_of, np.where(rivers & 3 == suit, rivers >> 2, _OFF_SUIT), 14))
    values = judge_for(_HIGH_HAND, ()).value("high", np.hstack(cases))
    places = np.unique(values, return_inverse=True)[1].astype(np.int16)
    tables = np.split(places, np.cumsum([each.shape[1] for each in cases[:-1]], dtype=int))
    found = [
        table.reshape(-1, width)[:, river].take(hole, 0)
        for table, (hole, river, width) in zip(tables, lookups, strict=True)
    ]
    return np.asarray(np.max(found, 0))


class Showdowns:
    """Every hole on every river, after four cards of a board. Arrays are by hole and river."""

    def __init__(self, board: Cards) -> None:
        self.rivers = np.delete(np.arange(52), board)
        self.live = ~HOLDS[self.rivers].T & ~HOLDS[list(board)].any(0)[:, None]
        self.places = _places(np.array(board), self.rivers)
        self._levels = int(self.places.max()) + 2
        self._bins = (self.places + 1) * self.live + np.arange(len(self.rivers)) * self._levels
        self.against_any = self._strengths(self._bins)
        self.against_raiser = self._strengths(self._bins[_RAISING_HANDS])

    def _strengths(self, bins: Array, weights: Array | None = None) -> Array:
        """Against the range in those bins. It is 0 where a card would be there twice."""
        shares = np.bincount(bins.ravel(), weights, len(self.rivers) * self._levels).reshape(-1, self._levels)
        shares[:, 0] = 0
        below = shares.cumsum(1, dtype=np.float32)
        return np.asarray(stretched((below - shares.astype(np.float32) / 2) / below[:, -1:]).take(self._bins))

    def turn_features(self) -> Array:
        """By hole: how its strength is spread over the rivers, and its mean against a raiser."""
        return np.column_stack([spread_of(self.against_any, 46), self.against_raiser.mean(1) / 2])

    def river_features(self, holes: Array, rivers: Array) -> Array:
        """Strength against any hand, a raiser's, and those that looked good on the turn."""
        promise = (self.against_any**2).mean(1) ** 2
        against_stayer = self._strengths(self._bins, promise.repeat(len(self.rivers)))
        ranges = (self.against_any, self.against_raiser / 2, against_stayer)
        return np.stack([strengths[holes, rivers] for strengths in ranges], -1)


def beaten_by(holes: Array, board: Cards) -> Array:
    """The share of all holes that make a better hand now."""
    values = judge_for(_HIGH_HAND, ()).showdown("high", HOLES, repeated(board, HOLES.shape[1]))
    rivals = np.sort(values[~HOLDS[list(board)].any(0)])
    return np.asarray(1 - rivals.searchsorted(values[HOLE_AT[holes[0], holes[1]]], "right") / len(rivals))


def nearest(features: Array, centres: Array) -> Array:
    scores = features @ centres.T
    scores -= (centres**2).sum(1) / 2
    return np.asarray(scores.argmax(-1))


@cache
def _stored() -> dict[str, Array]:
    with np.load(data_path(BUCKETS_FILE)) as file:
        return dict(file)


_showdowns = lru_cache(maxsize=8)(Showdowns)


def buckets_of(holes: Array, board: Cards) -> Array:
    at = HOLE_AT[holes[0], holes[1]]
    if not board:
        return np.asarray(KINDS[at])
    stored = _stored()
    if len(board) == 3:
        key, renaming = canonical(np.array(board))
        return np.asarray(stored["flop"][stored["flops"].searchsorted(key), RENAMED_HOLES[renaming, at]])
    showdowns = _showdowns(board[:4])
    if len(board) == 4:
        return nearest(showdowns.turn_features()[at], stored["turn"])
    river = np.asarray(showdowns.rivers.searchsorted(board[4]))
    return nearest(showdowns.river_features(at, river), stored["river"])
