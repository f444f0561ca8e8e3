"""Renaming and deleting accounts. Each is one transaction, with its line of the audit trail."""

from door._bot_marks import unmarked
from door._renaming import name_when_deleted
from door.chips import BANK, Purse, Transfer
from door.errors import Refusal
from door.store._old_names import Renaming
from door.store._skeletons import skeletons
from door.store.accounts import _DELETED_KEY, _add_skeletons
from door.store.driver import Reader, Transaction
from door.store.house import AuditLine, _record
from door.store.ledger import Book
from door.store.records import Account
from door.store.writer import Writer

# The rows that go with an account, by table and column.
_BELONGINGS = (
    *((table, "player") for table in ("bots", "board_accounts", "tokens", "ssh_keys", "sanctions", "habits")),
    *((table, "player") for table in ("preferences", "profiles", "invitations", "ignores", "top_ups")),
    *(("ignores", "ignored"), ("whispers", "sender"), ("whispers", "recipient"), ("tallies", "owner")),
)


class Roster:
    """A login counts only if its node has been heard from since `alive_since`."""

    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def rename(
        self, account: Account, name: str, key: str, spelling: str, deed: AuditLine, *, alive_since: float
    ) -> bool:
        async def change(tx: Transaction) -> None:
            await _require_absent(tx, account.id, account.name, alive_since)
            await _add_skeletons(tx)
            looks = skeletons(unmarked(name))
            for other, other_key in await tx.fetch(
                "SELECT name, name_key FROM accounts"
                " WHERE id <> ? AND (name_key = ? OR skeleton IN (?, ?) OR lower_skeleton IN (?, ?))",
                (account.id, key, *looks, *looks),
            ):
                fault = "is taken" if other_key == key else f"looks too much like {other}, which is taken"
                raise Refusal(f"The name {name} {fault}. Choose another.")
            await _set_name(tx, account.id, name, key, looks)
            await tx.execute(
                "UPDATE board_accounts SET name_spelling = ? WHERE player = ?", (spelling, account.id)
            )
            await Renaming(account.id, account.name, name).apply(tx, deed.at)
            await _record(tx, deed)

        await self._writer.run(change, slow=True)
        return True

    async def check_deletion(self, account: Account, alive_since: float) -> None:
        await _leavers(self._db, account, alive_since)

    async def delete(self, account: Account, deed: AuditLine, *, alive_since: float) -> bool:
        """With its bots. Each leaves an empty row, as the ledger and old hands go by its id."""

        async def change(tx: Transaction) -> None:
            owners = await tx.fetch("SELECT owner FROM bots WHERE player = ?", (account.id,))
            heir = Purse(owners[0][0]) if owners else BANK
            for player, name in await _leavers(tx, account, alive_since):
                await _empty_wallet(tx, player, heir, deed.at)
                for table, column in _BELONGINGS:
                    await tx.execute(f"DELETE FROM {table} WHERE {column} = ?", (player,))
                blank = name_when_deleted(player, name)
                await _set_name(tx, player, blank, f"{_DELETED_KEY}{player}", ("", ""))
                await tx.execute(
                    "UPDATE accounts SET password_hash = '', sysop = ?, address = '' WHERE id = ?",
                    (False, player),
                )
                await Renaming(player, name, blank, silence=True).apply(tx, deed.at)
            await _record(tx, deed)

        await self._writer.run(change, slow=True)
        return True


async def _leavers(db: Reader, account: Account, alive_since: float) -> list[tuple[int, str]]:
    """The account and its bots, if all may go."""
    if [player for (player,) in await db.fetch("SELECT id FROM accounts WHERE sysop")] == [account.id]:
        raise Refusal(f"{account.name} is the only sysop. Promote another first, or demote this one.")
    bots = await db.fetch(
        "SELECT a.id, a.name FROM bots b JOIN accounts a ON a.id = b.player WHERE b.owner = ?", (account.id,)
    )
    leavers = [*((player, name) for player, name in bots), (account.id, account.name)]
    for player, name in leavers:
        await _require_absent(db, player, name, alive_since)
        # A refund or a prize may be on its way. An entrant is stored under their id.
        for (number,) in await db.fetch(
            "SELECT number FROM tables WHERE NOT closed AND number < 0 AND state LIKE ?",
            (f'%"{player}":[[{player},"%',),
        ):
            raise Refusal(f"{name} has entered tournament {-number}. Wait until it is over, or cancel it.")
    return leavers


async def _require_absent(db: Reader, player: int, name: str, alive_since: float) -> None:
    """A session or a hand in play would go on writing the old name."""
    if not await db.fetch("SELECT 1 FROM accounts WHERE id = ? AND name = ?", (player, name)):
        raise Refusal(f"{name} has just been renamed or deleted. Nothing was changed.")
    if await db.fetch(
        "SELECT 1 FROM logins l JOIN nodes n ON n.id = l.node_id WHERE l.player = ? AND n.beat_at > ?",
        (player, alive_since),
    ):
        raise Refusal(f"{name} is online. Wait until they leave, or log in as a sysop and /KICK {name}.")
    for (number,) in await db.fetch(
        "SELECT t.number FROM members m JOIN tables t ON t.id = m.table_id WHERE m.player = ?"
        " ORDER BY t.number",
        (player,),
    ):
        place = f"table {number}" if number > 0 else f"tournament {-number}"
        raise Refusal(
            f"{name} has a seat in {place}. Wait until it is free, or log in as a sysop and /KICK {name}."
        )


async def _set_name(tx: Transaction, player: int, name: str, key: str, looks: tuple[str, str]) -> None:
    await tx.execute(
        "UPDATE accounts SET name = ?, name_key = ?, skeleton = ?, lower_skeleton = ? WHERE id = ?",
        (name, key, *looks, player),
    )
    await tx.execute("DELETE FROM logins WHERE player = ?", (player,))  # one that a dead node left


async def _empty_wallet(tx: Transaction, player: int, heir: Purse, at: float) -> None:
    book, wallet = Book(), Purse(player)
    await book.read(tx, {wallet}, set())
    book.post([Transfer(wallet, heir, book.stacks(wallet.table_id)[player], "account deleted")], at)
    await book.write(tx)
