import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

from door.bots.poker import _short_stack, jobs
from door.bots.poker._payoffs import Payoffs
from door.bots.poker._starting_hands import kind_of, matchups
from door.bots.poker._tournament import decide
from door.cards.card import parse_cards
from door.games.poker import hand as engine
from door.games.poker.habits import NO_HABITS, after_hand
from door.games.poker.moves import AllIn, Call, Fold, RaiseTo
from door.games.tournament._icm import equities
from door.games.tournament._structures import level_rules, site_structures
from tests.bots.spots import HOLDEM, HOLES, dealt, seen, share
from tests.poker.builders import VARIANTS
from tests.poker.random_rules import with_random_settings

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

STANDARD = site_structures().blinds["standard"]
WINNER, THREE = (100,), (50, 30, 20)


def played(hand, prizes=WINNER, others=(), habits=None):
    """The share of all starting hands that don't fold."""
    view = seen(hand, habits=habits)
    return 1 - share(_short_stack.mix(view, HOLES, Payoffs(view, prizes, others)), Fold)


@pytest.mark.parametrize(
    ("mine", "theirs", "chance"),
    [("As Ah", "Ks Kh", 0.82), ("As Kh", "Qs Qh", 0.43), ("7s 2h", "7h 2s", 0.5)],
)
def test_the_table_has_the_well_known_matchups(mine, theirs, chance):
    at = kind_of(parse_cards(mine)), kind_of(parse_cards(theirs))
    meets, wins = matchups()
    assert wins[at] / meets[at] == pytest.approx(chance, abs=0.01)


def test_worths_follow_exact_icm():
    payoffs = Payoffs(seen(dealt([3000, 1000, 500])), THREE, (2000, 4000, 700))
    for winner, after in ((0, [4000, 0, 500]), (1, [2000, 2000, 500])):
        worth = 50 * payoffs.worth(0, [1000, 1000, 0], [winner])
        assert worth == pytest.approx(equities([*after, 2000, 4000, 700], THREE)[0], rel=0.02)


def test_heads_up_at_ten_blinds_is_near_the_equilibrium():
    assert played(dealt([1000, 1000])) == pytest.approx(0.58, abs=0.03)
    assert played(dealt([1000, 1000], AllIn())) == pytest.approx(0.37, abs=0.03)


def test_ranges_follow_stack_and_position():
    assert played(dealt([400, 400])) > 0.68
    assert played(dealt([1000] * 6)) + 0.1 < played(dealt([1000] * 6, Fold(), Fold(), Fold()))


@pytest.mark.parametrize(
    ("prizes", "others"),
    [(THREE, (1000, 100)), ((100,) * 40, (1000,) * 36 + (100,) * 3)],
    ids=["sng", "field"],
)
def test_calls_are_tight_on_the_bubble(prizes, others):
    assert played(dealt([1000, 3000], AllIn()), prizes, others) < 0.2


def test_a_player_who_always_jams_is_called_wider():
    hand, habits = dealt([1000, 1000], AllIn()), NO_HABITS
    for _ in range(40):
        habits = after_hand(habits, 1, HOLDEM, 2, hand.history)
    assert played(hand, habits={1: habits}) > 0.45


@pytest.mark.parametrize("level", ["easy", "normal", "shark"])
@pytest.mark.parametrize(("limit", "total"), [("none", 1200), ("pot", 350)])
def test_a_short_stack_jams_or_folds(level, limit, total):
    hand = dealt([1200] * 6, rules=replace(HOLDEM, limit=limit))
    assert decide(level, seen(hand, parse_cards("As Ah")), 1, THREE, ()) == RaiseTo(total)
    assert decide(level, seen(hand, parse_cards("7s 2h")), 1, THREE, ()) == Fold()


def test_a_deep_stack_plays_as_for_cash():
    for seed in range(10):
        view = seen(dealt([10_000] * 3, seed=seed))
        assert decide("normal", view, seed, THREE, (500,)) == jobs.decide("normal", view, seed)


def test_a_deep_call_for_the_tournament_respects_the_prizes():
    view = seen(dealt([5000, 9000], AllIn()), parse_cards("Qs Qh"))
    assert decide("normal", view, 1, WINNER, (10,)) == Call()
    assert decide("normal", view, 1, (50, 50), (10,)) == Fold()


def test_a_very_short_stack_commits_in_other_games():
    rules = level_rules(VARIANTS["razz"], STANDARD, 3)
    views = [seen(dealt([200] * 4, Call(), rules=rules, seed=seed)) for seed in range(40)]
    raises = sum(isinstance(decide("normal", view, 1, WINNER, ()), RaiseTo) for view in views)
    assert raises > sum(isinstance(jobs.decide("normal", view, 1), RaiseTo) for view in views)


@pytest.mark.parametrize(
    "seeds", [range(2), pytest.param(range(2, 20), marks=pytest.mark.slow)], ids=["quick", "long"]
)
@pytest.mark.parametrize("name", [*VARIANTS, *["holdem"] * 5])
def test_every_move_is_legal(name, seeds, request):
    for seed in seeds:
        rng = Random(f"{request.node.name} {seed}")
        game = with_random_settings(VARIANTS[name], rng) if seed % 2 else VARIANTS[name]
        stacks = rng.choices([1, 10, 60, 150, 400, 1100, 5000], k=rng.randint(2, game.max_players))
        others = tuple(rng.choices([0, 1, 900], k=rng.choice([0, 3, 500])))
        prizes = rng.choice([(), (0,), WINNER, THREE, (7,) * 600])
        hand = dealt(stacks, rules=level_rules(game, STANDARD, 3), seed=rng.random())
        while hand.actor:
            move = decide(rng.choice(["easy", "normal", "shark"]), seen(hand), seed, prizes, others)
            engine.play(hand.copy(), hand.queue[0], move)
            # Callers limp and make small raises, which leads to spots that bots alone never reach.
            options = engine.options(hand)
            if options.phase == "bet" and rng.random() < 0.3:
                move = RaiseTo(options.min_to) if not options.no_raise and rng.random() < 0.5 else Call()
            engine.play(hand, hand.queue[0], move)
        assert hand.phase == "over"


def test_a_node_can_name_the_job_without_loading_numpy():
    code = "import sys, door.bots.poker._tournament; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
