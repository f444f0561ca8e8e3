"""Commits a batch of table changes: read once, decide in Python, then one statement a kind of row."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from door.chips import BANK, Purse, Tally, Transfer, home_purse
from door.store import counters
from door.store._habits import Shelf, stored_hands, write_habits
from door.store._postgres_moves import store_moves
from door.store._side_by_side import Name, SideBySide, lock
from door.store.driver import Params, Transaction, fetch_in, to_text
from door.store.errors import Conflict, Overdraft
from door.store.ledger import HOUSE_PURSES, Book
from door.store.records import Change, TableRow, table_stream
from door.store.streams import append_all
from door.store.tallies import read_tallies, write_tallies


class Standing(NamedTuple):
    """As much of a table as the compare-and-swap needs."""

    version: int
    closed: bool
    number: int
    practice: bool


async def commit_changes(tx: Transaction, changes: list[Change]) -> Sequence[Exception | None]:
    made = await store_moves(tx, changes) if isinstance(tx, SideBySide) and _are_moves(changes) else set()
    if len(made) == len(changes):
        return [None] * len(changes)
    batch = Batch()
    await batch.read(tx, [change for change in changes if change.table.id not in made])
    outcomes: list[Exception | None] = []
    for change in changes:
        try:
            if change.table.id not in made:
                batch.admit(change)
            outcomes.append(None)
        except (Conflict, Overdraft) as refusal:
            outcomes.append(refusal)
    await batch.write(tx)
    return outcomes


async def commit_together(tx: Transaction, changes: Sequence[Change]) -> None:
    """All of them, or raise before anything is written."""
    batch = Batch()
    await batch.read(tx, list(changes))
    for change in changes:
        batch.admit(change)
    await batch.write(tx)


class Batch:
    def __init__(self) -> None:
        self._tables: dict[int, Standing] = {}
        self._numbers_taken: set[int] = set()
        self._committed: set[tuple[str, int, str]] = set()  # stream, seq and action id
        self._book = Book()
        self._entries: dict[int, dict[int, int]] = {}  # for each tournament that is voided
        self._admitted: list[Change] = []
        self._opening_stacks: list[Params] = []
        self._covers: dict[tuple[int, str], int] = {}  # the tallies that have bounds
        self._learned: dict[tuple[Shelf, int], int] = {}  # the hands in each player's habits

    async def read(self, tx: Transaction, changes: list[Change]) -> None:
        if not all(map(_keeps_to_its_table, changes)):
            await lock(tx, (name for change in changes for name in _rests_on(change)))
        # A table's row guards its stacks too.
        table_ids = {change.table.id for change in changes}
        table_ids.update(
            purse.table_id for c in changes for t in c.transfers for purse in (t.source, t.target)
        )
        for table_id, *standing in await fetch_in(
            tx,
            "SELECT id, version, closed, number, practice FROM tables WHERE id IN ({keys}) ORDER BY id"
            + tx.for_update,
            sorted(table_ids - {0}),
        ):
            self._tables[table_id] = Standing(*standing)
        taken = await fetch_in(
            tx,
            "SELECT number FROM tables WHERE NOT closed AND number IN ({keys})",
            (change.table.number for change in changes if change.table.version == 1),
        )
        self._numbers_taken = {number for (number,) in taken}
        stale = {
            (table_stream(table.id), table.version)
            for table in (change.table for change in changes)
            if table.id in self._tables and table.version <= self._tables[table.id].version
        }
        for post in stale:
            for (action_id,) in await tx.fetch(
                "SELECT action_id FROM posts WHERE stream = ? AND seq = ?", post
            ):
                self._committed.add((*post, action_id))
        if bounded := [tally for change in changes for tally in _bounded(change)]:
            self._covers = {(tally.owner, tally.name): 0 for tally in bounded}
            self._covers |= await read_tallies(
                tx, (t.owner for t in bounded), sorted({t.name for t in bounded})
            )
        self._learned = await stored_hands(tx, [row for change in changes for row in change.habits])
        for change in changes:
            if change.table.closed and change.table.number < 0 and change.voiding:
                self._entries[change.table.id] = await _paid_in(tx, change.table.id)
        await self._book.read(
            tx,
            {transfer.source for change in changes for transfer in change.transfers},
            {change.table.id for change in changes if change.opening or change.table.closed},
        )

    def admit(self, change: Change) -> None:
        """Take the change on top of those before it, or raise and take none of it."""
        table = change.table
        action = (table_stream(table.id), table.version, change.action_id)
        if action in self._committed:
            return
        before = self._tables.get(table.id) or Standing(0, False, table.number, table.practice)
        if before.closed:
            raise Conflict(f"table {table.number} is closed")
        if table.version != before.version + 1:
            raise Conflict(f"table {table.number} is at version {before.version}, not {table.version - 1}")
        if table.version == 1 and table.number in self._numbers_taken:
            raise Conflict(f"an open table has the number {table.number}")
        left = {}
        for tally in _bounded(change):
            value = left[tally.owner, tally.name] = self._covers[tally.owner, tally.name] + tally.value
            if (tally.covered and value < 0) or (tally.most is not None and value > tally.most):
                raise Conflict("another table has drawn on the same tally")
        if any(row.hands != self._learned[row.shelf, row.player] + 1 for row in change.habits):
            raise Conflict("another table has added to the same player's habits")
        self._book.post(change.transfers, change.at)
        self._covers |= left
        self._learned |= {(row.shelf, row.player): row.hands for row in change.habits}

        if opening := change.opening:
            stacks = self._book.stacks(table.id)
            self._opening_stacks += [(opening.hand_id, player, stacks[player]) for player in opening.players]
        if table.closed:
            self._return_stacks(table.id, before.practice, change.at)
            self._numbers_taken.discard(before.number)
        else:
            self._numbers_taken.add(before.number)
        self._tables[table.id] = Standing(table.version, table.closed, before.number, before.practice)
        self._committed.add(action)
        self._admitted.append(change)

    def _return_stacks(self, table_id: int, practice: bool, at: float) -> None:
        """Go by the ledger alone: a table may be closing because its state can't be trusted."""
        refunds = [
            Transfer(Purse(owner, table_id), home_purse(owner, practice=practice), chips, "table closed")
            for owner, chips in self._book.stacks(table_id).items()
        ]
        if (pool := self._book.stacks(table_id)[BANK.owner]) and (owed := self._entries.get(table_id)):
            purse, total, given, so_far = Purse(BANK.owner, table_id), sum(owed.values()), 0, 0
            refunds = []
            for owner, chips in owed.items():
                so_far += chips
                share = pool * so_far // total - given
                given += share
                refunds.append(Transfer(purse, Purse(owner), share, "table closed"))
        self._book.post(refunds, at)

    async def write(self, tx: Transaction) -> None:
        await self._write_tables(tx)
        await self._write_members(tx)
        await self._write_hands(tx)
        await self._book.write(tx)
        await write_habits(
            tx,
            [row for change in self._admitted for row in change.habits],
            [change.table.id for change in self._admitted if change.table.closed],
        )
        await tx.executemany(
            "INSERT INTO deeds (at, actor, text) VALUES (?, ?, ?)",
            [(change.at, *change.audit_line) for change in self._admitted if change.audit_line],
        )
        await write_tallies(tx, (tally for change in self._admitted for tally in change.tallies))
        if posts := [(stream, c.at, events) for c in self._admitted for stream, events in c.posts]:
            await append_all(tx, posts)

    async def _write_tables(self, tx: Transaction) -> None:
        latest = {change.table.id: change.table for change in self._admitted}
        # Opening and closing share a statement so that a number is freed before it is taken again.
        await tx.executemany(
            "INSERT INTO tables (id, number, kind, practice, version, due_at, closed, review, state, code)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET version = excluded.version,"
            " due_at = excluded.due_at, closed = excluded.closed, review = excluded.review,"
            " state = excluded.state, code = excluded.code",
            [
                _columns(c.table)
                for c in self._admitted
                if c.table.closed or c.recoded or c.table.version == 1
            ],
        )
        # A move sets only what it can change, which spares the index of open numbers.
        await tx.executemany(
            "UPDATE tables SET version = ?, due_at = ?, review = ?, state = ? WHERE id = ?",
            [
                (table.version, table.due_at, to_text(table.review), to_text(table.state), table.id)
                for table in latest.values()
                if table.version > 1 and not table.closed
            ],
        )
        posts = [
            (table_stream(c.table.id), c.table.version, c.at, c.action_id, to_text(c.events))
            for c in self._admitted
        ]
        await tx.executemany(
            "INSERT INTO posts (stream, seq, at, action_id, events) VALUES (?, ?, ?, ?, ?)", posts
        )
        tx.announce({stream: seq for stream, seq, *_ in posts})

    async def _write_members(self, tx: Transaction) -> None:
        members: dict[int, set[int]] = {}
        for change in self._admitted:
            if change.table.closed:
                members[change.table.id] = set()
            elif change.members is not None:
                members[change.table.id] = set(change.members)
        await tx.executemany("DELETE FROM members WHERE table_id = ?", [(table_id,) for table_id in members])
        await tx.executemany(
            "INSERT INTO members (table_id, player) VALUES (?, ?)",
            [(table_id, player) for table_id, players in members.items() for player in players],
        )

    async def _write_hands(self, tx: Transaction) -> None:
        changes = self._admitted
        opened = [
            (c.opening.hand_id, c.table.id, c.at, to_text(c.opening.setup)) for c in changes if c.opening
        ]
        if opened:
            await tx.executemany(
                "INSERT INTO hands (id, table_id, started_at, setup) VALUES (?, ?, ?, ?)", opened
            )
            await tx.executemany(
                "INSERT INTO hand_players (hand_id, player, opening_stack) VALUES (?, ?, ?)",
                self._opening_stacks,
            )
            await counters.count_hands(tx, len(opened))
        await tx.executemany(
            "INSERT INTO hand_log (hand_id, seq, at, move) VALUES (?, ?, ?, ?)",
            [(entry.hand_id, entry.seq, entry.at, to_text(entry.move)) for c in changes for entry in c.log],
        )
        # A hand ends once: its first verdict is evidence.
        await tx.executemany(
            "UPDATE hands SET status = ?, ended_at = ?, checksum = ?, review = ?, note = ?"
            " WHERE id = ? AND ended_at IS NULL",
            [
                (end.status, change.at, end.checksum, to_text(end.review), end.note, end.hand_id)
                for change in changes
                if (end := change.ending)
            ],
        )
        await tx.executemany(
            "UPDATE hands SET status = 'void', ended_at = ?, note = 'the table closed'"
            " WHERE table_id = ? AND status = 'playing'",
            [(change.at, change.table.id) for change in changes if change.table.closed or change.voiding],
        )


