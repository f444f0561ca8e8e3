"""`pokerdoor arena`."""

from pathlib import Path
from typing import Annotated

import typer

from commands.cli.options import ConfigOption, StateOption
from commands.cli.progress import progress
from door.errors import SetupError
from door.files import state_folder
from door.games.poker.variants import DEFAULT_VARIANT, site_variants

app = typer.Typer()

_BOTS = "easy, normal, shark, heuristic, lbr, or a baseline or exploiter from docs/ai.md."
_GAMES = "Any poker game, or deuces, limit-holdem or nolimit-holdem."


@app.command()
def arena(
    first: Annotated[str, typer.Argument(metavar="A", help=_BOTS)],
    second: Annotated[str, typer.Argument(metavar="B", help="The bot in every other seat.")],
    game: Annotated[str, typer.Option(metavar="G", help=_GAMES)] = DEFAULT_VARIANT,
    hands: Annotated[int, typer.Option(metavar="N", max=10**8, help="Rounded up to whole deals.")] = 2000,
    seed: Annotated[int, typer.Option(metavar="S", help="Fixes the cards and the bots' luck.")] = 1,
    seats: Annotated[int, typer.Option(metavar="N", help="Players at the table.")] = 2,
    wild: Annotated[str | None, typer.Option(metavar="CARDS", help="Wild ranks or cards, like 2.")] = None,
    limit: Annotated[str | None, typer.Option(metavar="KIND", help="spread, fixed, pot or none.")] = None,
    state: StateOption = None,
    config: ConfigOption = None,
    resit: Annotated[int | None, typer.Option(metavar="N", help="Forget all habits every N hands.")] = None,
    stack: Annotated[
        int | None, typer.Option(metavar="N", max=10**6, help="Big blinds, or else smallest bets.")
    ] = None,
    all_in_ev: Annotated[
        bool, typer.Option("--all-in-ev", help="Share all-in pots by chance to win.")
    ] = False,
) -> None:
    """Measure one poker bot against another, on duplicate deals."""
    from door.bots.arena.games import game_named
    from door.bots.arena.match import Match, unit_of

    first, second = first.lower(), second.lower()
    rules = game_named(site_variants(_folder(state)), game, wild, limit)
    match = Match(first, second, rules, hands, seed, seats, resit=resit, stack=stack, all_in_ev=all_in_ev)
    rivals = second if seats == 2 else f"{seats - 1} {second} seats"
    wilds = f", {rules.wild} wild" if rules.wild else ""
    stakes = "no" if rules.limit == "none" else rules.limit
    print(f"{first} against {rivals} at {rules.title}{wilds}, {stakes} limit", flush=True)
    with progress("Playing", match.deals) as advance:
        result = match.run(advance)
    chips, unit = unit_of(rules)
    print(f"{result.hands:,} hands, seed {seed}. Won per hand in {unit} of {chips}, with the 95% interval:")
    print(f"{first}: {result}")


def _folder(state: Path | None) -> Path | None:
    """Where a sysop's own games are. The arena needs no state folder unless one was named."""
    try:
        return state_folder(state, create=False)
    except SetupError:
        if state:
            raise
        return None
