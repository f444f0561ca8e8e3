"""The video poker side of `export` and `replay`."""

from collections.abc import Iterator

from door.cards.card import cards_text
from door.errors import Refusal
from door.games.video.log import LoggedHand, is_log, read_line
from door.store.records import StoredHand
from door.words import count


def export(stored: StoredHand) -> str:
    from commands._stored_hands import logged

    return logged(stored)


def replay(source: str, text: str, *, stacks_only: bool) -> Iterator[str]:
    """Print each hand in the text, and yield each problem."""
    if not is_log(text):
        yield f"{source}: There are no video poker hands in it. Each is a line of numbers like +10 +23 -01."
        return
    if stacks_only:
        yield f"{source}: A LOG file records no stacks. Leave out --stacks."
        return
    hands = wins = 0
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            hand = read_line(line)
        except Refusal as refusal:
            yield f"{source}, line {number}: {refusal}"
            continue
        hands += 1
        wins += bool(hand.win)
        print(f"{number}. {_story(hand)}")
    print(f"{source}: {count(hands, 'hand')}, {count(wins, 'win')}.")


def _story(hand: LoggedHand) -> str:
    wilds = [card for card in (*hand.dealt, *hand.drawn) if card in hand.wilds]
    dealt = f"Dealt {cards_text(hand.dealt)}, held {cards_text(hand.held) or 'nothing'}"
    drew = f", drew {cards_text(hand.drawn)}" if hand.drawn else ""
    note = f" (wild: {cards_text(wilds)})" if wilds else ""
    return f"{dealt}{drew}{note}.\n   {cards_text(hand.final)}: {hand.win or 'no win'}"
