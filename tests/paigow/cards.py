from door.cards.card import parse_cards
from door.games.paigow.hands import Setting


def setting(text):
    """Like "As Ad 9c 5h 2d / Ks Qh"."""
    high, low = text.split("/")
    return Setting(parse_cards(high), parse_cards(low))
