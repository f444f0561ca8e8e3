"""Ordered posts for each table, channel and inbox, and hints that other nodes have added some."""

import asyncio
import logging
import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import partial

from door.store._shared_reads import SharedReads
from door.store._side_by_side import lock
from door.store.driver import Driver, Params, Reader, Row, Transaction, fetch_in, is_remote, to_json, to_text
from door.store.records import Post, table_stream
from door.store.writer import Writer

log = logging.getLogger(__name__)

RETRY_S = 0.2
KEPT_POSTS = 50
PRUNED_AT_ONCE = 500
TABLE_STREAM = re.compile(r"table:([1-9][0-9]{0,17})")


class Streams:
    def __init__(self, db: Driver, writer: Writer) -> None:
        self._db = db
        self._writer = writer
        self._reads = SharedReads(self._read_all) if is_remote(db) else None
        self._watchers: list[Callable[[str, int], None]] = []
        self._poll: asyncio.Task[None] | None = None
        self._closed = False

    async def append(self, stream: str, at: float, events: bytes) -> int:
        """Add a post and return its seq, counted from 1."""
        if TABLE_STREAM.fullmatch(stream):
            raise ValueError(f"only a table change can post to {stream}")
        seq: int = await self._writer.submit(_append_alone, (stream, at, events), tables_only=True)
        return seq

    async def read(self, stream: str, after: int) -> list[Post]:
        if self._reads:
            return list(await self._reads.get((stream, after)) or ())
        rows = await self._db.fetch(
            "SELECT seq, at, events FROM posts WHERE stream = ? AND seq > ? ORDER BY seq", (stream, after)
        )
        return _posts(stream, rows)

    async def _read_all(self, places: list[tuple[str, int]]) -> dict[tuple[str, int], list[Post]]:
        # The SELECTs hide the arrays' lengths, which would have the server plan it afresh each time.
        rows = await self._db.fetch(
            "SELECT w.stream, w.after, p.*"
            " FROM unnest((SELECT ?::text[]), (SELECT ?::bigint[])) w (stream, after), LATERAL"
            " (SELECT seq, at, events FROM posts WHERE stream = w.stream AND seq > w.after ORDER BY seq) p"
            " ORDER BY p.seq",
            list(zip(*places, strict=True)),
        )
        found: dict[tuple[str, int], list[Post]] = {}
        for stream, after, seq, at, events in rows:
            found.setdefault((stream, after), []).append(Post(stream, seq, at, to_json(events)))
        return found

    async def tail(self, stream: str, count: int) -> list[Post]:
        """The last posts, oldest first."""
        rows = await self._db.fetch(
            "SELECT seq, at, events FROM posts WHERE stream = ? ORDER BY seq DESC LIMIT ?",
            (stream, max(count, 0)),
        )
        return _posts(stream, reversed(rows))

    async def heads(self, streams: Iterable[str]) -> dict[str, int]:
        """Each stream's latest seq, 0 where there is none."""
        return await _heads(self._db, streams)

    async def prune(self, before: float) -> None:
        """Drop older posts, except nights' ledgers and the last few of each stream that isn't a table's."""
        start = -math.inf
        while True:
            # The search passes over every kept post, so it stays off the writer and the shared reader.
            async with self._db.snapshot() as db:
                rows = await db.fetch(
                    "SELECT p.stream, p.seq, p.at FROM posts p LEFT JOIN streams s ON s.name = p.stream"
                    " WHERE p.at >= ? AND p.at < ? "
                    " AND (s.head IS NULL OR p.seq <= s.head - ? OR p.stream LIKE 'talk:%')"
                    " AND p.stream NOT LIKE 'nights:%'"
                    " ORDER BY p.at LIMIT ?",
                    (start, before, KEPT_POSTS, PRUNED_AT_ONCE),
                )
            if rows:
                await self._writer.run(partial(_delete, keys=[row[:2] for row in rows]))
            if len(rows) < PRUNED_AT_ONCE:
                return
            start = rows[-1][2]

    def watch(self, callback: Callable[[str, int], None]) -> None:
        """Call back with a stream and its head when another node posts. A hint: some may be missed."""
        self._watchers.append(callback)
        if self._poll is None and not self._closed:
            self._poll = asyncio.create_task(self._listen(), name="store watcher")

    def follow(self, stream: str, followed: Collection[str]) -> None:
        """Say that a stream has joined those `followed`, which the caller keeps up to date.

        From then on, there may be no hints of other tables.
        """
        if follow := getattr(self._db, "follow", None):  # Where nodes poll, a hint costs nothing.
            follow(stream, followed)

    async def close(self) -> None:
        self._closed = True
        if self._poll:
            self._poll.cancel()
            await asyncio.wait([self._poll])

    async def _listen(self) -> None:
        failing = False
        while True:
            try:
                heads = await self._db.announcements()
            except Exception as error:
                if not failing:
                    log.warning("Can't hear other nodes: %s", error)
                failing = True
                await asyncio.sleep(RETRY_S)
                continue
            failing = False
            for stream, seq in heads.items():
                for callback in self._watchers:
                    try:
                        callback(stream, seq)
                    except Exception:
                        log.exception("A watcher of %s failed", stream)


def _posts(stream: str, rows: Iterable[Row]) -> list[Post]:
    return [Post(stream, seq, at, to_json(events)) for seq, at, events in rows]


async def _heads(db: Reader, streams: Iterable[str]) -> dict[str, int]:
    heads = dict.fromkeys(streams, 0)
    table_ids, names = [], []
    for stream in heads:
        if match := TABLE_STREAM.fullmatch(stream):
            table_ids.append(int(match[1]))
        else:
            names.append(stream)
    for name, head in await fetch_in(db, "SELECT name, head FROM streams WHERE name IN ({keys})", names):
        heads[name] = head
    for table_id, head in await fetch_in(
        db, "SELECT id, version FROM tables WHERE id IN ({keys})", table_ids
    ):
        heads[table_stream(table_id)] = head
    return heads


async def _append_alone(tx: Transaction, posts: list[tuple[str, float, bytes]]) -> list[int]:
    await lock(tx)
    return await append_all(tx, posts)


async def append_all(tx: Transaction, posts: list[tuple[str, float, bytes]]) -> list[int]:
    counts = Counter(stream for stream, _, _ in posts)
    # Moving a head first locks it, so that a stream's posts commit in order.
    await tx.executemany(
        "INSERT INTO streams (name, head) VALUES (?, ?)"
        " ON CONFLICT (name) DO UPDATE SET head = streams.head + excluded.head",
        sorted(counts.items()),
    )
    heads = {stream: head - counts[stream] for stream, head in (await _heads(tx, counts)).items()}
    rows = []
    for stream, at, events in posts:
        heads[stream] += 1
        rows.append((stream, heads[stream], at, to_text(events)))
    await tx.executemany("INSERT INTO posts (stream, seq, at, events) VALUES (?, ?, ?, ?)", rows)
    tx.announce(heads)
    return [seq for _, seq, _, _ in rows]


async def _delete(tx: Transaction, keys: list[Params]) -> None:
    await tx.executemany("DELETE FROM posts WHERE stream = ? AND seq = ?", keys)
