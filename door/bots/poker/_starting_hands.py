"""Hold'em's 169 kinds of starting hand. A range is the chance of playing each kind."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from door.bots.poker.values import Array
from door.cards.card import rank_of
from door.files import data_path
from door.games.poker.rules import Rules

MATCHUPS_FILE = "holdem-matchups.npz"  # written by benchmarks/matchups.py
KINDS = 169
HIGH, LOW = np.maximum(*np.divmod(np.arange(KINDS), 13)), np.minimum(*np.divmod(np.arange(KINDS), 13))
PAIRED, SUITED = HIGH == LOW, np.arange(KINDS) // 13 > LOW
DEALT = np.where(PAIRED, 6, np.where(SUITED, 4, 12)) / 1326
ANY = np.ones(KINDS, np.float32)


def is_holdem(rules: Rules) -> bool:
    """Whether the table of matchups holds, and there are blinds to play for."""
    return (
        rules.big_blind > 0
        and (rules.streets[0].down, rules.streets[0].board, rules.hole_cards, rules.board_cards)
        == (2, 0, 2, 5)
        and (rules.ranking, rules.aces, rules.use_hole) == (("high",), "high", None)
        and not (rules.wild or rules.jokers or rules.board_wild or rules.arms)
        and not (rules.has_draw or rules.has_discard)
    )


def kind_of(hole: Sequence[int]) -> int:
    """A place in the usual grid, with suited hands on one side of the pairs."""
    low, high = sorted(map(rank_of, hole))
    return high * 13 + low if hole[0] & 3 == hole[1] & 3 else low * 13 + high


@cache
def _kinds() -> Array:
    return np.array([[kind_of((first, second)) for second in range(52)] for first in range(52)])


def kinds_of(holes: Array) -> Array:
    return np.asarray(_kinds()[holes[0], holes[1]])


@cache
def matchups() -> tuple[Array, Array]:
    """By own kind and rival's: the chance that the rival holds it, and that times the share of the pot."""
    with np.load(data_path(MATCHUPS_FILE)) as table:
        meets = table["ways"] / table["ways"].sum(1, keepdims=True)
        return meets.astype(np.float32), (meets * table["shares"] / 1000).astype(np.float32)


def chances(*ranges: Array) -> Array:
    """Each kind's share of a showdown. The odds against beating several are taken as the sum of each's."""
    meets, wins = matchups()
    return np.asarray(1 / (1 + sum(meets @ held / (wins @ held) - 1 for held in ranges)))


def best(scores: Array, share: float) -> Array:
    """The range of that share of all hands that scores highest."""
    order = np.argsort(-scores)
    better = np.empty(KINDS)
    better[order] = DEALT[order].cumsum() - DEALT[order]
    return np.clip((share - better) / DEALT, 0, 1).astype(np.float32)
