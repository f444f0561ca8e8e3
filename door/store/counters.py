"""Durable counters."""

from door.store.driver import Transaction

STORED_HANDS = "store.hands"  # kept because COUNT(*) reads every hand


async def advance(tx: Transaction, name: str, step: int) -> int:
    [(value,)] = await tx.fetch(
        "INSERT INTO counters (name, value) VALUES (?, ?)"
        " ON CONFLICT (name) DO UPDATE SET value = counters.value + excluded.value RETURNING value",
        (name, step),
    )
    return int(value)


async def issue_ids(tx: Transaction, names: list[str]) -> list[int]:
    """One id for each request. Every hand takes one, so a batch shares a statement for each name."""
    ids = {}
    for name in dict.fromkeys(names):
        count = names.count(name)
        last = await advance(tx, name, count)
        ids[name] = iter(range(last - count + 1, last + 1))
    return [next(ids[name]) for name in names]
