"""Durable counters."""

from door.store._side_by_side import LANES, add_last, lane_of, lock
from door.store.driver import Transaction

STORED_HANDS = "store.hands"  # kept because COUNT(*) reads every hand
_HAND_ROWS = (STORED_HANDS, *(f"{STORED_HANDS}.{lane}" for lane in range(1, LANES)))
COUNT_HANDS = f"SELECT COALESCE(SUM(value), 0) FROM counters WHERE name IN {_HAND_ROWS}"

_ADD = (
    "INSERT INTO counters (name, value) VALUES (?, ?)"
    " ON CONFLICT (name) DO UPDATE SET value = counters.value + excluded.value"
)


async def count_hands(tx: Transaction, count: int) -> None:
    await add_last(tx, _ADD, [(_HAND_ROWS[lane_of(tx)], count)])


async def advance(tx: Transaction, name: str, step: int) -> int:
    if name == STORED_HANDS:  # Table changes add to it.
        await lock(tx)
    [(value,)] = await tx.fetch(f"{_ADD} RETURNING value", (name, step))
    return int(value)


async def issue_ids(tx: Transaction, names: list[str]) -> list[int]:
    """One id for each request. Every hand takes one, so a batch shares a statement for each name."""
    ids = {}
    for name in dict.fromkeys(names):
        count = names.count(name)
        last = await advance(tx, name, count)
        ids[name] = iter(range(last - count + 1, last + 1))
    return [next(ids[name]) for name in names]
