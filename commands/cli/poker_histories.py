"""The poker side of `export` and `replay`."""

import sys
from collections.abc import Iterable, Iterator
from decimal import Decimal

from commands._stored_hands import played_again
from door.cards.card import HIDDEN, Cards, cards_text
from door.errors import Refusal
from door.games.poker import events as ev
from door.games.poker.phh._pieces import each_hand
from door.games.poker.phh.chips import amounts_text
from door.games.poker.phh.document import Fields, history_of, to_toml
from door.games.poker.phh.replaying import Replay
from door.games.poker.phh.writing import fields_of
from door.screen.marks import PLAIN
from door.screen.poker.front import POKER
from door.screen.table_lines import Reader
from door.store.records import StoredHand
from door.text import clean
from door.words import capital

ONLOOKER = Reader(player=0, table=0)


def export(stored: StoredHand, viewer: int | None, *, all_cards: bool, headed: bool) -> str:
    hand, events = played_again(stored)
    return to_toml(fields_of(hand, events, viewer=viewer, all_cards=all_cards), stored.id if headed else None)


def replay(source: str, text: str, *, stacks_only: bool) -> Iterator[str]:
    """Print each hand in the text, and yield each problem."""
    try:
        yield from _replay_each(source, each_hand(text), stacks_only)
    except Refusal as refusal:
        yield f"{source}: {refusal}"


def _replay_each(source: str, hands: Iterable[tuple[str, Fields]], stacks_only: bool) -> Iterator[str]:
    for heading, fields in hands:
        label = f"{source}[{clean(heading)}]" if heading else source
        try:
            played = Replay(history_of(fields))
        except Refusal as refusal:
            yield f"{label}: {refusal}"
            continue
        stacks = amounts_text(played.stacks)
        print(f"{label}: {stacks}" if stacks_only else "\n".join(_story(label, played)))
        if stacks_only and played.rake:
            sys.stdout.flush()
            print(f"pokerdoor: {label}: {_rake_text(played)}", file=sys.stderr)
        if not played.agrees:
            recorded = amounts_text(played.history.amounts("finishing_stacks"))
            lead = "The actions give" if played.finished else "The hand stops unfinished, at"
            yield f"{label}: {lead} {stacks}, but finishing_stacks has {recorded}."


def _rake_text(played: Replay) -> str:
    return f"The house keeps a rake of {amounts_text([played.rake])}."


def _stack_text(stack: Decimal, gain: Decimal | None = None) -> str:
    if stack.is_finite():
        return amounts_text([stack])
    return "unknown" if gain is None else f"unknown ({gain.normalize():+f})"


def _story(label: str, played: Replay) -> Iterator[str]:
    history, players = played.history, played.hand.setup.players

    def by_player(amounts: Iterable[str]) -> str:
        return ", ".join(f"{p.name} {amount}" for p, amount in zip(players, amounts, strict=True))

    number = "" if history.hand is None else f", hand {clean(str(history.hand))}"
    yield f"{label}: {capital(clean(played.rules.title))} ({history.variant}){number}"
    yield f"Stacks: {by_player(map(_stack_text, history.starting_stacks))}"
    if any(history.antes):
        yield f"Antes: {by_player(map(_stack_text, history.antes[:: -1 if len(players) == 2 else 1]))}"
    if played.unit.places:
        yield f"Bets and pots are counted in units of {played.unit.amount(1):f}."
    held: dict[int, Cards] = {}
    for event in played.events:
        if isinstance(event, ev.CardsHeld) and event.to:
            if held.get(event.to[0]) != event.hole and set(event.hole) - {HIDDEN, *event.up}:
                yield f"{players[event.to[0] - 1].name} holds {cards_text(event.hole)}."
            held[event.to[0]] = event.hole
        elif event.to is None and not isinstance(event, ev.HandBegan | ev.TurnBegan):
            yield from POKER.tell(event, ONLOOKER).translate(PLAIN).splitlines()
    if not played.finished:
        yield "The history stops before the hand is decided."
    if played.rake:
        yield _rake_text(played)
    lead = "Final stacks" if played.finished else "Stacks behind"
    yield f"{lead}: {by_player(map(_stack_text, played.stacks, played.gains))}\n"
