"""The exact value of each hold, and of a whole game under best play.

A hold's draws are the hands that contain the held cards and none of the discards. Those follow by inclusion
and exclusion from the hands that contain each subset of the deal, which `counting` supplies.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb

import numpy as np

from door.bots.video.counting import Ints, tally
from door.bots.video.deals import distinct_deals, subset_rows, suited_offsets
from door.bots.video.results import Analysis, Hold
from door.cards.card import rank_of, suit_of
from door.games.video.paytable import MOST_UNITS, PayTable

_ROUNDING = 1e-14  # The rarest possible outcome, one draw of one deal, is twenty times this.
_POSITIONS = [tuple(card + 1 for card in range(5) if held >> card & 1) for held in range(32)]
# Between holds of equal value, the one that keeps more cards comes first.
_PREFERRED = sorted(range(32), key=lambda held: (-held.bit_count(), _POSITIONS[held]))


def prepare(table: PayTable) -> None:
    """Build what `holds` needs at any bet. The latest few dozen games are kept."""
    for units in (1, MOST_UNITS):
        tally(table, units)


def holds(table: PayTable, cards: Sequence[int], units: int, jackpot: float = 0) -> list[Hold]:
    """All 32, best first. `jackpot` is what the top line pays beyond its listed units, at five units."""
    lines, hands = tally(table, units)
    suits = [0] * 4
    for position, card in enumerate(cards):
        if not table.is_wild(card):
            suits[suit_of(card)] |= 1 << position
    rows = subset_rows(np.array([rank_of(card) for card in cards])) + suited_offsets(tuple(suits))
    counts = np.zeros((32, len(table.lines)), np.int64)
    counts[:, lines] = hands[rows]
    _exclude_discards(counts)
    paid = (counts @ [line.pays(units) for line in table.lines]).tolist()
    # Whole numbers up to one last division, so that equal values are equal floats.
    extra, scale = (jackpot if units == MOST_UNITS else 0).as_integer_ratio()
    top, draws, outcomes = table.top_line, _draws(table), counts.tolist()
    found = [
        Hold(
            _POSITIONS[held],
            (paid[held] * scale + outcomes[held][top] * extra) / (draws[held] * units * scale),
            tuple(outcomes[held]),
            draws[held],
        )
        for held in _PREFERRED
    ]
    return sorted(found, key=lambda hold: -hold.value)


@lru_cache(maxsize=256)
def analyse(table: PayTable, units: int = MOST_UNITS) -> Analysis:
    lines, hands = tally(table, units)
    pays = np.array([line.pays(units) for line in table.lines], np.int64)
    paid = hands @ pays[list(lines)]
    draws, preferred = np.array(_draws(table)), np.array(_PREFERRED)
    # By subset and hold: how much the hands that contain the subset count in one of the hold's draws.
    shares = _exclude_discards(np.eye(32, dtype=np.int64)).T / draws
    reached = np.zeros(len(hands))
    for rows, weights in distinct_deals(table):
        values = _exclude_discards(paid[rows]) / draws[:, None]
        best = preferred[values[preferred].argmax(0)]
        reached += np.bincount(rows.ravel(), (shares[:, best] * weights).ravel(), len(hands))
    frequencies = np.zeros(len(pays))
    frequencies[list(lines)] = np.einsum("r,rl->l", reached, hands) / comb(len(table.deck()), 5)
    frequencies[frequencies < _ROUNDING] = 0
    returns = pays / units
    mean = float(frequencies @ returns)
    variance = max(float(frequencies @ returns**2) - mean**2, 0.0)
    return Analysis(100 * mean, variance, tuple(frequencies.tolist()))


def _draws(table: PayTable) -> list[int]:
    unseen = len(table.deck()) - 5
    return [comb(unseen, 5 - held.bit_count()) for held in range(32)]


def _exclude_discards(sums: Ints) -> Ints:
    """In place: from sums over the hands that contain each subset, to sums over each hold's draws."""
    for card in range(5):
        halves = sums.reshape(16 >> card, 2, -1)
        halves[:, 0] -= halves[:, 1]
    return sums
