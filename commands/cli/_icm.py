"""`pokerdoor icm`."""

from itertools import pairwise
from typing import Annotated

import typer
from msgspec import inspect

from door.errors import Refusal
from door.games.tournament._icm import MOST_EXACT, equities
from door.settings.scalars import allowed, read_scalar, shown

app = typer.Typer()

_STACK = inspect.IntType(ge=1, le=10**12)
_PRIZE = inspect.FloatType(ge=0, le=10**12)


# Unknown options are let through, so that -500 is refused as a stack.
@app.command(context_settings={"ignore_unknown_options": True})
def icm(
    stacks: Annotated[
        list[str], typer.Argument(metavar="STACKS", help=f"The chips of each of 2 to {MOST_EXACT} players.")
    ],
    payouts: Annotated[
        str, typer.Option(metavar="PRIZES", help="Percents or amounts, best first, like 50,30,20.")
    ],
) -> None:
    """Say what each tournament stack is worth, by the independent chip model."""
    chips = [_stack(text) for text in stacks]
    prizes = [_prize(text) for text in payouts.replace(",", " ").split()]
    if len(chips) < 2:
        raise Refusal(f"Give 2 to {MOST_EXACT} stacks with spaces between them, like 5000 3000 2000.")
    if not any(prizes):
        raise Refusal("--payouts has no prize. List them best first, like 50,30,20.")
    for place, (above, prize) in enumerate(pairwise(prizes), 2):
        if prize > above:
            raise Refusal(f"Place {place} would win more than place {place - 1}. List the prizes best first.")
    print(*(f"{value:.2f}" for value in equities(chips, prizes)))


def _stack(text: str) -> int:
    chips = read_scalar(text.removesuffix(","), _STACK)
    if not isinstance(chips, int):
        raise Refusal(f"{shown(text)} is not a stack: expected {allowed(_STACK)}.")
    return chips


def _prize(text: str) -> float:
    if text.startswith("0") and text[1:2].isdigit():
        raise Refusal("In --payouts a comma separates prizes, so write a thousand as 1000.")
    prize = read_scalar(text.removesuffix("%"), _PRIZE)
    if not isinstance(prize, float):
        raise Refusal(f"{shown(text)} is not a prize: expected {allowed(_PRIZE)}. List them like 50,30,20.")
    return prize
