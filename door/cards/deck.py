"""Decks, and a shuffle that a seed fixes for good: stored hands are replayed from their seeds."""

from collections.abc import Iterable
from hashlib import blake2b
from math import factorial

from door.cards.card import JOKERS, Cards

_DIGEST_RANGE = 1 << 512


def fresh_deck(jokers: int = 0) -> Cards:
    if not 0 <= jokers <= len(JOKERS):
        raise ValueError(f"a deck has 0, 1 or 2 jokers, not {jokers}")
    return (*range(52), *JOKERS[:jokers])


def shuffled(cards: Iterable[int], seed: bytes, label: str) -> Cards:
    """Fisher-Yates, keyed by a seed of up to 64 bytes. Each label gives an independent order."""
    deck = list(cards)
    # The mixed-radix digits of a uniform number below n! are uniform and independent.
    number = _uniform_below(factorial(len(deck)), seed, label)
    for last in range(len(deck) - 1, 0, -1):
        number, pick = divmod(number, last + 1)
        deck[last], deck[pick] = deck[pick], deck[last]
    return tuple(deck)


def _uniform_below(bound: int, seed: bytes, label: str) -> int:
    if bound > _DIGEST_RANGE:
        raise ValueError("too many cards to shuffle with one digest")
    attempt = 0
    while True:
        digest = blake2b(f"{attempt}:{label}".encode(), key=seed).digest()
        block, number = divmod(int.from_bytes(digest, "big"), bound)
        # The last block is incomplete, and would favour small numbers.
        if (block + 1) * bound <= _DIGEST_RANGE:
            return number
        attempt += 1
