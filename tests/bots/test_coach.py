from random import Random

import numpy as np
import pytest
from msgspec import json
from msgspec.structs import replace

from benchmarks import hint
from door.bots.poker import _blueprint, jobs
from door.bots.poker._rewind import turns
from door.bots.poker.wagers import Mix
from door.cards.card import HIDDEN, parse_cards
from door.games.contract import Player
from door.games.poker import hand as engine
from door.games.poker.moves import Call, Discard, Fold, RaiseTo
from door.games.poker.record import Entry
from door.games.poker.state import RULES_VERSION, Setup
from door.games.poker.view import hand_view
from door.messages._verdicts import Review
from door.screen.marks import PLAIN
from door.screen.poker._review import advice, summary
from door.screen.poker.tutor import hint_text
from door.services.poker._decisions import decisions
from tests.poker.builders import ANN, BEST, BOB, MIDDLING, VARIANTS, WORST, draw, stacked

AIS = tuple(Player(-number, f"ai{number}") for number in range(1, 4))
HOLDEM = VARIANTS["holdem"]


class Played:
    def __init__(self, rules, players, script=None, seed=b"", stacks=(200,) * 4, **terms):
        self.setup = Setup(1, rules, players, seed, RULES_VERSION, script, **terms)
        self.stacks = {player.id: chips for player, chips in zip(players, stacks, strict=False)}
        self.hand, _ = engine.begin(self.setup, list(self.stacks.values()))
        self.log = []

    @property
    def view(self):
        return hand_view(self.hand, self.hand.actor.player.id)

    def play(self, *moves):
        for move in moves:
            self.log.append(json.encode(Entry(self.hand.queue[0], move)))
            engine.play(self.hand, self.hand.queue[0], move)
        return self

    def at_random(self, rng):
        options = self.view.options
        if options.phase == "draw":
            return Discard(tuple(range(1, 1 + rng.randint(options.min_discard, options.max_discard))))
        if options.phase == "bet" and not options.no_raise and rng.random() < 0.3:
            return RaiseTo(options.min_to)
        return Fold() if rng.random() < 0.08 else Call()

    def review(self):
        made = decisions(json.encode(self.setup), self.stacks, self.log, ANN.id)
        return Review([(each, jobs._judge(each.view, each.move, False)) for each in made], False)


def public(view):
    seats = [(s.stack, s.bet, s.stake, s.folded) for s in view.seats] + [len(view.seats[view.me].cards)]
    return seats, view.me, view.street, view.board, view.pot, view.options, view.history


@pytest.mark.parametrize("name", [name for name, rules in VARIANTS.items() if not rules.pair_to_open])
def test_earlier_turns_are_rebuilt_as_they_were(name):
    rng = Random(name)
    for terms in ({}, {"straddle": True}, {"dead_small_blind": True}, {"posts": ((3, 2),)}):
        terms = terms if VARIANTS[name].big_blind else {}
        stacks = rng.choices([9, 40, 200], k=4)
        game, seen = Played(VARIANTS[name], (ANN, *AIS), seed=rng.randbytes(8), stacks=stacks, **terms), []
        while game.hand.actor:
            seen.append((game.view, game.at_random(rng)))
            game.play(seen[-1][1])
        if seen:
            now, _ = seen.pop()
            live = [index for index, seat in enumerate(now.seats) if not seat.folded]
            rebuilt = [(view, move) for _, view, move in turns(now) if view.me in live]
            real = [(public(view), move) for view, move in seen if view.me in live and view.phase == "bet"]
            assert [(public(view), move) for view, move in rebuilt] == real
            assert all(set(s.cards) <= {HIDDEN, *s.up} for view, _ in rebuilt for s in view.seats)


def test_a_raise_means_more_from_an_ai_that_seldom_makes_one():
    def chance(level):
        game = Played(replace(HOLDEM, ai_level=level), (ANN, AIS[0]), stacked("Kh 9d", "2c 3c"))
        view = game.play(RaiseTo(5)).view
        assert jobs.advise(view) == jobs.advise(view)
        return jobs.advise(view).chance

    assert chance("easy") < chance("shark") - 0.05


def test_the_advice_is_the_sharks_where_it_has_trained_play(monkeypatch):
    game = Played(HOLDEM, (BOB, ANN), stacked("2c 3c", "7h 2d"))
    moves = [Fold(), Call(), RaiseTo(7)]

    def trained(view, holes, rng):
        return Mix(moves, np.tile([[0.0], [0.3], [0.7]], holes.shape[1]))

    monkeypatch.setattr(_blueprint, "strategy", trained)
    assert jobs.advise(game.view).move == RaiseTo(7)
    assert [jobs._judge(game.view, move, False).grade for move in moves[1:]] == ["mixed", "advised"]


def test_a_tournament_hint_folds_on_the_bubble_what_a_cash_game_calls():
    game = Played(HOLDEM, (ANN, AIS[0]), stacked("Ah Td", "2c 3c"), stacks=(20, 60)).play(RaiseTo(60))
    assert jobs.advise(game.view).move == Call()
    assert jobs._advise_for_prizes(game.view, (50, 50, 50), (20, 1)).move == Fold()


