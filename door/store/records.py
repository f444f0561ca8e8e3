"""The values that cross the store's boundary. Game states, moves and events are opaque JSON here."""

from typing import Literal

from msgspec import Struct

from door.chips import Tally, Transfer
from door.store._habits import HabitRow

HandStatus = Literal["playing", "settled", "void"]


def table_stream(table_id: int) -> str:
    return f"table:{table_id}"


def table_of_stream(stream: str) -> int:
    """0 for any other kind of stream."""
    kind, _, table_id = stream.partition(":")
    return int(table_id) if kind == "table" and table_id.isdecimal() else 0


class TableRow(Struct, frozen=True, kw_only=True):
    id: int  # never reused
    number: int  # what callers type; unique among open tables
    kind: str  # which game machine runs it
    practice: bool
    version: int  # 1 when opened; also the seq of the table's latest events
    state: bytes
    review: bytes | None = None  # the audits gathered so far, while a hand is verifying
    due_at: float | None = None
    closed: bool = False
    code: str | None = None  # to be invited; a table that has one is private


class HandOpening(Struct, frozen=True):
    hand_id: int
    setup: bytes  # seed, rules and seats: all that a replay needs but stacks and moves
    players: tuple[int, ...]


class LogEntry(Struct, frozen=True):
    hand_id: int
    seq: int
    at: float
    move: bytes


class HandEnding(Struct, frozen=True):
    hand_id: int
    status: HandStatus
    checksum: str  # of the claim
    review: bytes | None  # what each node found
    note: str = ""  # why it was voided


class Change(Struct, frozen=True, kw_only=True):
    """One step of one table, committed whole or not at all."""

    action_id: str  # makes a retry harmless
    at: float
    table: TableRow  # the new row: commits only if the stored version is one less
    events: bytes  # stored at (table_stream(id), version)
    members: tuple[int, ...] | None = None  # the seated callers, when they changed
    transfers: tuple[Transfer, ...] = ()
    opening: HandOpening | None = None
    log: tuple[LogEntry, ...] = ()
    ending: HandEnding | None = None
    tallies: tuple[Tally, ...] = ()
    posts: tuple[tuple[str, bytes], ...] = ()  # events for other streams
    audit_line: tuple[str, str] | None = None  # who did it, and what, for the sysops' trail
    recoded: bool = False  # the row has a new invite code
    voiding: bool = False  # any hand in play is void, even if the table stays open
    habits: tuple[HabitRow, ...] = ()


class StoredHand(Struct, frozen=True, kw_only=True):
    id: int
    table_id: int
    table_number: int
    kind: str
    practice: bool
    status: HandStatus
    started_at: float
    ended_at: float | None
    setup: bytes
    opening_stacks: dict[int, int]  # by player, copied from the ledger as the hand began
    log: tuple[LogEntry, ...]
    checksum: str
    review: bytes | None
    note: str
    private: bool = False


class Post(Struct, frozen=True):
    stream: str
    seq: int
    at: float
    events: bytes


class Account(Struct, frozen=True, kw_only=True):
    id: int
    name: str
    password_hash: str
    sysop: bool
    created_at: float


class Holdings(Struct, frozen=True):
    wallet: int
    stacks: dict[int, int]  # real chips by table id


class Login(Struct, frozen=True, kw_only=True):
    """A caller who is online. A caller has at most one."""

    player: int
    name: str
    node_id: int
    node_name: str
    token: str  # tells this connection from one that replaced it
    transport: str
    address: str
    since: float
    guest: bool = False
