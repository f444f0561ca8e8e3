"""A video poker machine on the wire, and its trainer's advice."""

from typing import Literal

from msgspec import Struct

from door.protocol._tables import Message, View


class PayRow(Struct):
    name: str
    pays: list[int]  # in units, for a bet of one to five


class MachineHand(Struct, kw_only=True):
    hand: int
    units: int
    row: int | None  # of the pay table, from 0, that the cards make now
    held: list[int] | None  # places from 1; null until the draw
    won: int | None  # null until it is paid
    why_nothing: str  # for a finished hand that looks like a winner


class MachineFigures(Struct, kw_only=True):
    hands: int
    wins: int
    bet: int
    paid: int
    mistakes: float  # given up, on average, by holds worse than the best
    seconds: float


class MachineJackpot(Struct):
    row: int  # that wins it, at five units
    chips: int  # with the listed pay, as of this machine's last deal or draw


class MachineView(View, kw_only=True):
    """Between hands it has the last one. A watcher sees the same, with no `moves`."""

    game: Literal["video"] = "video"
    title: str
    wilds: str  # in words, as in "deuces wild"
    player: str
    mine: bool
    practice: bool
    pay_table: list[PayRow]
    unit_chips: int
    units: int  # that `deal` would bet
    funds: int | None  # practice credits, or the wallet as last seen; null for a watcher
    jackpot: MachineJackpot | None
    hand: MachineHand | None
    wild: list[str]  # of the `cards`
    figures: MachineFigures  # at this machine


class HoldValue(Struct, kw_only=True):
    places: list[int]
    value: float  # the average return, for each unit bet
    draws: int
    outcomes: list[int]  # how many of the draws end on each row of the pay table


class Advice(Message, tag="trainer"):
    train: bool  # whether a worse hold is refused once, with a warning
    figures: bool  # whether they are told on leaving
    hand: int | None  # null between hands
    holds: list[HoldValue]  # all 32, best first
