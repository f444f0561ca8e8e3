"""The PokerStars side of `export`."""

from collections import Counter

from commands._stored_hands import played_again
from door.games.poker._pokerstars import history_text, why_unfit
from door.store.records import StoredHand


def export(stored: StoredHand, viewer: int | None, skipped: Counter[str], *, all_cards: bool) -> list[str]:
    """The hand's text, or none, with the reason counted in `skipped`."""
    hand, events = played_again(stored)
    if reason := why_unfit(hand, events):
        skipped[reason] += 1
        return []
    open_to = {seat.player.id for seat in hand.seats if all_cards or seat.player.id == viewer}
    return [history_text(hand, events, stored.table_number, stored.started_at, open_to)]
