"""`pokerdoor rank`."""

from enum import StrEnum
from typing import Annotated

import typer

from door.cards.card import card_text, parse_cards, parse_wilds
from door.cards.naming import hand_name
from door.cards.ranking import ranker
from door.errors import Refusal
from door.words import capital

app = typer.Typer()

MOST_CARDS = 12


class Aces(StrEnum):
    HIGH = "high"
    LOW = "low"


@app.command()
def rank(
    cards: Annotated[list[str], typer.Argument(metavar="CARDS", help="Like As Td 10c SK, or O for a joker.")],
    wild: Annotated[
        list[str] | None,
        typer.Option(metavar="CARDS", help='Wild ranks or single cards, like 2 or "2 Js Jh".'),
    ] = None,
    aces: Annotated[Aces, typer.Option(case_sensitive=False, help="Where an ace ranks.")] = Aces.HIGH,
) -> None:
    """Name the best hand among some cards."""
    held = parse_cards(" ".join(cards))
    for card in held:
        if held.count(card) > 1:
            raise Refusal(f"{card_text(card)} is there twice. A deck has one of each card.")
    if not 1 <= len(held) <= MOST_CARDS:
        raise Refusal(f"That is {len(held)} cards. Give 1 to {MOST_CARDS}.")
    value = ranker("high", parse_wilds(" ".join(wild or ())), aces is Aces.LOW)(held)
    print(capital(hand_name(value)))
