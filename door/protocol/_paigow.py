"""A pai gow table on the wire."""

from typing import Literal

from msgspec import Struct

from door.protocol._tables import Clock, Offer, View

_Bet = Literal["main", "fortune", "push_ace", "envy"]
_Verdict = Literal["win", "lose", "tie"]  # a tie goes to the dealer


class PaiGowHands(Struct):
    cards: list[str]  # as they were dealt
    high: list[str]
    low: list[str]
    high_name: str
    low_name: str


class PaiGowWay(Struct, kw_only=True):
    """One way to set the caller's `cards`."""

    line: str
    low: list[str]
    high_name: str
    low_name: str
    foul: str  # why it would be refused; empty if it wouldn't
    house: bool


class PaiGowSpot(Struct, kw_only=True):
    """A bet that the table offers. `line` takes an amount, which replaces the last."""

    bet: _Bet
    label: str
    line: str
    take_back: str
    min: int
    max: int
    chips: int  # the caller's


class PaiGowPayout(Struct):
    bet: _Bet
    label: str
    stake: int
    net: int
    reason: str


class PaiGowResult(Struct):
    high: _Verdict
    low: _Verdict
    payouts: list[PaiGowPayout]
    net: int


class PaiGowSeat(Struct, kw_only=True):
    name: str
    me: bool
    status: Literal["betting", "ready", "setting", "set", "sitting out"]
    staked: int  # on all their bets
    hands: PaiGowHands | None  # the caller's once set, and everybody's once paid
    result: PaiGowResult | None


class PaiGowPayLine(Struct):
    name: str
    odds: int  # to 1
    envy: int = 0


class PaiGowPayTable(Struct):
    title: str
    note: str
    lines: list[PaiGowPayLine]


class PaiGowTerms(Struct, kw_only=True):
    variant: str
    limits: str
    motto: str
    rules: list[str]
    pay_tables: list[PaiGowPayTable]


class PaiGowView(View, kw_only=True):
    """Between rounds it has the last one's hands and results."""

    game: Literal["paigow"] = "paigow"
    title: str
    terms: PaiGowTerms
    offers: list[Offer]
    wallet: int | None  # a watcher has none
    places: int
    seats: list[PaiGowSeat]
    spots: list[PaiGowSpot]  # in the order to bet them: the main bet comes last, as it calls for the deal
    hand: int | None  # in play
    ways: list[PaiGowWay]  # all 21, while the caller has cards to set
    dealer: PaiGowHands | None  # before the showdown, only in Face Up
    status: str
    clock: Clock | None
