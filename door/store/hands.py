"""The record of hands. Table changes write it."""

from collections import Counter
from collections.abc import Iterable

from door.store.counters import COUNT_HANDS
from door.store.driver import Reader, to_json
from door.store.records import HandStatus, LogEntry, StoredHand

PRUNED_HANDS = "store.pruned_hands"
COUNT_PRUNED = f"SELECT COALESCE(SUM(value), 0) FROM counters WHERE name = '{PRUNED_HANDS}'"

# The hand, its players and its log in one statement: one snapshot, one trip to the database.
LOAD = """
SELECT 0 AS part, h.table_id AS n, t.number, h.started_at, h.setup,
       t.kind, t.practice, h.status, h.ended_at, h.checksum, h.review, h.note, t.code
FROM hands h JOIN tables t ON t.id = h.table_id WHERE h.id = ?
UNION ALL
SELECT 1, player, opening_stack, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL
FROM hand_players WHERE hand_id = ?
UNION ALL
SELECT 2, seq, NULL, at, move, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL
FROM hand_log WHERE hand_id = ?
ORDER BY part, n
"""
HAND, PLAYER, MOVE = range(3)
_MOVES_AT_ONCE = 200
_LOAD_FIRST = LOAD.replace("\nORDER BY", f" AND seq <= {_MOVES_AT_ONCE}\nORDER BY")
_MORE_MOVES = "SELECT seq, at, move FROM hand_log WHERE hand_id = ? AND seq > ? AND seq <= ? ORDER BY seq"
_SEARCHED = 3000  # of a player's latest hands, for those at one table


class Hands:
    def __init__(self, db: Reader) -> None:
        self._db = db

    async def load(self, hand_id: int) -> StoredHand | None:
        if hand_id.bit_length() > 63:  # callers type these
            return None
        rows = await self._db.fetch(_LOAD_FIRST, (hand_id,) * 3)
        if not rows or rows[0][0] != HAND:
            return None
        table_id, number, started_at, setup, kind, practice, status, ended_at = rows[0][1:9]
        checksum, review, note, code = rows[0][9:]
        log = [LogEntry(hand_id, row[1], row[3], to_json(row[4])) for row in rows if row[0] == MOVE]
        read_to = _MOVES_AT_ONCE
        while log and log[-1].seq == read_to:  # a raising war, whose thousands of rows would hold up the node
            more = await self._db.fetch(_MORE_MOVES, (hand_id, read_to, read_to + _MOVES_AT_ONCE))
            log += [LogEntry(hand_id, seq, at, to_json(move)) for seq, at, move in more]
            read_to += _MOVES_AT_ONCE
        return StoredHand(
            id=hand_id,
            table_id=table_id,
            table_number=number,
            kind=kind,
            practice=bool(practice),
            status=status,
            started_at=started_at,
            ended_at=ended_at,
            setup=to_json(setup),
            opening_stacks={row[1]: row[2] for row in rows if row[0] == PLAYER},
            log=tuple(log),
            checksum=checksum,
            review=None if review is None else to_json(review),
            note=note,
            private=code is not None,
        )

    async def recent(
        self,
        limit: int,
        *,
        player: int | None = None,
        status: HandStatus | None = None,
        kind: str | None = None,
        before_id: int | None = None,
    ) -> list[int]:
        """Hand ids, newest first."""
        source, hand_id = "hands h", "h.id"
        if player is not None:
            source, hand_id = "hand_players p JOIN hands h ON h.id = p.hand_id", "p.hand_id"
        if kind is not None:
            source += " JOIN tables t ON t.id = h.table_id"
        offered = {
            "p.player = ?": player,
            "h.status = ?": status,
            "t.kind = ?": kind,
            f"{hand_id} < ?": before_id,
        }
        tests = {test: value for test, value in offered.items() if value is not None}
        rows = await self._db.fetch(
            f"SELECT {hand_id} FROM {source} WHERE {' AND '.join(tests) or 'TRUE'}"
            f" ORDER BY {hand_id} DESC LIMIT ?",
            (*tests.values(), limit),
        )
        return [found for (found,) in rows]

    async def first_moves(
        self, player: int, kind: str, before_id: int, limit: int
    ) -> list[tuple[int, bytes | None, bytes | None]]:
        """A player's hands, newest first: each id, with the setup and move of a settled one of that kind.

        Hands of other kinds count toward the limit, so that no call reads far.
        """
        rows = await self._db.fetch(
            "SELECT p.hand_id, CASE WHEN l.move IS NOT NULL THEN h.setup END, l.move FROM"
            " (SELECT hand_id FROM hand_players WHERE player = ? AND hand_id < ?"
            " ORDER BY hand_id DESC LIMIT ?) p"
            " LEFT JOIN hands h ON h.id = p.hand_id AND h.status = 'settled'"
            " LEFT JOIN tables t ON t.id = h.table_id AND t.kind = ?"
            " LEFT JOIN hand_log l ON l.hand_id = h.id AND l.seq = 1 AND t.id IS NOT NULL"
            " ORDER BY p.hand_id DESC",
            (player, before_id, limit, kind),
        )
        return [(found, setup and to_json(setup), move and to_json(move)) for found, setup, move in rows]

    async def opening_stacks(
        self, table_id: int, players: Iterable[int], after: float, limit: int
    ) -> dict[int, dict[int, int]]:
        """By hand, oldest first, and then by player: of the latest that any of `players` settled there."""
        found: set[int] = set()
        for player in players:  # Hands are indexed by player, and not by table.
            rows = await self._db.fetch(
                "SELECT h.id FROM"
                " (SELECT hand_id FROM hand_players WHERE player = ? ORDER BY hand_id DESC LIMIT ?) p"
                " CROSS JOIN hands h"
                " WHERE h.id = p.hand_id AND h.table_id = ? AND h.started_at > ? AND h.status = 'settled'",
                (player, _SEARCHED, table_id, after),
            )
            found.update(hand_id for (hand_id,) in rows)
        stacks: dict[int, dict[int, int]] = {hand_id: {} for hand_id in sorted(found)[-limit:]}
        if stacks:
            for hand_id, player, chips in await self._db.fetch(
                "SELECT hand_id, player, opening_stack FROM hand_players"
                f" WHERE hand_id IN ({', '.join('?' * len(stacks))})",
                tuple(stacks),
            ):
                stacks[hand_id][player] = chips
        return stacks

    async def kinds_in_play(self, started_by: float) -> set[str]:
        rows = await self._db.fetch(
            "SELECT DISTINCT t.kind FROM hands h JOIN tables t ON t.id = h.table_id"
            " WHERE h.status = 'playing' AND h.started_at <= ?",
            (started_by,),
        )
        return {kind for (kind,) in rows}

    async def count(self) -> int:
        rows = await self._db.fetch(f"SELECT ({COUNT_HANDS}) - ({COUNT_PRUNED})")
        return int(rows[0][0]) if rows else 0

    async def net_transfers(self, hand_id: int) -> dict[int, int]:
        """What the hand's transfers gave to each owner that they name, less what they took."""
        net: Counter[int] = Counter()
        for source, target, chips in await self._db.fetch(
            "SELECT source_owner, target_owner, chips FROM transfers WHERE hand_id = ?", (hand_id,)
        ):
            net[source] -= chips
            net[target] += chips
        return dict(net)
