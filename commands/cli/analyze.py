"""`pokerdoor analyze`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from commands.cli.options import ConfigOption, StateOption
from commands.cli.progress import progress
from door.bots.video.results import Analysis, Hold
from door.cards.card import Cards, card_text, cards_text, is_joker, parse_card, parse_cards
from door.errors import Refusal, SetupError
from door.files import state_folder
from door.games.video.gam import find_game, read_gam, site_games
from door.games.video.paytable import MOST_UNITS, PayTable
from door.words import count, listed

app = typer.Typer()


@app.command()
def analyze(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="GAME-OR-FILE", help="A game's name or number, or a GAM file. Default: all."),
    ] = None,
    hand: Annotated[
        str | None, typer.Option(metavar="CARDS", help='Rank the holds of a hand, like "Th Ah Kh Jh 3c".')
    ] = None,
    units: Annotated[int, typer.Option(metavar="N", min=1, max=MOST_UNITS, help="The bet.")] = MOST_UNITS,
    state: StateOption = None,
    config: ConfigOption = None,
) -> None:
    """Work out a video poker game's exact return, or the best holds of a hand."""
    from door.bots.video.analyser import analyse, holds

    words = words or []
    if hand is not None:
        cards = _hand(hand, words)
        if not words:
            raise Refusal('Name the game too, like: pokerdoor analyze jacks --hand "Th Ah Kh Jh 3c"')
        tables = _chosen(" ".join(words), state)
        fitting = [table for table in tables if table.jokers >= sum(map(is_joker, cards))]
        if not fitting:
            raise Refusal(f"That is too many jokers for {listed([table.name for table in tables])}.")
        reports = (_holds(table, cards, units, holds(table, cards, units)) for table in fitting)
        print("\n\n".join(map("\n".join, reports)))
        return
    tables = _chosen(" ".join(words), state)
    with progress("Analysing", len(tables)) as advance:
        for table in tables:
            lines = _figures(table, units, analyse(table, units))
            print("\n".join(lines), end="\n" if table is tables[-1] else "\n\n")
            advance()


def _hand(typed: str, words: list[str]) -> Cards:
    """Without quotes, all but the first card arrive after the game's name. They are taken from there."""
    cards = parse_cards(typed)
    missing = 5 - len(cards)
    if 0 < missing <= len(words) and all(
        parse_card(word.strip(",")) is not None for word in words[-missing:]
    ):
        cards = parse_cards(" ".join([typed, *words[-missing:]]))
        del words[-missing:]
    if len(cards) != 5:
        raise Refusal(f'That is {count(len(cards), "card")}. Give five in quotes, like "Th Ah Kh Jh 3c".')
    for card in cards:
        if cards.count(card) > 1:
            raise Refusal(f"{card_text(card)} is there twice. A deck has one of each card.")
    return cards


def _chosen(typed: str, state: Path | None) -> list[PayTable]:
    path = Path(typed)
    if path.suffix.lower() == ".gam" or _is_file(path):
        if tables := read_gam(path, _warn):
            return list(tables.values())
        raise SetupError(f"{path}: There are no games in it. Each starts with a line like [Tens or Better].")
    try:
        folder = state_folder(state, create=False)
    except SetupError:
        if state:
            raise
        folder = None  # Our own games need no installation.
    games = site_games(folder, _warn)
    if not typed:
        return list(games.values())
    if name := find_game(games, typed):
        return [games[name]]
    raise Refusal(f"There is no game or file called {typed!r}. The games are: {'; '.join(games)}.")


def _is_file(path: Path) -> bool:
    try:
        return path.exists() and not path.is_dir()
    except OSError:
        return False


def _warn(message: str) -> None:
    print(f"pokerdoor: warning: {message}", file=sys.stderr)


def _figures(table: PayTable, units: int, analysis: Analysis) -> Iterator[str]:
    yield f"{table.name}, for {count(units, 'unit')}"
    yield f"Return: {analysis.percent:.4f}%"
    if analysis.percent > 100:
        yield "That is over 100%: a perfect player makes chips. Consider keeping it to practice."
    yield f"Variance: {analysis.variance:.4f}"
    rows = [
        (f"{line.name} ({line.code})", line.pays(units), share)
        for line, share in zip(table.lines, analysis.frequencies, strict=True)
    ]
    rows.append(("Nothing", 0, max(1 - sum(analysis.frequencies), 0)))
    width = max(len(name) for name, _, _ in rows)
    yield f"  {'Hand':{width}} {'Pays':>7} {'Frequency':>11} {'One in':>12} {'Of return':>10}"
    for name, pay, share in rows:
        one_in = f"{1 / share:,.1f}" if share > 1e-14 else "never"
        yield f"  {name:{width}} {pay:7,} {share:11.6%} {one_in:>12} {share * pay / units:10.4%}"


def _holds(table: PayTable, cards: Cards, units: int, ranked: list[Hold]) -> Iterator[str]:
    yield f"{table.name}, for {count(units, 'unit')}: {cards_text(cards)}"
    yield f"  {'Hold':16} {'Positions':9} {'Value':>10}"
    for hold in ranked:
        kept = cards_text(cards[position - 1] for position in hold.positions) or "nothing"
        yield f"  {kept:16} {''.join(map(str, hold.positions)):9} {hold.value:10.4f}"
    best = ranked[0]
    yield f"A value is the units returned for each unit bet. Of the best hold's {count(best.draws, 'draw')}:"
    outcomes: dict[str, int] = {}
    for line, draws in zip(table.lines, best.counts, strict=True):
        outcomes[line.name] = outcomes.get(line.name, 0) + draws
    for name, draws in (*outcomes.items(), ("Nothing", best.draws - sum(best.counts))):
        if draws:
            yield f"  {draws:9,} {name}"
