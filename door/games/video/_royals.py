"""What counts as a royal, and the tallies that say which of a player's hands made one."""

from typing import NamedTuple

from door.cards.card import RANKS, Cards, rank_of, suit_of
from door.chips import Tally
from door.games.video.events import VideoDealt, VideoDrawn

ROYAL = "video.royal:"  # and the hand's number
# Every royal from this hand on has its tally. The number is negated, so that the peak is the earliest.
NOTED_FROM = "video.royals_from"

_RANKS = {RANKS.index(rank) for rank in "TJQKA"}


class Royal(NamedTuple):
    hand_id: int
    at: float
    dealt: VideoDealt
    drawn: VideoDrawn
    practice: bool


class RoyalRecord(NamedTuple):
    royals: list[Royal]  # newest first
    whole: bool  # or else the next look searches further back


def is_royal(cards: Cards) -> bool:
    """A natural one: no card stands for another."""
    return set(map(rank_of, cards)) == _RANKS and len(set(map(suit_of, cards))) == 1


def royal_tallies(player: int, hand_id: int, final: Cards) -> list[Tally]:
    noted = Tally(player, NOTED_FROM, -hand_id, peak=True)
    return [noted, Tally(player, f"{ROYAL}{hand_id}", 1, peak=True)] if is_royal(final) else [noted]
