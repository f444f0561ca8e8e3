from decimal import Decimal
from pathlib import Path

import pytest

from door.errors import Refusal
from tests.phh.test_reading import ALL_IN, BOARD, DEAL, history
from tests.phh.test_round_trip import replayed
from tests.shell.conftest import pokerdoor  # noqa: F401

SAMPLES = Path(__file__).parent / "samples"
SHOWDOWN = f"{DEAL}; {ALL_IN}; {BOARD}"  # p1 wins a pot of 200
SPLIT = f"d dh p1 ????; d dh p2 AsKh; d dh p3 AdKc; p3 cbr 100; p1 f; p2 cc; {BOARD}"  # a pot of 201
INF = Decimal("inf")


def played(actions, **fields):
    return replayed(history(actions, **fields).replace("'inf'", "inf"))


def test_the_raked_sample(pokerdoor):  # noqa: F811
    path, rake = SAMPLES / "raked.phh", "The house keeps a rake of 2.\n"
    assert pokerdoor("replay", path, "--stacks") == (0, f"{path}: 118 80\n", f"pokerdoor: {path}: {rake}")
    status, out, err = pokerdoor("replay", path)
    assert (status, err) == (0, "")
    assert out.endswith(f"{rake}Final stacks: p1 118, p2 80\n\n")


def test_the_sample_with_unknown_stacks(pokerdoor):  # noqa: F811
    path = SAMPLES / "unknown-stacks.phh"
    assert pokerdoor("replay", path, "--stacks") == (0, f"{path}: inf inf\n", "")
    status, out, err = pokerdoor("replay", path)
    assert (status, err) == (0, "")
    assert "\nStacks: p1 unknown, p2 unknown\n" in out
    assert out.endswith("Final stacks: p1 unknown (+1), p2 unknown (-1)\n\n")


@pytest.mark.parametrize(
    ("actions", "fields", "stacks", "rake"),
    [
        (SHOWDOWN, {"finishing_stacks": [195, 0, 100]}, [195, 0, 100], 5),
        (SHOWDOWN, {"winnings": [197.25, 0, 0]}, [197.25, 0, 100], 2.75),
        (SHOWDOWN, {"finishing_stacks": [150, 0, 100], "winnings": [150, 0, 0]}, [150, 0, 100], 50),
        (SHOWDOWN, {"finishing_stacks": [195, 0, 100], "winnings": [0, 0, 0]}, [195, 0, 100], 5),
        (SHOWDOWN, {"finishing_stacks": [200, 0, 100], "winnings": [195, 0, 0]}, [200, 0, 100], 0),
        (SHOWDOWN, {"winnings": [100, 0, 0]}, [200, 0, 100], 0),
        (SHOWDOWN, {"starting_stacks": ["inf", 100, 100], "winnings": [195, 0, 0]}, [INF, 0, 100], 5),
        (SPLIT, {"finishing_stacks": [99, 99.5, 99.5]}, [99, 99.5, 99.5], 2),
        (SPLIT, {"winnings": [0, 99, 99]}, [99, 99, 99], 3),
    ],
)
def test_a_rake_comes_off_the_winners(actions, fields, stacks, rake):
    hand = played(actions, **fields)
    assert (hand.stacks, hand.rake, hand.agrees) == (stacks, rake, True)


@pytest.mark.parametrize(
    "fields",
    [
        {"finishing_stacks": [200, 0, 98]},
        {"finishing_stacks": [195, 5, 100]},
        {"finishing_stacks": [205, 0, 100]},
        {"finishing_stacks": [150, 0, 100]},
        {"finishing_stacks": [150, 0, 100], "winnings": [195, 0, 0]},
        {"finishing_stacks": ["inf", 1, 100]},
    ],
)
def test_other_differences_are_no_rake(fields):
    hand = played(SHOWDOWN, **fields)
    assert (hand.stacks, hand.rake, hand.agrees) == ([200, 0, 100], 0, False)


def test_an_unknown_stack_covers_any_bet():
    actions = f"{DEAL}; p3 cbr 5000000000.5; p1 cc; p2 f; {BOARD}"
    hand = played(actions, starting_stacks=[40, "inf", "inf"], finishing_stacks=[82, "inf", "inf"])
    assert (hand.stacks, hand.gains, hand.agrees) == ([82, INF, INF], [42, -2, -40], True)


@pytest.mark.parametrize(
    ("actions", "fields", "reason"),
    [
        (f"{DEAL}; p3 cbr 3", {"starting_stacks": ["inf"] * 3}, "never taken to be all-in"),
        (DEAL, {"starting_stacks": ["-inf", 1, 1]}, "starting_stacks: -Infinity is not an amount"),
        (DEAL, {"starting_stacks": ["nan", 1, 1]}, "starting_stacks: NaN is not an amount"),
        (DEAL, {"antes": ["inf", 0, 0]}, "antes: Infinity is not an amount"),
        (DEAL, {"winnings": [1]}, "winnings: it lists 1"),
        (DEAL, {"winnings": ["inf", 0, 0]}, "winnings: Infinity is not an amount"),
        (DEAL, {"_rules_version": 99}, "rules version 99.*upgrade pokerdoor"),
    ],
)
def test_what_cannot_be_played_is_refused(actions, fields, reason):
    with pytest.raises(Refusal, match=reason):
        played(actions, **fields)