async def _paid_in(tx: Transaction, table_id: int) -> dict[int, int]:
    """By the owner of each purse, less its refunds. It reads the whole ledger, but only after damage."""
    rows = await tx.fetch(
        "SELECT source_owner, chips FROM transfers WHERE target_table = ? UNION ALL"
        " SELECT target_owner, -chips FROM transfers WHERE source_table = ? AND reason = 'refund'",
        (table_id, table_id),
    )
    paid: Counter[int] = Counter()
    for owner, chips in rows:
        paid[owner] += chips
    return dict(+paid)


def _keeps_to_its_table(change: Change) -> bool:
    shared = (
        change.transfers,
        change.tallies,
        change.habits,
        change.posts,
        change.audit_line,
        change.opening,
    )
    return change.table.version > 1 and not change.table.closed and not any(shared)


def _are_moves(changes: list[Change]) -> bool:
    """At different tables, and with nothing to store but a row, its events and its log."""
    return len({change.table.id for change in changes}) == len(changes) and all(
        _keeps_to_its_table(c) and c.members is None and not (c.ending or c.recoded or c.voiding)
        for c in changes
    )


def _rests_on(change: Change) -> Iterator[Name]:
    """What `admit` judges it by, besides its table's row. What it only adds to needs no lock yet."""
    if change.table.version == 1:
        yield "table", change.table.id
        yield "number", change.table.number
    for source, *_ in change.transfers:
        if not source.table_id and source not in HOUSE_PURSES:
            yield "wallet", source.owner
    for tally in _bounded(change):
        yield tally.name, tally.owner
    for row in change.habits:
        yield "habits", row.player


def _bounded(change: Change) -> list[Tally]:
    return [tally for tally in change.tallies if tally.covered or tally.most is not None]


def _columns(table: TableRow) -> Params:
    fixed = (table.id, table.number, table.kind, table.practice)
    return (
        *fixed,
        table.version,
        table.due_at,
        table.closed,
        to_text(table.review),
        to_text(table.state),
        table.code,
    )
