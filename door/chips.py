"""The ledger's vocabulary: where chips can be, and how they move."""

from typing import NamedTuple


class Purse(NamedTuple):
    """A ledger account. Callers are owners above zero; AI seats and the house are the rest."""

    owner: int
    table_id: int = 0  # 0 is the owner's wallet


# Only these three may go below zero: their debt is the chips in circulation.
BANK = Purse(0)
AI_FUND = Purse(-1)
PRACTICE_BANK = Purse(-2)


class Transfer(NamedTuple):
    source: Purse
    target: Purse
    chips: int
    reason: str
    hand_id: int | None = None  # set on the transfers that settle a hand


class Tally(NamedTuple):
    """Adds to a running figure or, with `peak`, keeps the highest value seen."""

    owner: int
    name: str
    value: int
    peak: bool = False
    covered: bool = False  # a conflict if it would take the figure below zero
    most: int | None = None  # a conflict if it would raise the figure above this


def home_purse(owner: int, *, practice: bool) -> Purse:
    """Where a seat's chips come from, and go back to."""
    if practice:
        return PRACTICE_BANK
    return AI_FUND if owner < 0 else Purse(owner)


def day_number(now: float) -> int:
    """Daily allowances start again at midnight UTC."""
    return int(now // 86_400)


AI_WINNINGS = "from_ai:"


def ai_winnings_tally(now: float) -> str:
    """The tally of what a caller has won from AI seats today."""
    return f"{AI_WINNINGS}{day_number(now)}"


TAKINGS = "taken:"


def takings_tally(now: float, opponent: int | str = "") -> str:
    """The tally of what a caller has won from one opponent today. Without one, what today's start with."""
    return f"{TAKINGS}{day_number(now)}:{opponent}"
