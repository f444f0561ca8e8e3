"""`pokerdoor paigow`."""

from collections.abc import Iterator
from typing import Annotated, get_args

import typer
from msgspec.structs import replace

from commands.cli.progress import progress
from door.bots.paigow.census import HANDS
from door.bots.paigow.side_bets import PARTS, fortune_counts, fortune_edge, push_ace_edge
from door.bots.paigow.simulation import PACKETS, WAGER, main_edges
from door.cards.card import Cards, card_text, cards_text, is_joker, parse_cards
from door.errors import Refusal
from door.games.paigow.fortune import ENVY_WAGER, fortune_line, fortune_table
from door.games.paigow.hands import high_name, low_name
from door.games.paigow.house_way import house_way
from door.settings.casino import DEFAULT_TABLES, PaiGowRules, PushAcePays
from door.words import capital, count

app = typer.Typer()

DEFAULT_HANDS = 210_000
_VARIANT_NAMES = {"classic": "Classic", "ez": "EZ", "no_push": "No Push", "face_up": "Face Up"}


@app.command()
def paigow(
    cards: Annotated[
        list[str] | None, typer.Argument(metavar="CARDS", help="Seven, like As Kd 9h 9c 5s 3d O.")
    ] = None,
    odds: Annotated[bool, typer.Option("--odds", help="Work out the house's edge on each wager.")] = False,
    hands: Annotated[
        int | None,
        typer.Option(metavar="N", min=1000, max=10**8, help=f"Hands to simulate. Default: {DEFAULT_HANDS}."),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="The simulation's seed. Default: 1.")] = None,
    wheel_low: Annotated[
        bool, typer.Option("--a2345-lowest", help="Rank A-2-3-4-5 as the lowest straight, not the second.")
    ] = False,
) -> None:
    """Set a pai gow hand the house way, or work out the odds."""
    if bool(cards) == odds:
        raise Refusal("Give either seven cards, like As Kd 9h 9c 5s 3d O, or --odds.")
    if cards and (hands is not None or seed is not None):
        raise Refusal("--hands and --seed go with --odds, not with cards.")
    if cards:
        lines = _setting(_seven(" ".join(cards)), not wheel_low)
    else:
        lines = _odds(hands or DEFAULT_HANDS, 1 if seed is None else seed, not wheel_low)
    for line in lines:
        print(line, flush=True)


def _seven(typed: str) -> Cards:
    cards = parse_cards(typed)
    if sum(map(is_joker, cards)) > 1:
        raise Refusal("That is too many jokers. A pai gow deck has one.")
    for card in cards:
        if cards.count(card) > 1:
            raise Refusal(f"{card_text(card)} is there twice. A deck has one of each card.")
    if len(cards) != 7:
        raise Refusal(f"That is {count(len(cards), 'card')}. A pai gow hand has seven.")
    return cards


def _setting(seven: Cards, wheel_second: bool) -> Iterator[str]:
    setting = house_way(seven, wheel_second)
    yield f"High: {cards_text(setting.high)} ({high_name(setting.high, wheel_second)})"
    yield f"Low: {cards_text(setting.low)} ({low_name(setting.low)})"
    plain, envied = fortune_line(seven, envy=False), fortune_line(seven, envy=True)
    if plain is None or envied is None:
        yield "Fortune: nothing"
        return
    other_odds = f"{envied.odds} to 1, and " if envied.odds != plain.odds else ""
    envy = f" (with Envy, {other_odds}{envied.envy} to the other bettors)" if envied.envy else ""
    yield f"Fortune: {plain.name}, {plain.odds} to 1{envy}"


def _odds(hands: int, seed: int, wheel_second: bool) -> Iterator[str]:
    with progress("Counting", PARTS) as advance:
        counts = fortune_counts(advance)
    yield f"Fortune, exactly, over all {HANDS:,} hands"
    yield f"  {'Holding':22} {'Hands':>11} {'Pays':>5} {'With Envy':>10} {'Envy prize':>11}"
    for plain, envied in zip(fortune_table(False), fortune_table(True), strict=True):
        pays = f"{plain.odds:5} {envied.odds:10} {envied.envy or '':>11}".rstrip()
        yield f"  {capital(plain.name):22} {counts[plain.name]:11,} {pays}"
    yield f"  {'Nothing':22} {HANDS - counts.total():11,}"
    yield f"  House edge without Envy: {float(fortune_edge(counts, False)):.4%}"
    yield f"  With Envy, before its prizes: {float(fortune_edge(counts, True)):.4%}"
    yield f"  With Envy, six players betting {ENVY_WAGER}: {float(fortune_edge(counts, True, others=5)):.4%}"

    yield "\nPush Ace High, exactly"
    for table in get_args(PushAcePays):
        edge = push_ace_edge(PaiGowRules(variant="face_up", push_ace_high=table))
        yield f"  House edge on {table}: {float(edge):.4%}"

    deals = -(-hands // PACKETS)
    tables = [replace(table.pai_gow, a2345_second_highest=wheel_second) for table in DEFAULT_TABLES]
    with progress("Simulating", deals) as advance:
        edges = main_edges(tables, deals, seed, advance)
    yield f"\nMain wager of {WAGER}, house way against house way: {deals * PACKETS:,} hands, seed {seed}"
    for rules, (share, margin) in zip(tables, edges, strict=True):
        yield f"  {_VARIANT_NAMES[rules.variant]}: {share:.2%} ± {margin:.2%}"
    yield "  Each is the house edge with its 95% interval."
    yield "  Face Up's is lower for a player who sets against the dealer's open cards."
