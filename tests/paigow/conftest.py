import pytest

from door.cards.card import parse_cards
from tests.screens.conftest import dial  # noqa: F401

DEALER = "Ks Kd 9c 7h 5d 4c 2s"  # kings behind, and 9-7 in front


@pytest.fixture
def stack(monkeypatch):
    """Fixes the next round: packets by seat, the dealer's, and the two deciding cards."""
    waiting, decks = [], {}

    def stacked(cards, seed, label):
        if seed not in decks:
            packets, dealer, deciders = waiting.pop(0) if waiting else ((), DEALER, "")
            fixed = dict(enumerate(map(parse_cards, packets))) | {
                6: parse_cards(dealer),
                7: parse_cards(deciders),
            }
            rest = [card for card in cards if all(card not in packet for packet in fixed.values())]
            decks[seed] = [
                card
                for place in range(8)
                for card in fixed.get(place) or [rest.pop() for _ in range(7 if place < 7 else 2)]
            ]
        return tuple(decks[seed])

    monkeypatch.setattr("door.games.paigow.round.shuffled", stacked)
    return lambda *packets, dealer=DEALER, deciders="": waiting.append((packets, dealer, deciders))
