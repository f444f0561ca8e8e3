"""Short ways to make the store's records."""

import asyncio

from door.chips import Purse, Transfer, home_purse
from door.store.records import Change, TableRow


def change(table_id, version, *, number=None, practice=False, closed=False, due_at=None, **fields):
    row = TableRow(
        id=table_id,
        number=number or table_id,
        kind="poker",
        practice=practice,
        version=version,
        state=b'{"version":%d}' % version,
        due_at=due_at,
        closed=closed,
    )
    defaults = {"action_id": f"{table_id}.{version}", "at": float(version), "events": b"[]"}
    return Change(table=row, **defaults | fields)


def buy_in(owner, table_id, chips, *, practice=False):
    return Transfer(home_purse(owner, practice=practice), Purse(owner, table_id), chips, "buy-in")


async def sign_up(store, name, chips=1000, *, address="here", at=0.0):
    account = await store.accounts.create(
        name, name.casefold(), "hash", sysop=False, chips=chips, address=address, at=at
    )
    return account.id


async def commit_together(store, *changes):
    """Commit in one batch, and give each change's exception type, or None."""
    outcomes = await asyncio.gather(*map(store.tables.commit, changes), return_exceptions=True)
    return [outcome and type(outcome) for outcome in outcomes]
