"""The typed answers to `ask`."""

from typing import Literal

from msgspec import Struct

from door.protocol._casino import Casino, VideoHands
from door.protocol._decor import Decor
from door.protocol._lessons import Lessons
from door.protocol._tables import Message, PokerView
from door.protocol._video import Advice


class LobbyTable(Struct, kw_only=True):
    table: int
    game: str
    title: str
    stakes: str
    seated: int
    seats: int
    practice: bool
    bots: bool  # may sit


class LobbyTournament(Struct):
    name: str
    about: str
    line: str  # that enters it


class Headline(Struct):
    at: float
    text: str


class Lobby(Message, tag="lobby"):
    tables: list[LobbyTable]
    tournaments: list[LobbyTournament]
    online: int
    names: list[str]  # of the latest to arrive
    news: list[Headline]


class Game(Struct, kw_only=True):
    variant: str  # as START takes it
    title: str
    stakes: str
    buy_in: int
    practice: bool


class Games(Message, tag="games"):
    games: list[Game]
    rotations: list[str]  # as GAME takes them
    structures: list[str]  # of a tournament's blinds


class Leader(Struct):
    name: str
    net: int


class Figures(Message, tag="figures"):
    chips: int
    hands: int
    wins: int
    net: int
    month: str
    month_leaders: list[Leader]
    leaders: list[Leader]


class Invite(Message, tag="invite"):
    code: str
    link: str
    qr: list[str]  # its rows, with 1 for a dark module


class LedgerRow(Struct, kw_only=True):
    name: str
    bought: int
    cashed: int
    stack: int
    net: int


class Payment(Struct):
    payer: str
    payee: str
    chips: int


class Series(Struct):
    name: str
    stacks: list[int | None]  # as each hand was dealt, and then now; null where they weren't dealt in


class Ledger(Message, tag="ledger"):
    night: int
    rows: list[LedgerRow]
    payments: list[Payment]
    chart: list[Series]
    csv: str


class Standing(Struct, kw_only=True):
    name: str
    place: int  # 0 before the start
    stack: int
    prize: int
    table: int | None
    me: bool


class Standings(Message, tag="standings"):
    tournament: int
    name: str
    title: str  # of the game
    sit_and_go: bool
    private: bool
    host: str
    phase: Literal["open", "running", "over", "cancelled"]
    cost: int
    entrants: int
    most_entrants: int
    left: int
    entry_is_open: bool
    registered: bool
    starts_at: float | None
    level: int  # from 1
    level_ends_at: float | None  # null while paused, and where levels go by hands
    stakes: str
    next_stakes: str
    average_stack: int
    prizes: list[int]
    rows: list[Standing]  # the first hundred and the caller's own; none in a list of tournaments


class Tournaments(Message, tag="tournaments"):
    tournaments: list[Standings]


class PastHand(Struct, kw_only=True):
    hand: int
    game: str
    table: int
    net: int
    practice: bool  # or for any other chips that aren't the wallet's
    text: str


class History(Message, tag="history"):
    hands: list[PastHand]  # newest first


class Step(Struct):
    text: str
    view: PokerView | None  # null in a game that has no richer form
    moves: int = 0  # made so far, in poker


class Replay(Message, tag="replay"):
    hand: int
    steps: list[Step]


class ReviewedMove(Struct, kw_only=True):
    move: int  # It belongs to the replay's first step whose `moves` is at least this.
    chance: float  # from 0 to 1
    cost: int  # in chips, and 0 unless it was a mistake
    text: str


class Review(Message, tag="review"):
    hand: int
    decisions: list[ReviewedMove]
    costliest: int | None  # the `move` of the costliest mistake
    summary: str


class File(Message, tag="file"):
    name: str
    text: str


class SysopTable(Struct, kw_only=True):
    table: int
    title: str
    players: list[str]
    private: bool


class SysopCaller(Struct, kw_only=True):
    name: str
    transport: str
    address: str
    node: str
    since: float
    owner: str  # of a bot


class Setting(Struct, kw_only=True):
    key: str
    value: str
    about: str


class SysopNode(Struct, kw_only=True):
    name: str
    callers: int
    seen_at: float


class AuditLine(Struct):
    at: float
    by: str
    text: str


class Sysop(Message, tag="sysop"):
    tables: list[SysopTable]
    callers: list[SysopCaller]
    settings: list[Setting]
    nodes: list[SysopNode]
    audit: list[AuditLine]  # newest first


AnyAnswer = (
    Lobby
    | Games
    | Figures
    | Invite
    | Ledger
    | Standings
    | Tournaments
    | History
    | Replay
    | Review
    | File
    | Sysop
    | Lessons
    | Decor
    | Casino
    | VideoHands
    | Advice
)
