"""The poker engine against pokerkit: python -m benchmarks.engine

Both are timed in CPU seconds, in alternating rounds, from a cold start.
"""

import sys
from collections.abc import Callable
from random import Random
from time import process_time

import pokerkit

from door.cards.card import cards_text
from door.cards.ranking import ranker
from door.games.contract import Player
from door.games.poker import hand as engine
from door.games.poker.events import YourTurn
from door.games.poker.moves import Call, Fold, Move, RaiseTo
from door.games.poker.pots import result_events
from door.games.poker.state import RULES_VERSION, Setup
from door.games.poker.variants import site_variants

ROUNDS = 7
HANDS = 300  # in a round
EVALUATIONS = 3000
STACKS = (200,) * 6
PLAYERS = tuple(Player(number, f"seat{number}") for number in range(1, len(STACKS) + 1))
HOLDEM = site_variants()["holdem"]


def choose(rng: Random, owed: int, least_raise: int | None) -> Move:
    roll = rng.random()
    if roll < 0.15 and least_raise:
        return RaiseTo(least_raise)
    return Fold() if roll > 0.7 and owed else Call()


def our_hands(seed: int) -> int:
    """Whole hands, with the shuffle and every event that a table would send. Returns the moves made."""
    rng, moves = Random(seed), 0
    for number in range(HANDS):
        setup = Setup(number, HOLDEM, PLAYERS, f"{seed} {number}".encode(), RULES_VERSION)
        hand, events = engine.begin(setup, STACKS)
        while isinstance(prompt := events[-1], YourTurn):
            hand = hand.copy()  # as a table does before each move
            events = engine.play(hand, hand.queue[0], choose(rng, prompt.options.call, prompt.options.min_to))
            moves += 1
        result_events(hand)
    return moves


def their_hands(seed: int) -> int:
    rng, moves = Random(seed), 0
    blinds = (HOLDEM.small_blind, HOLDEM.big_blind)
    game = pokerkit.NoLimitTexasHoldem(tuple(pokerkit.Automation), True, 0, blinds, HOLDEM.min_bet)
    for _ in range(HANDS):
        state = game(STACKS, len(STACKS))
        while state.status:
            owed, least = state.checking_or_calling_amount, state.min_completion_betting_or_raising_to_amount
            match choose(rng, owed or 0, least):
                case RaiseTo(chips):
                    state.complete_bet_or_raise_to(chips)
                case Fold():
                    state.fold()
                case _:
                    state.check_or_call()
            moves += 1
    return moves


def timed(work: Callable[[], int]) -> tuple[float, int]:
    start = process_time()
    result = work()
    return process_time() - start, result


def race_hands(seed: int) -> tuple[float, float]:
    (ours, our_moves), (theirs, their_moves) = (
        timed(lambda: our_hands(seed)),
        timed(lambda: their_hands(seed)),
    )
    if our_moves != their_moves:
        sys.exit(f"The engines played different hands: {our_moves} moves against {their_moves}.")
    return ours, theirs


def race_evaluations(seed: int) -> tuple[float, float]:
    """New cards each round, already in each library's own form."""
    rng, rank = Random(seed), ranker("high")
    sevens = [rng.sample(range(52), 7) for _ in range(EVALUATIONS)]
    parsed = [tuple(pokerkit.Card.parse(cards_text(cards, ""))) for cards in sevens]
    ours, _ = timed(lambda: len([rank(cards) for cards in sevens]))
    theirs, _ = timed(lambda: len([pokerkit.StandardHighHand.from_game(cards) for cards in parsed]))
    return ours, theirs


def report(title: str, race: Callable[[int], tuple[float, float]], count: int, target: int) -> bool:
    ours, theirs = (ROUNDS * count / sum(times) for times in zip(*map(race, range(ROUNDS)), strict=True))
    print(f"{title}: {ours:,.0f} a second, pokerkit {theirs:,.0f}: {ours / theirs:.1f}x (target {target}x)")
    return ours >= target * theirs


def main() -> int:
    met = [
        report("Seven-card evaluations", race_evaluations, EVALUATIONS, 50),
        report("Six-handed hold'em hands", race_hands, HANDS, 10),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
