"""One action of a history, such as `p3 cbr 400` or `d dh p1 As??`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import NamedTuple

from door.cards.card import HIDDEN, JOKERS, Cards, card_text, parse_card
from door.errors import Refusal
from door.games.poker.phh.document import is_amount

# The verbs that start with an underscore are ours, and appear only under our own code.
PAY, UNQUALIFIED, REDEAL = "_pay", "_unqualified", "_redeal"
SECOND_BOARD = "_db2"

_JOKER_TEXTS = dict(zip(JOKERS, ("O1", "O2"), strict=True))
_JOKER_OF_TEXT = {text: card for card, text in _JOKER_TEXTS.items()}
_MOST_QUOTED = 60


class Step(NamedTuple):
    number: int  # from 1, counting comments and empty actions
    text: str
    verb: str
    seat: int = -1  # none for the board and for a redeal
    cards: Cards = ()
    amount: Decimal = Decimal()


@contextmanager
def blaming(number: int, text: str) -> Iterator[None]:
    """Name the action in any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"action {number}, {text[:_MOST_QUOTED]!r}: {refusal}") from None


def parse_steps(actions: Iterable[str], seats: int) -> list[Step]:
    steps = []
    for number, text in enumerate(actions, 1):
        if words := text.partition("#")[0].split():
            with blaming(number, text):
                steps.append(_parse(Step(number, text, ""), words, seats))
    return steps


def _parse(step: Step, words: list[str], seats: int) -> Step:
    match words:
        case ["d", "dh", player, cards]:
            return step._replace(verb="dh", seat=_seat(player, seats), cards=_cards(cards))
        case ["d", verb, cards] if verb in ("db", SECOND_BOARD):
            return step._replace(verb=verb, cards=_cards(cards))
        case ["d", verb] if verb == REDEAL:
            return step._replace(verb=verb)
        case [player, "sm"]:
            return step._replace(verb="muck", seat=_seat(player, seats))
        case [player, "sm", cards]:
            return step._replace(
                verb="show", seat=_seat(player, seats), cards=() if cards == "-" else _cards(cards)
            )
        case [player, "sd", cards]:
            return step._replace(verb="sd", seat=_seat(player, seats), cards=_cards(cards))
        case [player, "cbr", amount]:
            return step._replace(verb="cbr", seat=_seat(player, seats), amount=_amount(amount))
        case [player, verb] if verb in ("f", "cc", "pb", "sd", PAY, UNQUALIFIED):
            return step._replace(verb=verb, seat=_seat(player, seats))
    raise Refusal(
        "That is no PHH action. The dealer has d dh PLAYER CARDS and d db CARDS; "
        "a player has f, cc, cbr AMOUNT, pb, sd [CARDS] and sm [CARDS]."
    )


def _seat(word: str, seats: int) -> int:
    if not re.fullmatch("p[0-9]{1,3}", word) or not 1 <= int(word[1:]) <= seats:
        raise Refusal(f"There is no such player: they are p1 to p{seats}.")
    return int(word[1:]) - 1


def _amount(word: str) -> Decimal:
    digits = word.replace(",", "") if re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+(\.[0-9]*)?", word) else word
    if not re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", digits) or not is_amount(Decimal(digits)):
        raise Refusal("That is not an amount of chips.")
    return Decimal(digits)


def _cards(word: str) -> Cards:
    cards = []
    for text in re.findall("10.|..?", word):
        card = HIDDEN if len(text) == 2 and "?" in text else _JOKER_OF_TEXT.get(text, parse_card(text))
        if card is None:
            raise Refusal(f"{text!r} is not a card. A card is a rank and a suit, like As or Td, or ??.")
        cards.append(card)
    return tuple(cards)


def phh_cards(cards: Iterable[int]) -> str:
    return "".join(_JOKER_TEXTS.get(card) or card_text(card) for card in cards)
