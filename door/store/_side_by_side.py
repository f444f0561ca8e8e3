"""What a write must do to run beside other nodes' writes. Where writers take turns, it needs none of this.

So that nothing deadlocks, it takes its locks in one order: `lock`, once; tables' rows; wallets; tallies;
streams; and last the rows of `add_last`. Within each kind it goes by key.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from door.store.driver import Params, Transaction

Name = tuple[str, int | str]

LANES = 16


class SideBySide(ABC):
    """A transaction of a database that has several writers at once."""

    lane: int

    @abstractmethod
    async def lock(self, names: Iterable[Name]) -> None: ...

    @abstractmethod
    async def add_last(self, sql: str, rows: Sequence[Params]) -> None: ...


async def lock(tx: Transaction, names: Iterable[Name] = ()) -> None:
    """Wait for other writers who name the same things, and for any job that is using the tables' data.

    Names stand in for rows, which may not exist yet.
    """
    if isinstance(tx, SideBySide):
        await tx.lock(names)


def lane_of(tx: Transaction) -> int:
    """A figure that every hand adds to is the sum of a row for each lane, and a node has a lane to itself."""
    return tx.lane if isinstance(tx, SideBySide) else 0


async def add_last(tx: Transaction, sql: str, rows: Sequence[Params]) -> None:
    """Add to rows that other nodes may add to. It goes with the commit, so no node ever holds them.

    The rows may show in the server's log, so they must hold no secret.
    """
    if isinstance(tx, SideBySide):
        await tx.add_last(sql, rows)
    else:
        await tx.executemany(sql, rows)
