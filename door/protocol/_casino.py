"""The casino's games, and a player's record at them, on the wire."""

from msgspec import Struct

from door.protocol._tables import Message


class HallMachine(Struct, kw_only=True):
    name: str
    wild: str  # as in "deuces wild", or empty
    sample: list[str]  # cards for its sign
    wild_cards: list[str]  # of those
    top_line: str
    top_pay: int  # in units, for five
    percent: float | None  # the return of best play at five units; null while it is being worked out
    jackpot: int | None  # in chips, with the top line's own pay
    for_chips: list[str]  # the commands that sit down at it, in order; none if it is for practice only
    for_practice: list[str]


class HallTable(Struct, kw_only=True):
    table: int
    title: str
    about: str
    min_bet: int
    max_bet: int | None
    seats: int
    players: list[str]


class VideoFigures(Struct, kw_only=True):
    """Of the hands played for chips."""

    hands: int
    wins: int
    bet: int
    paid: int
    mistakes: float
    seconds: float


class HallRoyal(Struct, kw_only=True):
    hand: int
    at: float
    machine: str
    cards: list[str]
    pay: int
    jackpot: bool
    practice: bool


class Casino(Message, tag="casino", kw_only=True):
    chips: int
    unit_chips: int
    machines: list[HallMachine]
    tables: list[HallTable]
    figures: VideoFigures
    royals: list[HallRoyal]  # newest first
    royals_whole: bool  # or else asking again searches older hands


class VideoHand(Struct, kw_only=True):
    hand: int
    at: float
    player: str
    machine: str
    practice: bool
    dealt: list[str]
    held: list[int]  # places, from 1
    final: list[str]
    wild: list[str]
    dealt_line: str
    line: str
    why_nothing: str
    wager: int
    pay: int
    jackpot: bool
    by_house: bool


class VideoHands(Message, tag="video_hands"):
    hand: int  # the one asked for, or else the caller's last
    numbers: list[int]  # that one and the caller's latest, oldest first; another player's hand is alone
    hands: list[VideoHand]  # that one and its neighbours
