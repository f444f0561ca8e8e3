"""A history may count in fractions of a chip, and the engine counts whole ones."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple, Self

from door.errors import Refusal
from door.games.poker.phh.document import STAKES, History
from door.games.poker.phh.notation import Step

MOST_PLACES = 8
SPLIT_PLACES = 2  # a pot that was split into fractions is followed this far


class Unit(NamedTuple):
    """The engine's chip, as decimal places of the history's."""

    places: int

    @classmethod
    def of(cls, history: History, steps: Sequence[Step]) -> Self:
        stakes = [amount for key in STAKES for amount in history.amounts(key)]
        places = _places([*stakes, *(step.amount for step in steps)])
        if places > MOST_PLACES:
            raise Refusal(f"An amount has more than {MOST_PLACES} decimal places.")
        # Whole stakes can end in halves, where the source splits a pot exactly.
        split = _places(history.amounts("finishing_stacks"))
        return cls(max(places, SPLIT_PLACES) if split > places else places)

    def chips(self, amount: Decimal) -> int:
        return int(amount.scaleb(self.places))

    def amount(self, chips: int) -> Decimal:
        return Decimal(chips).scaleb(-self.places)

    def agrees(self, chips: int, amount: Decimal) -> bool:
        """Exactly, unless the amount is finer than a chip."""
        return abs(amount.scaleb(self.places) - chips) < 1


def _places(amounts: Iterable[Decimal]) -> int:
    known = (amount for amount in amounts if amount.is_finite())
    return max([0, *(-int(amount.normalize().as_tuple().exponent) for amount in known)])


def amounts_text(amounts: Iterable[Decimal]) -> str:
    return " ".join(f"{amount.normalize():f}" if amount.is_finite() else "inf" for amount in amounts)
