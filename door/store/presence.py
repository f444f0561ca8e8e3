"""Which nodes are alive, and which callers are on them."""

from collections.abc import Iterable

from msgspec import structs

from door.errors import Refusal
from door.store.channels import MAIN_ID
from door.store.driver import Reader, Row, Transaction, fetch_in
from door.store.profiles import begin_visit, note_active
from door.store.records import Login
from door.store.writer import Writer

FIELDS = ("player", "name", "node_id", "node_name", "token", "transport", "address", "since", "guest")
COLUMNS = ", ".join(FIELDS)


class Presence:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def beat(self, node_id: int, name: str, at: float) -> bool:
        """Record that a node is alive. False if it was unknown: new, or retired by another node."""

        async def upsert(tx: Transaction) -> bool:
            known = await tx.fetch(
                "UPDATE nodes SET name = ?, beat_at = ? WHERE id = ? RETURNING id", (name, at, node_id)
            )
            if not known:
                await tx.execute(
                    "INSERT INTO nodes (id, name, beat_at) VALUES (?, ?, ?)", (node_id, name, at)
                )
            return bool(known)

        return await self._writer.run(upsert)

    async def retire(
        self,
        *,
        node_id: int | None = None,
        name: str | None = None,
        silent_since: float | None = None,
        spare: int | None = None,
    ) -> list[Login]:
        """Delete the nodes that match any test, except `spare`, and return the logins that they held.

        A node that has logins but no row counts as silent.
        """

        async def matching(db: Reader) -> set[int]:
            rows = await db.fetch(
                "SELECT id, name, beat_at FROM nodes UNION ALL SELECT DISTINCT node_id, node_name,"
                " CAST(NULL AS DOUBLE PRECISION) FROM logins WHERE node_id NOT IN (SELECT id FROM nodes)"
            )
            return {
                node
                for node, node_name, beat_at in rows
                if node == node_id
                or node_name == name
                or (silent_since is not None and (beat_at is None or beat_at < silent_since))
            } - {spare}

        async def delete(tx: Transaction) -> list[Login]:
            nodes = await matching(tx)  # again: one may have beaten while this job queued
            await tx.executemany("DELETE FROM nodes WHERE id = ?", [(node,) for node in nodes])
            sql = "DELETE FROM logins WHERE node_id IN ({keys}) RETURNING " + COLUMNS
            return _logins(await fetch_in(tx, sql, nodes))

        return await self._writer.run(delete) if await matching(self._db) else []

    async def log_in(self, login: Login, *, replace: bool = True) -> Login | None:
        """Return the player's earlier login, if any. It stays in place unless `replace` is set."""

        async def swap(tx: Transaction) -> Login | None:
            if await tx.fetch(
                "SELECT 1 FROM accounts WHERE id = ? AND name <> ?", (login.player, login.name)
            ):
                if replace:
                    raise Refusal("A sysop has just renamed or deleted your account.")
                return structs.replace(login, token="")  # Their node was taken for dead, and must hang up.
            earlier = _logins(
                await tx.fetch(f"SELECT {COLUMNS} FROM logins WHERE player = ?", (login.player,))
            )
            if replace or not earlier:
                await tx.execute(
                    f"INSERT INTO logins ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (player)"
                    f" DO UPDATE SET {', '.join(f'{field} = excluded.{field}' for field in FIELDS[1:])}",
                    [getattr(login, field) for field in FIELDS],
                )
            if replace:
                await begin_visit(tx, login.player, login.since, 0 if login.guest else MAIN_ID)
            return next(iter(earlier), None)

        return await self._writer.run(swap)

    async def log_out(self, player: int, token: str, at: float = 0) -> bool:
        """False if that login had already gone, or been replaced."""

        async def delete(tx: Transaction) -> bool:
            sql = "DELETE FROM logins WHERE player = ? AND token = ? RETURNING player"
            if listed := bool(await tx.fetch(sql, (player, token))):
                await note_active(tx, {player: at})
            return listed

        return await self._writer.run(delete)

    async def login_of(self, player: int) -> Login | None:
        rows = await self._db.fetch(f"SELECT {COLUMNS} FROM logins WHERE player = ?", (player,))
        return next(iter(_logins(rows)), None)

    async def online(self) -> list[Login]:
        return _logins(await self._db.fetch(f"SELECT {COLUMNS} FROM logins"))

    async def nodes_of(self, players: Iterable[int]) -> dict[int, int]:
        rows = await fetch_in(
            self._db, "SELECT player, node_id FROM logins WHERE player IN ({keys})", players
        )
        return dict(rows)


def _logins(rows: list[Row]) -> list[Login]:
    logins = (Login(**dict(zip(FIELDS[:-1], row, strict=False)), guest=bool(row[-1])) for row in rows)
    return sorted(logins, key=lambda login: login.name.casefold())
