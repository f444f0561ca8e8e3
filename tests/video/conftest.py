import pytest

from door.cards.card import parse_cards
from door.cards.deck import shuffled
from tests.screens.conftest import dial  # noqa: F401


@pytest.fixture
def stack(monkeypatch):
    """Fixes the next hand: five cards dealt, then the five behind them. Replays see the same."""
    waiting, decks = [], {}

    def stacked(cards, seed, label):
        if seed not in decks and waiting:
            decks[seed] = waiting.pop(0)
        top = decks.setdefault(seed, ())
        return (*top, *(card for card in shuffled(cards, seed, label) if card not in top))

    monkeypatch.setattr("door.games.video.hand.shuffled", stacked)
    return lambda cards: waiting.append(parse_cards(cards))
