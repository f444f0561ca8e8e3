"""Most changes are a move and nothing else. On PostgreSQL one statement checks and stores them all."""

from collections.abc import Sequence

from door.store.driver import Transaction, to_text
from door.store.records import Change, table_stream


def _arrays(kinds: str) -> str:
    # The SELECTs hide the arrays' lengths, which would have the server plan it afresh each time.
    return ", ".join(f"(SELECT ?::{kind}[])" for kind in kinds.split())


_STORE = f"""
WITH moves AS (
    SELECT * FROM unnest({_arrays("int8 int8 float8 text text text float8 text text")})
    AS m (id, version, due_at, review, state, stream, at, action_id, events)
), made AS (
    UPDATE tables t SET version = m.version, due_at = m.due_at, review = m.review, state = m.state
    FROM moves m
    WHERE t.id = m.id AND t.version = m.version - 1 AND NOT t.closed AND t.id = ANY (ARRAY(
        SELECT id FROM tables WHERE id = ANY (ARRAY(SELECT id FROM moves)) ORDER BY id FOR NO KEY UPDATE
    ))
    RETURNING m.id, m.version, m.stream, m.at, m.action_id, m.events
), posted AS (
    INSERT INTO posts (stream, seq, at, action_id, events)
    SELECT stream, version, at, action_id, events FROM made
), logged AS (
    INSERT INTO hand_log (hand_id, seq, at, move)
    SELECT l.hand_id, l.seq, l.at, l.move FROM unnest({_arrays("int8 int8 int8 float8 text")})
    AS l (id, hand_id, seq, at, move) JOIN made USING (id)
)
SELECT id FROM made
"""


async def store_moves(tx: Transaction, moves: Sequence[Change]) -> set[int]:
    """Each is at a different table. It locks all their rows, and returns the ids of those that moved."""
    rows, log = [], []
    for move in moves:
        table = move.table
        standing = table.id, table.version, table.due_at, to_text(table.review), to_text(table.state)
        rows.append((*standing, table_stream(table.id), move.at, move.action_id, to_text(move.events)))
        log += [(table.id, entry.hand_id, entry.seq, entry.at, to_text(entry.move)) for entry in move.log]
    columns = [*zip(*rows, strict=True), *(zip(*log, strict=True) if log else [()] * 5)]
    made = {table_id for (table_id,) in await tx.fetch(_STORE, columns)}
    tx.announce({table_stream(move.table.id): move.table.version for move in moves if move.table.id in made})
    return made
