"""Random hands are exported, then replayed here and by pokerkit."""

import random
import warnings
from collections import Counter

import pytest
from msgspec import structs
from pokerkit import HandHistory

from door.cards.card import HIDDEN
from door.games.poker import events as ev
from door.games.poker import hand as engine
from door.games.poker.moves import Call, Discard, Fold, RaiseTo
from door.games.poker.phh.codes import CODES, OUR_CODE
from door.games.poker.phh.document import hands_in, history_of, to_toml
from door.games.poker.phh.notation import parse_steps
from door.games.poker.phh.replaying import Replay
from door.games.poker.phh.writing import fields_of
from door.games.poker.rules import capacity, faults
from door.games.poker.state import RULES_VERSION, Setup
from tests.poker.builders import PLAYERS, VARIANTS, only

STAKES = [
    {"ante": 0},
    {"ante": 3},
    {"small_blind": 2, "big_blind": 2},
    {"small_blind": 0, "big_blind": 3},
    {"raises": "unlimited"},
    {"raises": 1},
]
SETTINGS = [
    *STAKES,
    *({"limit": limit} for limit in ("spread", "fixed", "pot", "none")),
    *({"cycles": cycles} for cycles in (0, 2, 5)),
    {"jokers": 2},
    {"wild": "2 Js"},
    {"aces": "low"},
    {"ties": "suit"},
    {"min_discard": 2, "max_discard": 3},
]


def varied(rules, rng, settings):
    for change in rng.sample(settings, rng.randrange(4)):
        if not next(faults(changed := structs.replace(rules, **change)), None):
            rules = changed
    return rules


def random_hand(rules, rng, stray_folds):
    players = PLAYERS[: rng.randint(2, min(rules.max_players, capacity(rules)))]
    setup = Setup(7, rules, players, rng.randbytes(8), RULES_VERSION)
    if rules.big_blind and len(players) > 2:
        posts = ((len(players) - 1, rules.big_blind),) * (rng.random() < 0.1)
        setup = structs.replace(setup, dead_small_blind=rng.random() < 0.2, posts=posts)
    hand, events = engine.begin(setup, [rng.choice([1, 3, 12, 40, 77, 200, 200]) for _ in players])
    folds, raises = rng.choice([0, 0.1, 0.3]), rng.choice([0, 0.2, 0.5])
    while hand.queue:
        seat, options, move = hand.queue[0], engine.options(hand), Call()
        if rng.random() < stray_folds:
            seat, move = rng.choice([i for i, each in enumerate(hand.seats) if not each.folded]), Fold()
        elif options.phase == "draw":
            count = rng.choice([0, *range(options.min_discard, options.max_discard + 1)])
            move = Discard(tuple(rng.sample(range(1, len(hand.actor.hole) + 1), count)))
        elif rng.random() < folds and not options.bring_in:
            move = Fold()
        elif options.phase == "bet" and not options.no_raise and rng.random() < raises:
            move = RaiseTo(rng.choice([options.min_to, rng.randint(options.min_to, options.max_to)]))
        events += engine.play(hand, seat, move)
    return hand, events


def exports(hand, events):
    for viewer, all_cards in ((None, False), (1, False), (None, True)):
        yield to_toml(fields_of(hand, events, viewer=viewer, all_cards=all_cards))


def final_stacks(hand):
    return [seat.stack + hand.won(index) for index, seat in enumerate(hand.seats)]


def replayed(text):
    return Replay(history_of(hands_in(text)[""]))


def sizes(quick, slow):
    return pytest.mark.parametrize("hands", [quick, pytest.param(slow, marks=pytest.mark.slow)])


@sizes(12, 80)
@pytest.mark.parametrize("name", VARIANTS)
def test_every_variant_replays_to_the_same_stacks(name, hands):
    rng = random.Random(f"{name} {hands}")
    for _ in range(hands):
        hand, events = random_hand(varied(VARIANTS[name], rng, SETTINGS), rng, rng.choice([0, 0.05]))
        for text in exports(hand, events):
            played = replayed(text)
            assert played.finished and played.stacks == final_stacks(hand), text


@pytest.mark.parametrize("name", VARIANTS)
def test_an_export_names_only_cards_that_its_reader_saw(name):
    rng = random.Random(name)
    for _ in range(15):
        hand, events = random_hand(varied(VARIANTS[name], rng, SETTINGS), rng, 0.03)
        seen = {card for seat in hand.shown for card in hand.seats[seat].hole}
        seen |= {card for event in only(ev.BoardDealt, events) for card in event.board}
        for event in only(ev.CardsHeld, events):
            seen |= set(event.hole if event.reaches(1) else event.up)
        steps = parse_steps(fields_of(hand, events, viewer=1)["actions"], len(hand.seats))
        assert {card for step in steps for card in step.cards} - {HIDDEN} == seen


@sizes(6, 60)
@pytest.mark.parametrize("code", CODES)
def test_pokerkit_replays_exports(code, hands):
    rng = random.Random(f"{code} {hands}")
    name, limit = CODES[code]
    # Stud with blinds never has a public code.
    stakes = [each for each in STAKES if not (VARIANTS[name].bring_in and "big_blind" in each)]
    written = Counter()
    for _ in range(hands):
        rules = varied(structs.replace(VARIANTS[name], limit=limit), rng, stakes)
        hand, events = random_hand(rules, rng, rng.choice([0, 0, 0, 0.05]))
        for text in exports(hand, events):
            variant = hands_in(text)[""]["variant"]
            written[variant] += 1
            if variant == OUR_CODE:
                continue
            with warnings.catch_warnings(action="ignore"):  # of folds with nothing to call
                *_, state = HandHistory.loads(text)
            assert not state.status, text
            # pokerkit gives all of a pot's odd chips to one winner.
            odd = len(hand.awards) - len({award.pot for award in hand.awards})
            gaps = [abs(ours - theirs) for ours, theirs in zip(final_stacks(hand), state.stacks, strict=True)]
            assert max(gaps) <= odd, text
    assert set(written) <= {code, OUR_CODE}
    assert written[code] >= hands
