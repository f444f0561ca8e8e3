"""Double-entry chips: immutable transfers, and balances that are their running sum."""

from collections import Counter
from collections.abc import Iterable

from door.chips import AI_FUND, BANK, PRACTICE_BANK, Purse, Transfer
from door.store._side_by_side import add_last
from door.store.driver import Reader, Transaction, fetch_in
from door.store.errors import Overdraft
from door.store.records import Holdings
from door.store.writer import Writer

HOUSE_PURSES = frozenset({BANK, AI_FUND, PRACTICE_BANK})


class Book:
    """Checks transfers against balances that were read once, then writes them all together."""

    def __init__(self) -> None:
        self._balances: dict[int, Counter[int]] = {}  # by table, then owner
        self._moved: Counter[Purse] = Counter()
        self._entries: list[tuple[float, Transfer]] = []

    async def read(self, db: Reader, purses: set[Purse], table_ids: set[int]) -> None:
        """Read every purse that will be drawn on, and every stack at these tables."""
        select = "SELECT table_id, owner, chips FROM balances WHERE "
        tables = table_ids | {purse.table_id for purse in purses if purse.table_id}
        wallets = {purse.owner for purse in purses - HOUSE_PURSES if not purse.table_id}
        rows = await fetch_in(db, select + "table_id IN ({keys})", tables)
        rows += await fetch_in(db, select + "table_id = 0 AND owner IN ({keys})", wallets)
        for table_id, owner, chips in rows:
            self.stacks(table_id)[owner] = chips

    def stacks(self, table_id: int) -> Counter[int]:
        if table_id not in self._balances:
            self._balances[table_id] = Counter()
        return self._balances[table_id]

    def post(self, transfers: Iterable[Transfer], at: float) -> None:
        """Apply all of the transfers in order, or raise and apply none."""
        moving = [transfer for transfer in transfers if transfer.chips]
        moved: Counter[Purse] = Counter()
        for source, target, chips, reason, _ in moving:
            if chips < 0:
                raise ValueError(f"a transfer of {chips} chips ({reason}) is negative")
            balance = self.stacks(source.table_id)[source.owner] + moved[source]
            if chips > balance and source not in HOUSE_PURSES:
                raise Overdraft(source, balance)
            moved[source] -= chips
            moved[target] += chips
        for purse, chips in moved.items():
            self.stacks(purse.table_id)[purse.owner] += chips
        self._moved.update(moved)
        self._entries += [(at, transfer) for transfer in moving]

    async def write(self, tx: Transaction) -> None:
        await tx.executemany(
            "INSERT INTO transfers (at, source_owner, source_table, target_owner, target_table, chips,"
            " reason, hand_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [(at, *t.source, *t.target, t.chips, t.reason, t.hand_id) for at, t in self._entries],
        )
        house, wallets, credits, debits, emptied = [], [], [], [], []
        for purse, chips in sorted(self._moved.items()):
            if not chips:
                continue
            if purse in HOUSE_PURSES:
                house.append((chips, *purse))
            elif not purse.table_id:
                wallets.append((max(chips, 0), *purse, chips))
            elif chips > 0:
                credits.append((chips, *purse))
            else:
                debits.append((chips, *purse))
                if not self.stacks(purse.table_id)[purse.owner]:
                    emptied.append(purse)
        # The row that an upsert proposes can't carry a debit: the overdraft constraint would judge it.
        upsert = (
            "INSERT INTO balances (chips, owner, table_id) VALUES (?, ?, ?)"
            " ON CONFLICT (table_id, owner) DO UPDATE SET chips = balances.chips + "
        )
        await add_last(tx, upsert + "excluded.chips", house)
        await tx.executemany(upsert + "?", wallets)  # in one pass, which locks them in order
        await tx.executemany(upsert + "excluded.chips", credits)
        await tx.executemany("UPDATE balances SET chips = chips + ? WHERE owner = ? AND table_id = ?", debits)
        await tx.executemany("DELETE FROM balances WHERE owner = ? AND table_id = ? AND chips = 0", emptied)


async def grant(tx: Transaction, player: int, chips: int, reason: str, at: float) -> None:
    book = Book()
    book.post([Transfer(BANK, Purse(player), chips, reason)], at)
    await book.write(tx)


class Ledger:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def balance(self, purse: Purse) -> int:
        rows = await self._db.fetch("SELECT chips FROM balances WHERE owner = ? AND table_id = ?", purse)
        return int(rows[0][0]) if rows else 0

    async def holdings(self, player: int) -> Holdings:
        """The wallet and the real stacks that aren't empty."""
        return await _holdings(self._db, player)

    async def top_up(self, player: int, floor: int, day: int, at: float) -> int:
        """Bring a player's holdings up to `floor`, once a day at most. Returns the chips given."""

        async def owed(db: Reader) -> int:
            held = await _holdings(db, player)
            chips = floor - held.wallet - sum(held.stacks.values())
            used = "SELECT 1 FROM top_ups WHERE player = ? AND day = ?"
            return 0 if chips <= 0 or await db.fetch(used, (player, day)) else chips

        async def pay(tx: Transaction) -> int:
            if chips := await owed(tx):
                await tx.execute("INSERT INTO top_ups (player, day) VALUES (?, ?)", (player, day))
                await grant(tx, player, chips, "top-up", at)
            return chips

        # Most callers are owed nothing, and need not queue for the write lock to learn it.
        return await self._writer.run(pay) if await owed(self._db) else 0


async def _holdings(db: Reader, player: int) -> Holdings:
    rows = await db.fetch(
        "SELECT b.table_id, b.chips FROM balances b LEFT JOIN tables t ON t.id = b.table_id"
        " WHERE b.owner = ? AND (b.table_id = 0 OR NOT t.practice)",
        (player,),
    )
    stacks = dict(rows)
    return Holdings(stacks.pop(0, 0), stacks)