def test_the_costliest_mistake_is_named_with_its_cost():
    script = stacked("Ah Kh", "2c 3c", board="Qh Jh Th 4s 9d")
    review = Played(HOLDEM, (ANN, BOB), script).play(*[Call()] * 7, RaiseTo(198), Fold()).review()
    decision, verdict = review.costliest
    assert (decision.number, decision.moves, verdict.chance, verdict.cost) == (5, 9, 1, 202)
    assert summary(review) == "Costliest mistake: decision 5, FOLD instead of CALL 198, about 202 chips."


def test_a_hopeless_call_and_a_wild_bluff_cost_chips():
    script = stacked("7h 2d", "2c 3c", board="Qh Js Ah 4s 9d")
    call = Played(HOLDEM, (ANN, BOB), script).play(*[Call()] * 7, RaiseTo(50), Call()).review()
    _, verdict = call.costliest
    assert verdict.chance < 0.1
    assert verdict.cost == round(50 - 104 * verdict.chance)
    bluff = Played(HOLDEM, (ANN, BOB), script).play(Call(), RaiseTo(200), Fold()).review()
    assert bluff.costliest[1].grade == "mistake"


def test_a_discard_is_judged_too():
    def judged(hole, *positions):
        game = Played(draw(ante=10), (ANN, BOB), stacked(f"{hole} 6s 6h 6d", "Qs Qh Jd Tc 2h"))
        return game.play(Call(), Call(), Discard(positions)).review().judged[1]

    decision, verdict = judged("Ks Kh Kd 4c 3c", 1, 2, 3)
    assert set(verdict.advised.cards) == set(parse_cards("4c 3c"))
    assert 10 <= verdict.cost <= 20
    assert "Advised: DISCARD 4c 3c. A mistake" in advice(decision, verdict)[1].translate(PLAIN)
    assert judged(MIDDLING, 4, 5)[1].grade == "advised"
    assert judged(MIDDLING, 5)[1].grade == "close"


@pytest.mark.parametrize("rival", [BOB, AIS[0]], ids=["person", "ai"])
@pytest.mark.parametrize(
    ("game", "mine", "board", "theirs", "moves"),
    [
        ("holdem", "Kh 9d", "Qh Js 4h", ("As Ad", "7c 2d"), [Call(), Call(), Call(), RaiseTo(4), Fold()]),
        ("stud7", "Kh 9d 2c", "", ("As Ad 8s", "7c 3d 8s"), [Call(), RaiseTo(4), Fold()]),
        ("draw", "Qs Qh Jd Tc 8h", "", (BEST, WORST), [Call(), RaiseTo(4), Call(), Discard((3, 4))]),
    ],
)
def test_a_review_is_the_same_whatever_was_hidden(game, mine, board, theirs, moves, rival):
    reviews = []
    for hole, undealt in zip(theirs, ("5c 6c", "Kd Kc"), strict=True):
        script = stacked(f"{mine} {undealt}", hole, board=board and f"{board} {undealt}")
        rules = replace(VARIANTS[game], limit="none")
        reviews.append(Played(rules, (ANN, rival), script, hole.encode()).play(*moves).review())
    assert len(reviews[0].judged) >= 2
    assert reviews[0] == reviews[1]


@pytest.mark.slow
@pytest.mark.parametrize("level", hint.LEVELS)
@pytest.mark.parametrize("name", VARIANTS)
def test_any_game_is_reviewed_with_legal_advice(name, level):
    rng, rules = Random(f"{name} {level}"), replace(VARIANTS[name], ai_level=level)
    game = Played(rules, (AIS[0], ANN, *AIS[1:]), seed=rng.randbytes(8), stacks=rng.choices([15, 200], k=4))
    turns_of_ann = []
    while game.hand.actor:
        if game.hand.actor.player == ANN:
            turns_of_ann.append(game.hand.copy())
        game.play(game.at_random(rng))
    review = game.review()
    assert len(review.judged) == len(turns_of_ann)
    for hand, (decision, verdict) in zip(turns_of_ann, review.judged, strict=True):
        engine.play(hand, 1, verdict.advised)
        assert 0 <= verdict.chance <= 1
        assert (
            (verdict.cost > 0) == (verdict.grade == "mistake") == ("mistake" in advice(decision, verdict)[1])
        )


@pytest.mark.slow
def test_a_raising_war_is_reviewed_at_its_ends():
    game = Played(HOLDEM, (ANN, AIS[0]), stacks=(10_000, 10_000))
    review = game.play(*(RaiseTo(total) for total in range(4, 4004, 2)), Fold()).review()
    assert [decision.number for decision, _ in review.judged] == [*range(1, 13), *range(989, 1001)]
    assert "leaves out 976 decisions" in summary(review)


@pytest.mark.slow
@pytest.mark.parametrize("level", hint.LEVELS)
@pytest.mark.parametrize("game", hint.GAMES)
def test_the_chance_is_within_five_points_of_the_truth(game, level):
    for spots in hint.spots(game, level, 400, seed=9001):
        assert abs(hint.gap(spots)[0]) < 5


@pytest.mark.parametrize("stacks, more", [((200, 200), True), ((200, 20), False), ((20, 200), False)])
def test_a_hint_against_the_odds_blames_later_betting_only_if_there_can_be_some(stacks, more):
    view = Played(HOLDEM, (ANN, AIS[0]), stacks=stacks).play(RaiseTo(20)).view
    text = hint_text(view, Call(), 0.1)
    assert ("betting still to come" in text, "only an estimate" in text) == (more, not more)
