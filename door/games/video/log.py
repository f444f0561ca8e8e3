"""LOG files: CFSPoker's record of video poker hands, one to a line."""

import re
from typing import NamedTuple

from door.cards.card import JOKERS, Cards, card_text, is_joker, rank_of, suit_of
from door.errors import Refusal
from door.games.video.paytable import PayLine, PayTable
from door.text import clean

JOKER_NUMBER = 53
NUMBERS = 15

_NUMBER = re.compile(r"\s*([+-]?)([0-9]{1,9})(?![^\s+-])")
_LOG_LINE = re.compile(r"^[ \t]*(?:[+-][0-9]{1,2}[ \t]*){5}", re.MULTILINE)


class LoggedHand(NamedTuple):
    dealt: Cards
    spare: Cards  # the card that would replace each dealt one
    final: Cards
    wilds: frozenset[int]
    win: str  # the pay line's name, or ""

    @property
    def held(self) -> Cards:
        return tuple(card for card in self.final if card in self.dealt)

    @property
    def drawn(self) -> Cards:
        return tuple(card for card in self.final if card not in self.dealt)


def log_line(table: PayTable, dealt: Cards, spare: Cards, final: Cards, line: PayLine | None) -> str:
    words = [f"{'-' if table.is_wild(card) else '+'}{_number(card):02}" for card in (*dealt, *spare, *final)]
    return " ".join([*words, clean(line.name)] if line else words)


def is_log(text: str) -> bool:
    return bool(_LOG_LINE.search(text))


def read_line(text: str) -> LoggedHand:
    cards: list[int] = []
    wilds = set()
    text, at = clean(text), 0
    while len(cards) < NUMBERS and (found := _NUMBER.match(text, at)):
        # Without its sign, the 3 of "3 of a Kind" could pass for a missing card.
        if not found[1] and len(found[2]) == 1:
            break
        cards.append(_card(int(found[2])))
        if found[1] == "-":
            wilds.add(cards[-1])
        at = found.end()
    win = text[at:].strip()
    if len(cards) < NUMBERS:
        then = f" before {win[:20]!r}" if win else ""
        raise Refusal(f"A hand is {NUMBERS} card numbers like +07, and this has {len(cards)}{then}.")
    if re.match(r"[+-][0-9]", win):
        raise Refusal(f"A hand is {NUMBERS} card numbers, and this has more.")
    hand = LoggedHand(tuple(cards[:5]), tuple(cards[5:10]), tuple(cards[10:]), frozenset(wilds), win)
    _check(hand)
    return hand


def _check(hand: LoggedHand) -> None:
    seen = list(hand.dealt)
    for position, (dealt, spare, final) in enumerate(zip(hand.dealt, hand.spare, hand.final, strict=True), 1):
        if final not in (dealt, spare):
            raise Refusal(
                f"Final card {position} is {card_text(final)}, which is neither the dealt "
                f"{card_text(dealt)} nor its replacement, {card_text(spare)}."
            )
        if final != dealt:
            seen.append(final)
    for card in seen:
        if seen.count(card) > 1:
            raise Refusal(f"{card_text(card)} is there twice. A deck has one of each card.")


def _number(card: int) -> int:
    return JOKER_NUMBER if is_joker(card) else suit_of(card) * 13 + rank_of(card) + 1


def _card(number: int) -> int:
    if not 1 <= number <= JOKER_NUMBER:
        raise Refusal(f"{number} is not a card. They run from 1 to 52, and {JOKER_NUMBER} is the joker.")
    suit, rank = divmod(number - 1, 13)
    return JOKERS[0] if number == JOKER_NUMBER else rank * 4 + suit
