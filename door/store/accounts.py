"""Callers' accounts."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from door._bot_marks import is_bot_name, unmarked
from door.store._skeletons import skeletons
from door.store._tokens import end_tokens
from door.store.driver import Params, Reader, Transaction, fetch_in
from door.store.errors import NameTaken
from door.store.ledger import grant
from door.store.records import Account
from door.store.writer import Writer

_DELETED_KEY = "DELETED "  # and the id. No name folds to capitals, so none finds it.
_WITHOUT_SKELETONS = "SELECT id, name FROM accounts WHERE skeleton IS NULL"


class BoardIdentity(NamedTuple):
    board: str
    user_number: int | None
    alias_key: str
    real_name_hash: str  # empty if the board gave none
    alias_spelling: str


class Accounts:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def create(
        self, name: str, key: str, password_hash: str, *, sysop: bool, chips: int, address: str, at: float
    ) -> Account:
        """Open an account with its first chips. `key` is the folded name. It and its look must be new."""

        async def insert(tx: Transaction) -> Account:
            player = await _open(tx, (name, key, password_hash, sysop, address), chips, at)
            if player is None:
                raise NameTaken(name)
            return Account(id=player, name=name, password_hash=password_hash, sysop=sysop, created_at=at)

        return await self._writer.run(insert)

    async def of_board_caller(
        self,
        who: BoardIdentity,
        names: Callable[[], Iterator[tuple[str, str, str]]],
        *,
        chips: int,
        at: float,
    ) -> Account:
        """Opened if need be, under the first free one of `names`: each a name, its key and its spelling."""

        async def find_or_open(tx: Transaction) -> int:
            if player := await _recognise(tx, who):
                await tx.execute(
                    "UPDATE board_accounts SET user_number = COALESCE(?, user_number), alias_key = ?,"
                    " real_name_hash = COALESCE(?, real_name_hash), alias_spelling = ? WHERE player = ?",
                    (who.user_number, who.alias_key, who.real_name_hash or None, who.alias_spelling, player),
                )
            else:
                free = names()
                while player is None:
                    name, key, spelling = next(free)
                    player = await _open(tx, (name, key, "", False, "board"), chips, at)
                await tx.execute(
                    "INSERT INTO board_accounts (board, user_number, alias_key, real_name_hash,"
                    " alias_spelling, player, name_spelling, sysop_by_level) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    (*who, player, spelling, False),
                )
            # On a board an alias is one caller's at a time.
            await tx.execute(
                "UPDATE board_accounts SET alias_key = '', alias_spelling = ''"
                " WHERE board = ? AND alias_key = ? AND player <> ?",
                (who.board, who.alias_key, player),
            )
            return player

        [account] = await self._select("WHERE id = ?", (await self._writer.run(find_or_open),))
        return account

    async def spelt(self, spellings: Collection[str]) -> list[tuple[int, str, str, tuple[str, str]]]:
        """The boards' callers who answer to any of these: id, name, board and both spellings."""
        found = {}
        for column in ("alias_spelling", "name_spelling") if spellings else ():
            for player, name, board, by_alias, by_name in await fetch_in(
                self._db,
                "SELECT a.id, a.name, b.board, b.alias_spelling, b.name_spelling FROM board_accounts b"
                f" JOIN accounts a ON a.id = b.player WHERE b.{column} IN ({{keys}})",
                spellings,
            ):
                found[player] = (player, name, board, (by_alias, by_name))
        return list(found.values())

    async def real_name_hashes(self, board: str, *alias_keys: str) -> dict[str, str]:
        """Of the board's callers who have these aliases. A hash is empty if the board gave no name."""
        rows = await self._db.fetch(
            "SELECT alias_key, real_name_hash FROM board_accounts"
            f" WHERE board = ? AND alias_key IN ({', '.join('?' * len(alias_keys))})",
            (board, *alias_keys),
        )
        return {key: real or "" for key, real in rows}

    async def boards(self) -> list[str]:
        """The tags of those that have sent a caller."""
        return [board for (board,) in await self._db.fetch("SELECT DISTINCT board FROM board_accounts")]

    async def is_sysop_by_level(self, player: int) -> bool:
        sql = "SELECT 1 FROM board_accounts WHERE player = ? AND sysop_by_level"
        return bool(await self._db.fetch(sql, (player,)))

    async def mark_sysop_by_level(self, player: int, marked: bool) -> None:
        sql = "UPDATE board_accounts SET sysop_by_level = ? WHERE player = ?"
        await self._writer.run(lambda tx: tx.execute(sql, (marked, player)))

    async def find(self, key: str) -> Account | None:
        """A bot is found with its mark or without."""
        bare = unmarked(key)
        found = await self._select("WHERE name_key = ?", (bare,))
        return next((each for each in found if bare == key or is_bot_name(each.name)), None)

    async def look_alike(self, name: str) -> str | None:
        """The name of an account that this one could be taken for."""
        if await self._db.fetch(f"{_WITHOUT_SKELETONS} LIMIT 1"):
            await self._writer.run(_add_skeletons, slow=True)
        return await _look_alike(self._db, name)

    async def get(self, player: int) -> Account | None:
        return next(iter(await self._select("WHERE id = ?", (player,))), None)

    async def all(self) -> list[Account]:
        """Oldest first, and without the guests and the deleted."""
        return await self._select(
            "WHERE id NOT IN (SELECT player FROM guests) AND name_key NOT LIKE ? ORDER BY id",
            (f"{_DELETED_KEY}%",),
        )

    async def set_password(self, player: int, password_hash: str) -> None:
        async def update(tx: Transaction) -> None:
            await tx.execute("UPDATE accounts SET password_hash = ? WHERE id = ?", (password_hash, player))
            await end_tokens(tx, player)

        await self._writer.run(update)

    async def any_sysop(self) -> bool:
        return bool(await self._db.fetch("SELECT 1 FROM accounts WHERE sysop LIMIT 1"))

    async def signups_since(self, address: str, since: float) -> int:
        [(count,)] = await self._db.fetch(
            "SELECT COUNT(*) FROM accounts WHERE address = ? AND created_at >= ?", (address, since)
        )
        return int(count)

    async def _select(self, clauses: str, params: Params = ()) -> list[Account]:
        rows = await self._db.fetch(
            f"SELECT id, name, password_hash, sysop, created_at FROM accounts {clauses}", params
        )
        return [
            Account(id=player, name=name, password_hash=password_hash, sysop=bool(sysop), created_at=at)
            for player, name, password_hash, sysop, at in rows
        ]


