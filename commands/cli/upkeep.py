"""`pokerdoor check`."""

from typing import Annotated

import typer

from commands.cli.options import ConfigOption, Site, StateOption, find_site, run, stored
from commands.cli.progress import progress
from door.screen.words import count
from door.services.check import problems
from door.services.node import all_games

app = typer.Typer()

RECENT_HANDS = 1000


@app.command()
def check(
    every_hand: Annotated[
        bool, typer.Option("--all", help=f"Replay every hand, not the last {RECENT_HANDS}.")
    ] = False,
    state: StateOption = None,
    config: ConfigOption = None,
) -> None:
    """Verify the database, the ledger and the hands. Exits 0 only if all is sound."""
    if not run(_check(find_site(state, config), every_hand)):
        raise typer.Exit(1)


async def _check(site: Site, every_hand: bool) -> bool:
    found = 0
    async with stored(site) as store:
        hands = await store.hands.count()
        hands = hands if every_hand else min(hands, RECENT_HANDS)
        with progress("Replaying hands", hands) as advance:
            async for problem in problems(store, all_games(lambda: site.settings), hands, advance):
                found += 1
                print(problem)
    verdict = f"Found {count(found, 'problem')} in" if found else "All is sound:"
    print(f"{verdict} the database, the ledger and {count(hands, 'hand')}.")
    return not found
