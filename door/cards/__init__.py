"""Cards, decks and hand ranking. Knows no game."""
