"""A card is the int `rank * 4 + suit`. This module reads and writes cards as text."""

import re
from collections.abc import Iterable

from door.errors import Refusal

Cards = tuple[int, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
JOKERS = (52, 53)
HIDDEN = 54

_TEXTS = (*(rank + suit for rank in RANKS for suit in SUITS), "O", "O", "??")
_RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)
_RANK_OF_TEXT = {text: rank for rank, text in enumerate(RANKS.lower())} | {"10": RANKS.index("T")}
_SUIT_OF_TEXT = {text: suit for marks in (SUITS, "♣♦♥♠") for suit, text in enumerate(marks)}
_CARD_OF_TEXT = {"o": JOKERS[0], "joker": JOKERS[0]} | {
    text: rank * 4 + suit
    for rank_text, rank in (*_RANK_OF_TEXT.items(), ("1", RANKS.index("T")))
    for suit_text, suit in _SUIT_OF_TEXT.items()
    for text in (rank_text + suit_text, suit_text + rank_text)
}
_MAX_QUOTED_CHARS = 20


def rank_of(card: int) -> int:
    """0 for a two up to 12 for an ace. Jokers and hidden cards give 13."""
    return card >> 2


def suit_of(card: int) -> int:
    """An index into SUITS. It means nothing for jokers and hidden cards."""
    return card & 3


def is_joker(card: int) -> bool:
    return card in JOKERS


def card_text(card: int) -> str:
    return _TEXTS[card]


def cards_text(cards: Iterable[int], sep: str = " ") -> str:
    return sep.join([_TEXTS[card] for card in cards])


def rank_name(rank: int, plural: bool = False) -> str:
    name = _RANK_NAMES[rank]
    if not plural:
        return name
    return "sixes" if name == "six" else name + "s"


def parse_card(text: str) -> int | None:
    """Read `As`, `Td`, `10d`, `1d`, `SA`, `A♠` or `O`, in any case. `??` is output only."""
    return _CARD_OF_TEXT.get(text.strip().lower())


def parse_cards(text: str) -> Cards:
    """Read cards that are separated by spaces or commas, or run together. Repeats are kept."""
    cards: list[int] = []
    spare_jokers = list(JOKERS)
    for word in _words(text):
        found, rest = _leading_cards(word)
        if rest:
            place = f" in {_quoted(word)}" if found else ""
            raise Refusal(
                f"{_quoted(rest)}{place} is not a card. "
                "Type a rank (2-9, T, J, Q, K, A) and a suit (c, d, h, s), like As or 10d, or O for a joker."
            )
        for card in found:
            if is_joker(card) and not spare_jokers:
                raise Refusal("That is too many jokers. A deck has two at most.")
            cards.append(spare_jokers.pop(0) if is_joker(card) else card)
    return tuple(cards)


def parse_wilds(text: str) -> frozenset[int]:
    """Read whole ranks (`2`, `10`, `twos`) and single cards (`Js`)."""
    ranks = _RANK_OF_TEXT | {"deuce": 0, "deuces": 0}
    ranks |= {rank_name(rank, plural): rank for rank in range(len(RANKS)) for plural in (False, True)}
    wilds: set[int] = set()
    for word in _words(text):
        if (rank := ranks.get(word.lower())) is not None:
            wilds.update(_cards_of_rank(rank))
        elif word.lower() != "and":
            found, rest = _leading_cards(word)
            if rest:
                raise Refusal(
                    f"{_quoted(word)} is not a rank or a card. "
                    "Name ranks (2-9, T, J, Q, K, A) or single cards, like 2 Js Jh."
                )
            if any(map(is_joker, found)):
                raise Refusal("Jokers are always wild. Name only ranks or single cards, like 2 Js Jh.")
            wilds.update(found)
    return frozenset(wilds)


def wilds_text(wilds: frozenset[int]) -> str:
    """Whole ranks in words, then single cards: "twos and Js Jh". No cards give "nothing"."""
    whole = [rank for rank in range(len(RANKS)) if wilds.issuperset(_cards_of_rank(rank))]
    parts = [rank_name(rank, plural=True) for rank in whole]
    if singles := [card for card in wilds if rank_of(card) not in whole]:
        parts.append(cards_text(sorted(singles, reverse=True)))
    if len(parts) > 1:
        return f"{', '.join(parts[:-1])} and {parts[-1]}"
    return parts[0] if parts else "nothing"


def _cards_of_rank(rank: int) -> range:
    return range(rank * 4, rank * 4 + 4)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text)


def _leading_cards(word: str) -> tuple[list[int], str]:
    """The cards at the start of a word, and what is left of it."""
    cards = []
    start = 0
    while start < len(word):
        for length in (5, 3, 2, 1):  # Longest first, or S10 would be read as S1.
            if (card := parse_card(word[start : start + length])) is not None:
                cards.append(card)
                start += length
                break
        else:
            break
    return cards, word[start:]


def _quoted(text: str) -> str:
    return repr(text if len(text) <= _MAX_QUOTED_CHARS else text[:_MAX_QUOTED_CHARS] + "...")
