"""Hands in the trackers' text, read back by pokerkit."""

import random
from collections import Counter

import pytest
from msgspec import structs
from pokerkit import HandHistory

from door.cards.card import cards_text
from door.games.contract import Player
from door.games.poker import events as ev
from door.games.poker import hand as engine
from door.games.poker._pokerstars import history_text, why_unfit
from door.games.poker.moves import Call, Fold, RaiseTo
from door.games.poker.state import RULES_VERSION, Setup
from tests.poker.builders import PLAYERS, VARIANTS, Felt, only

HOLDEM = VARIANTS["holdem"]


def called_down(rules, players=PLAYERS[:3], first=()):
    hand, events = engine.begin(Setup(7, rules, players, b"seed", RULES_VERSION), [100] * len(players))
    for seat, move in first:
        events += engine.play(hand, seat, move)
    while hand.queue:
        events += engine.play(hand, hand.queue[0], Call())
    return hand, events


def random_hand(rng):
    """Without the blinds that docs/trackers.md says pokerkit misreads."""
    players = PLAYERS[: rng.randint(2, 8)]
    ring = len(players) > 2
    posts = ((rng.randrange(2, len(players)), 2),) if ring and rng.random() < 0.3 else ()
    setup = Setup(7, HOLDEM, players, rng.randbytes(8), RULES_VERSION, posts=posts)
    muckers = tuple(seat for seat in range(len(players)) if rng.random() < 0.5)
    setup = structs.replace(setup, dead_small_blind=ring and rng.random() < 0.25, muckers=muckers)
    hand, events = engine.begin(setup, [rng.choice([2, 3, 12, 40, 77, 200, 200]) for _ in players])
    folds, raises = rng.choice([0, 0.1, 0.4]), rng.choice([0, 0.2, 0.5])
    while hand.queue:
        options, move = engine.options(hand), Call()
        if rng.random() < folds:
            move = Fold()
        elif not options.no_raise and rng.random() < raises:
            move = RaiseTo(rng.choice([options.min_to, rng.randint(options.min_to, options.max_to)]))
        events += engine.play(hand, hand.queue[0], move)
    return hand, events


def odd_chips(hand):
    """pokerkit hands out several in another way: it joins the pots that the same players split."""
    pots = [
        [award.chips for award in hand.awards if award.pot == pot] for pot in range(hand.awards[-1].pot + 1)
    ]
    return sum(sum(shares) % len(shares) for shares in pots)


def stacks_read(text):
    (history,) = HandHistory.from_pokerstars(text, error_status=True)
    return list(history)[-1].stacks


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("hands", [80, pytest.param(1500, marks=pytest.mark.slow)])
def test_pokerkit_reads_the_same_stacks(hands):
    rng, met = random.Random(1), Counter()
    for _ in range(hands):
        hand, events = random_hand(rng)
        assert why_unfit(hand, events) is None
        text = history_text(hand, events, 1, 0, rng.choice([(), (1,), range(9)]))
        stacks = [seat.stack + hand.won(index) for index, seat in enumerate(hand.seats)]
        if odd_chips(hand) < 2:
            assert stacks_read(text) == stacks, text
            met.update(side=hand.awards[-1].pot, post=len(hand.setup.posts), dead=hand.setup.dead_small_blind)
            met.update(uncalled=len(only(ev.Returned, events)))
    assert min(met.values()) >= 5


@pytest.mark.parametrize(("open_to", "written"), [((), False), ((1,), False), ((3,), True)])
def test_a_folded_hand_is_written_only_when_asked_for(open_to, written):
    hand, events = called_down(HOLDEM, first=[(2, Fold())])
    assert (cards_text(hand.muck) in history_text(hand, events, 1, 0, open_to)) == written


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["shortdeck", "pineapple", "badugi"])
def test_no_other_game_passes_for_holdem_or_omaha(name):
    felt = Felt(VARIANTS[name], 50, 50).deal().call_down()
    assert why_unfit(felt.hand, []) == "not hold'em or Omaha by the usual rules"


def test_a_mucked_hand_is_written_only_when_asked_for():
    setup = Setup(7, HOLDEM, PLAYERS[:6], b"seed", RULES_VERSION, muckers=tuple(range(6)))
    hand, events = engine.begin(setup, [100] * 6)
    while hand.queue:
        events += engine.play(hand, hand.queue[0], Call())
    assert hand.mucked
    for seat in (hand.seats[index] for index in hand.mucked):
        assert cards_text(seat.hole) not in history_text(hand, events, 1, 0, ())
        assert cards_text(seat.hole) in history_text(hand, events, 1, 0, (seat.player.id,))


def test_names_stay_text():
    names = ("x: folds", "y (9 in chips)\nSeat 9", "x:_folds")
    hand, events = called_down(HOLDEM, tuple(Player(*pair) for pair in enumerate(names, 1)))
    assert stacks_read(history_text(hand, events, 1, 0, ())) == [98 + hand.won(seat) for seat in range(3)]


@pytest.mark.parametrize(
    ("name", "game"), [("omaha", "Omaha Pot Limit"), ("omaha8", "Omaha Hi/Lo"), ("omaha5", "5 Card Omaha")]
)
def test_omaha_is_named(name, game):
    hand, events = called_down(VARIANTS[name])
    assert why_unfit(hand, events) is None
    assert history_text(hand, events, 1, 0, ()).startswith(f"PokerStars Hand #7:  {game} ")


@pytest.mark.parametrize(
    ("changes", "first", "reason"),
    [
        ({"wild": "2"}, (), "usual rules"),
        ({"limit": "spread"}, (), "spread"),
        ({"small_blind": 0, "big_blind": 0, "ante": 1}, (), "big blind"),
        ({}, [(0, Fold())], "out of turn"),
    ],
)
def test_a_hand_that_would_be_misread_is_unfit(changes, first, reason):
    assert reason in why_unfit(*called_down(structs.replace(HOLDEM, **changes), first=first))
