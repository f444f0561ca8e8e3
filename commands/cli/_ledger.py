"""`pokerdoor ledger`."""

from typing import Annotated

import typer
from msgspec import DecodeError

from commands._ledger_csv import ledger_csv
from commands.cli.options import ConfigOption, DatabaseOption, Site, StateOption, find_site, run, stored
from door.errors import Refusal
from door.games.poker._night_events import Ledger
from door.games.poker.game import Poker
from door.services.poker import night_ledger, read_code

app = typer.Typer()


@app.command()
def ledger(
    code: Annotated[str, typer.Argument(metavar="CODE", help="The table's invite code.")],
    night: Annotated[int | None, typer.Option(metavar="N", min=1, help="Default: the latest.")] = None,
    state: StateOption = None,
    config: ConfigOption = None,
    database: DatabaseOption = None,
) -> None:
    """Print the ledger of a private table's night, as CSV."""
    print(ledger_csv(run(_read(find_site(state, config, database), code, night))), end="")


async def _read(site: Site, code: str, night: int | None) -> Ledger:
    async with stored(site) as store:
        row = await store.tables.by_code(read_code(code) or "")
        if row is None:
            raise Refusal(f"No table has the invite code {code}. Its host sees the present one with HOST.")
        try:
            return await night_ledger(store, Poker().decode(row.state), night)
        except DecodeError:
            raise Refusal(f"The stored state of table {row.number} is damaged.") from None
