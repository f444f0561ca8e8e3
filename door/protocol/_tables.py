"""A table on the wire. A card is as in `Ks` or `Td`; `??` is face down, and `O` a joker."""

from typing import Literal

from msgspec import Struct


class Message(Struct, kw_only=True, gc=False, tag_field="type"):
    pass


class Preset(Struct):
    label: str
    amount: int


class Move(Struct, omit_defaults=True):
    """`line` can be sent back as it stands.

    With `min` and `max` it takes an amount. With `min_cards` and `max_cards` it takes the places of that many
    of the caller's `cards`, from 1.
    """

    line: str
    chips: int | None = None
    min: int | None = None
    max: int | None = None
    presets: list[Preset] = []
    min_cards: int | None = None
    max_cards: int | None = None


class Offer(Struct, omit_defaults=True):
    """A command that is worth a button, though it isn't a move on turn."""

    line: str
    label: str
    kind: Literal["advance", "table"]  # a move chosen in advance, or anything else
    chosen: bool = False


class Seat(Struct, kw_only=True, gc=False, omit_defaults=True):
    place: int  # clockwise from 0, below the view's `places`
    name: str
    stack: int
    ai: bool = False
    bot: bool = False  # a person's program
    me: bool = False
    bet: int = 0  # in this round
    cards: list[str] = []  # none if they weren't dealt in
    up: list[str] = []  # those of `cards` that everyone sees, as in stud
    hand_name: str = ""
    last_move: str = ""
    status: Literal["", "folded", "all-in", "sitting out", "waiting", "away"] = ""
    button: bool = False
    on_turn: bool = False
    won: int = 0


class Clock(Struct):
    """Times are the server's, in seconds since 1970. `hello` and a ping's reply give its `now`."""

    ends_at: float
    seconds: float  # in all
    kind: Literal["turn", "bank", "deal"]


class Terms(Struct, kw_only=True):
    variant: str  # as START takes it
    title: str
    stakes: str
    small_blind: int
    big_blind: int
    ante: int
    buy_in: int
    wait: int
    delay: int
    timebank: int
    bots: bool  # may sit
    board_cards: int  # by the end of a hand
    arms: list[list[int]]  # if there are any, a hand uses one of these groups of board cards, from 1


class Private(Struct, kw_only=True):
    host: str
    code: str  # only for the host
    locked: bool
    paused: bool
    asking: list[str]  # for the host's word


class Level(Struct, kw_only=True):
    tournament: int
    level: int  # from 1
    ends_at: float | None
    left: int


class View(Message, tag="view"):
    """All that this caller may know of a table."""

    table: int
    turn: int
    cards: list[str]
    moves: list[Move]


class PokerView(View, kw_only=True):
    """Between hands it has the last one, with `over` set."""

    game: Literal["poker"] = "poker"
    offers: list[Offer]
    terms: Terms
    chips: str  # what they are called: chips, or practice, home or tournament chips
    seated: bool
    dealer: str  # who may change the terms; empty if nobody may
    places: int
    seats: list[Seat]
    hand: int | None
    over: bool
    status: str  # in a few words, as in "Waiting for bob"
    board: list[str]
    second_board: list[str]
    rabbit: list[str]
    pot: int  # with this round's bets
    pots: list[int]  # the main pot and the side pots, if there are any of those
    wild: list[str]  # of the cards in this view
    winning: list[str]
    chances: dict[str, int]  # in percent, by name, in a runout
    clock: Clock | None
    private: Private | None
    level: Level | None


class TextView(View):
    """A table of a game that has no richer form."""

    game: str
    title: str
    text: str
