"""What the analyser finds."""

from typing import NamedTuple


class Hold(NamedTuple):
    positions: tuple[int, ...]  # of the cards kept, from 1
    value: float  # units returned for each unit bet
    counts: tuple[int, ...]  # the draws that end on each pay line
    draws: int


class Analysis(NamedTuple):
    """A game under best play."""

    percent: float
    variance: float  # of one hand's return, in bets squared
    frequencies: tuple[float, ...]  # the share of hands that end on each pay line
