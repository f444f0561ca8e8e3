"""Each law can fail, and fails alone where it can."""

import pytest

from door.games.poker.moves import AllIn, Call, Fold, RaiseTo
from door.games.poker.sanity import broken_laws
from door.games.poker.state import Award
from tests.poker.builders import Felt, draw

OPENING = (10, 100, 100, 100)


@pytest.fixture
def hand():
    """Ann is all-in for a main pot of 30, bob and cat have a side pot of 40, and dan has folded."""
    felt = Felt(draw(limit="none", ante=0), *OPENING).deal()
    felt.play(AllIn(), RaiseTo(30), Call(), Fold())
    return felt.call_down().hand


def broken(hand):
    return list(broken_laws(hand, OPENING))


def test_a_fair_hand_breaks_none(hand):
    assert broken(hand) == []


@pytest.mark.parametrize(
    ("payouts", "law"),
    [
        ({1: 71}, "the payouts differ from the stakes"),
        ({1: 69}, "the payouts differ from the stakes"),
        ({1: 71, 2: -1}, "a payout is negative"),
        ({1: 69, 3: 1}, "a folded hand wins"),
        ({0: 31, 1: 39}, "ann wins a pot that they didn't pay into"),
    ],
)
def test_wrong_payouts(hand, payouts, law):
    hand.awards = tuple(Award(seat, chips, 0, None, 0) for seat, chips in payouts.items())
    assert broken(hand) == [law]


def test_a_stack_that_grew(hand):
    hand.seats[1].stack += 1
    assert broken(hand) == ["bob's chips don't add up to their opening stack"]


def test_a_negative_stake_that_still_adds_up(hand):
    hand.seats[1].paid += 1
    hand.seats[1].dead -= 1
    assert "bob's chips don't add up to their opening stack" in broken(hand)


@pytest.mark.parametrize("copies", [0, 1], ids=["lost", "twice"])
def test_a_deck_that_is_not_whole(hand, copies):
    hand.stub = hand.stub[1:] + bytes(hand.seats[0].hole[:copies])
    assert broken(hand) == ["the deck has a card twice, or has lost one"]


def test_a_mucked_hand_that_wins(hand):
    hand.mucked = (hand.awards[0].seat,)
    assert broken(hand) == ["a mucked hand wins"]
