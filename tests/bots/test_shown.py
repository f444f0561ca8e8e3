"""What is learned from cards at a showdown, what never is, and what the shark does with it."""

import numpy as np
import pytest
from msgspec.structs import replace

from door.bots.poker import player
from door.bots.poker.styles import HEURISTIC, STYLES
from door.bots.poker.values import repeated
from door.cards.card import parse_cards
from door.games.poker import hand as engine
from door.games.poker.habits import NO_HABITS, Habits, learned
from door.games.poker.moves import Call, Discard, Fold, RaiseTo
from door.games.poker.state import RULES_VERSION, Setup
from door.games.poker.view import hand_view
from tests.bots.test_habits import against
from tests.poker.builders import BEST, MIDDLING, PLAYERS, WORST, draw, holdem, stacked

PAT = Discard(cards=())
TO_THE_LAST_ROUND = (Call(), Call(), PAT, PAT)
WEAK, STRONG = (1, 0, 0), (0, 0, 1)
RARE = Habits(later={"open": (0, 57, 3, 0)})
BLUFFER = replace(RARE, shown={"last bet": (20, 0, 0)})
HONEST = replace(RARE, shown={"last bet": (0, 0, 20)})


def played(rules, script, *moves, muckers=()):
    setup = Setup(1, rules, PLAYERS[:2], b"seed", RULES_VERSION, script, muckers=muckers)
    hand, _ = engine.begin(setup, [200, 200])
    for move in moves:
        engine.play(hand, hand.queue[0], move)
    return hand


def shown(hand, seat):
    assert hand.phase == "over"
    return learned(NO_HABITS, seat, hand).shown


def test_a_showdown_tells_what_a_bet_a_call_and_a_pat_hand_were():
    hand = played(draw(), stacked(WORST, BEST), *TO_THE_LAST_ROUND, RaiseTo(2), Call())
    assert shown(hand, 0) == {"first check": WEAK, "pat": WEAK, "last bet": WEAK}
    assert shown(hand, 1) == {"first check": STRONG, "pat": STRONG, "last call": STRONG}


def test_a_bet_is_judged_by_the_hand_as_it_was_then():
    script = stacked("4c 3d", "As Ad", board="Kh Qs 9d 4h 4s")
    hand = played(holdem(), script, Call(), Call(), RaiseTo(2), Call(), Call(), Call(), RaiseTo(2), Call())
    assert (shown(hand, 0)["middle bet"], shown(hand, 0)["last bet"]) == (WEAK, STRONG)


def test_nothing_is_learned_from_a_fold_or_from_the_hand_that_it_paid():
    hand = played(draw(), stacked(WORST, BEST), *TO_THE_LAST_ROUND, RaiseTo(2), Fold())
    assert shown(hand, 0) == shown(hand, 1) == {}


def test_nothing_is_learned_from_a_mucked_hand():
    hand = played(draw(), stacked(BEST, WORST), *TO_THE_LAST_ROUND, RaiseTo(2), Call(), muckers=(0, 1))
    assert shown(hand, 0) and not shown(hand, 1)


def test_nothing_is_learned_from_cards_that_were_thrown():
    thrown = Discard(cards=parse_cards("As Ah Ad Ac"))
    script = stacked(f"{BEST} 9s 7h 5d 3h", MIDDLING)
    hand = played(draw(), script, RaiseTo(2), Call(), thrown, PAT, Call(), Call())
    assert shown(hand, 0) == {"last check": WEAK}


def folds(style, habits):
    """The share of all hold'em hands that fold to a bet of the pot, after checks to the river."""
    board = "Kh 9s 7d 4h 2c"
    hand = played(holdem(), stacked("4c 3d", "As Ad", board=board), *[Call()] * 6, RaiseTo(4))
    view, rng = against(hand_view(hand, hand.actor.player.id), habits), player.generator(1)
    deck = repeated(tuple(card for card in view.rules.deck if card not in parse_cards(board)), 60)
    mix = player.strategy(style, view, rng.permuted(deck, axis=0)[:2], rng)
    return float(np.mean(mix.odds[mix.moves.index(Fold())]))


def test_betting_rarely_does_not_make_the_shark_fold_much_more_than_the_price_allows():
    assert folds(HEURISTIC, RARE) > 0.8
    assert folds(STYLES["shark"], RARE) < 0.55


@pytest.mark.parametrize("level", ["shark", "normal"])
def test_shown_bluffs_get_calls_and_shown_winners_get_folds(level):
    bluffer, stranger, honest = (folds(STYLES[level], habits) for habits in (BLUFFER, RARE, HONEST))
    assert bluffer + 0.05 < stranger < honest


@pytest.mark.parametrize("style", [HEURISTIC, STYLES["easy"]])
def test_the_yardstick_and_the_easy_ai_ignore_shown_cards(style):
    assert folds(style, BLUFFER) == folds(style, HONEST)