async def _open(tx: Transaction, row: tuple[str, str, str, bool, str], chips: int, at: float) -> int | None:
    """None if the name is taken, or looks like one that is. No other node writes during a transaction."""
    await _add_skeletons(tx)
    if await _look_alike(tx, row[0]):
        return None
    rows = await tx.fetch(
        "INSERT INTO accounts (name, name_key, password_hash, sysop, address, created_at, skeleton,"
        " lower_skeleton) VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (name_key) DO NOTHING RETURNING id",
        (*row, at, *skeletons(row[0])),
    )
    if not rows:
        return None
    await grant(tx, rows[0][0], chips, "opening chips", at)
    return int(rows[0][0])


async def _add_skeletons(tx: Transaction) -> None:
    """For the accounts that 0.1.0 opened."""
    await tx.executemany(
        "UPDATE accounts SET skeleton = ?, lower_skeleton = ? WHERE id = ?",
        [(*skeletons(name), player) for player, name in await tx.fetch(_WITHOUT_SKELETONS)],
    )


async def _look_alike(db: Reader, name: str) -> str | None:
    rows = await db.fetch(
        "SELECT id, name FROM accounts WHERE skeleton IN (?, ?) OR lower_skeleton IN (?, ?)",
        skeletons(name) * 2,
    )
    return min(map(tuple, rows))[1] if rows else None  # The oldest. ORDER BY could tempt a planner to scan.


async def _recognise(tx: Transaction, who: BoardIdentity) -> int | None:
    """By user number where both sides have one, and otherwise by alias."""
    columns = "SELECT player, user_number, alias_key, real_name_hash FROM board_accounts WHERE board = ?"
    if who.user_number is not None:
        for player, _, alias, real in await tx.fetch(f"{columns} AND user_number = ?", who[:2]):
            if alias == who.alias_key or (real and real == who.real_name_hash):
                return int(player)
            # Neither name is known to be the same, so the board may have given the number to a newcomer.
            await tx.execute(
                "UPDATE board_accounts SET user_number = NULL, alias_key = '', alias_spelling = ''"
                " WHERE player = ?",
                (player,),
            )
    for player, number, _, _ in await tx.fetch(f"{columns} AND alias_key = ?", (who.board, who.alias_key)):
        if number is None or who.user_number is None:
            return int(player)
    return None
