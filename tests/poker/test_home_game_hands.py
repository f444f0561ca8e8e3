"""Straddles, mucks, two boards, the rabbit and cards shown by choice, within one hand."""

from random import Random

import pytest
from msgspec import json, structs

import door.screen.poker._extras_lines  # noqa: F401
from door.cards.card import HIDDEN, parse_cards
from door.errors import Refusal
from door.games.contract import Player
from door.games.poker import events as ev
from door.games.poker import hand as engine
from door.games.poker import record
from door.games.poker.moves import AllIn, Call, Discard, Fold, RaiseTo, Twice
from door.games.poker.phh.document import hands_in, history_of, to_toml
from door.games.poker.phh.replaying import Replay
from door.games.poker.phh.writing import fields_of
from door.games.poker.pots import result_events
from door.games.poker.rules import Street, capacity
from door.games.poker.state import RULES_VERSION, Hand, Setup
from door.games.poker.view import hand_view
from door.screen.table_lines import Reader, table_text
from tests.poker.builders import PLAYERS, VARIANTS, holdem, laid_out, only, stacked

HOME = holdem(twice=True, rabbit=True, min_bet=2)
DRY = "2c 7d 9h Js 3s"


def begin(stacks, rules=HOME, players=PLAYERS, **setup):
    setup = Setup(1, rules, players[: len(stacks)], b"seed", RULES_VERSION, **setup)
    return engine.begin(setup, stacks, paced=True)[0]


def play(hand, *moves):
    return [event for move in moves for event in engine.play(hand, hand.queue[0], move, paced=True)]


def finish(hand):
    events = []
    while hand.phase != "over":
        events += play(hand, Call()) if hand.queue else engine.deal_on(hand)
    return events + result_events(hand)


def refused(hand, reason, action, *args):
    before = json.encode(hand)
    with pytest.raises(Refusal, match=reason):
        action(hand, *args)
    assert json.encode(hand) == before


@pytest.mark.parametrize(
    ("stacks", "setup", "bets", "queue"),
    [
        ([50] * 4, {}, [1, 2, 4, 0], (3, 0, 1, 2)),
        ([50] * 3, {}, [1, 2, 4], (0, 1, 2)),
        ([50] * 3, {"dead_small_blind": True}, [2, 4, 0], (2, 0, 1)),
        ([50] * 4, {"posts": ((2, 2), (3, 2))}, [1, 2, 4, 2], (3, 0, 1, 2)),
        ([50, 50, 4, 50], {}, [1, 2, 4, 0], (3, 0, 1)),
        ([50, 50, 3, 50], {}, [1, 2, 0, 0], (2, 3, 0, 1)),
        ([50] * 2, {}, [2, 1], (1, 0)),
    ],
)
def test_a_straddle_is_posted_whole_and_acts_last(stacks, setup, bets, queue):
    hand = begin(stacks, straddle=True, **setup)
    assert ([seat.bet for seat in hand.seats], hand.queue) == (bets, queue)
    assert [act.amount for act in hand.history if act.deed == "straddle"] == [4] * (4 in bets)
    assert [act.amount for act in hand.history if act.deed == "big_blind"] == [2]


@pytest.mark.parametrize(("limit", "least", "most"), [("fixed", 6, 6), ("pot", 8, 15), ("none", 8, 50)])
def test_raises_over_a_straddle(limit, least, most):
    options = engine.options(begin([50] * 4, holdem(limit=limit, min_bet=2), straddle=True))
    assert (options.call, options.min_to, options.max_to) == (4, least, most)


def test_only_a_hand_that_is_already_beaten_is_mucked():
    script = stacked("Kc Kd", "Qc Qd", "Ac Ad", "Ah As", board=DRY)
    hand = begin([50] * 4, script=script, muckers=(0, 1, 2, 3))
    events = finish(hand)
    assert (hand.shown, hand.mucked) == ((0, 2, 3), (1,))
    told = [type(event) for event in only(ev.Shown | ev.Mucked, events)]
    assert told == [ev.Shown, ev.Mucked, ev.Shown, ev.Shown]
    assert hand_view(hand, 1, paid=True).seats[1].cards == (HIDDEN, HIDDEN)


def test_an_all_in_hand_and_a_side_pot_s_winner_show():
    script = stacked("Ac Ad", "4c 4d", "Kc Kd", "Qc Qd", board=DRY)
    hand = begin([2, 2, 50, 50], script=script, muckers=(0, 1, 2, 3))
    play(hand, RaiseTo(10))
    finish(hand)
    assert (hand.shown, hand.mucked) == ((0, 1, 2), (3,))


def test_a_low_is_not_mucked():
    script = stacked("Kc Kd Qc Qd", "Ac 4d Th Td", "Ad 8d 5h 5d", board=DRY)
    hand = begin([50] * 3, VARIANTS["omaha8"], script=script, muckers=(1, 2))
    finish(hand)
    assert (hand.shown, hand.mucked) == ((0, 1), (2,))


def test_two_boards_halve_the_pot():
    script = structs.replace(stacked("Ac Ad", "Kc Kd", board=DRY), second_board=parse_cards("Kh 7c 9d Jh 3d"))
    hand = begin([50, 50], script=script)
    turn = hand.turn
    assert engine.play(hand, 0, Twice()) == [ev.AgreedTwice(PLAYERS[0])]
    assert (hand.turn, hand.queue[0], hand.moves) == (turn, 1, 1)
    refused(hand, "already agreed", engine.play, 0, Twice())
    play(hand, AllIn(), Call())
    assert engine.awaits_twice(hand)
    engine.play(hand, 1, Twice())
    assert not engine.awaits_twice(hand)
    won = only(ev.Won, finish(hand))
    assert [(event.player.id, event.chips, event.board) for event in won] == [(1, 50, 1), (2, 50, 2)]
    assert "bob wins 50 on the second board with three of a kind" in table_text(won[1], Reader(1, 1))


def test_one_who_says_nothing_keeps_it_to_one_board():
    hand = begin([50, 50])
    play(hand, Twice(), AllIn(), Call())
    engine.deal_on(hand)
    assert not engine.awaits_twice(hand)
    refused(hand, "too late", engine.play, 0, Twice())
    finish(hand)
    assert not hand.second_board


def test_an_ai_agrees():
    hand = begin([50, 50], players=(PLAYERS[0], Player(-1, "Ace")))
    play(hand, AllIn(), Call())
    assert len(engine.play(hand, 0, Twice())) == 2
    finish(hand)
    assert len(hand.second_board) == 5


def test_a_short_deck_is_run_once():
    rules = laid_out(Street(down=6), Street(board=4), ante=1, twice=True)
    hand = begin([1] * 8, rules)
    assert not engine.awaits_twice(hand)
    for index in range(8):
        engine.play(hand, index, Twice())
    assert ev.RunTwice(deck_short=True) in finish(hand)
    assert not hand.second_board


def test_twice_is_refused_with_the_reason():
    refused(begin([50, 50], holdem()), "TWICE ON", engine.play, 0, Twice())
    refused(begin([50, 50], VARIANTS["draw"]), "no board", engine.play, 0, Twice())
    hand = begin([50, 50])
    play(hand, *[Call()] * 6)
    refused(hand, "whole board", engine.play, 0, Twice())


def test_the_rabbit_is_the_board_that_would_have_come():
    called, hand = begin([50, 50]), begin([50, 50])
    finish(called)
    refused(called, "whole board", engine.rabbit)
    refused(hand, "once the hand is over", engine.rabbit)
    play(hand, Call(), Call(), Fold())
    claim = record.claim_of(hand, [50, 50])
    assert engine.rabbit(hand) == [ev.RabbitShown(called.board[:3], called.board[3:])]
    assert record.claim_of(hand, [50, 50]) == claim
    refused(hand, "already", engine.rabbit)
    plain = begin([50, 50], holdem())
    play(plain, Fold())
    refused(plain, "RABBIT ON", engine.rabbit)


def test_a_folded_hand_is_shown_card_by_card():
    hand = begin([50, 50], script=stacked("Ac Ad", "Kd Kc"))
    refused(hand, "once the hand is over", engine.bare, 1, (), ())
    play(hand, Fold())
    claim, kings = record.claim_of(hand, [50, 50]), parse_cards("Kd Kc")
    refused(hand, "don't hold Ac", engine.bare, 1, (), parse_cards("Ac"))
    refused(hand, "no card 3", engine.bare, 1, (3,), ())
    assert engine.bare(hand, 1, (2,), ()) == [ev.Bared(PLAYERS[1], kings[1:])]
    refused(hand, "already seen", engine.bare, 1, (), kings[1:])
    assert engine.bare(hand, 1, (), ()) == [ev.Bared(PLAYERS[1], kings, "pair of kings")]
    assert hand.seats[1].bared == kings
    assert record.claim_of(hand, [50, 50]) == claim


def random_hand(name, rng):
    rules = structs.replace(VARIANTS[name], twice=True)
    stacks = [rng.choice((1, 5, 9, 30, 200)) for _ in range(rng.randint(2, min(6, capacity(rules))))]
    players, seats = PLAYERS[: len(stacks)], range(len(stacks))
    dead = len(stacks) > 2 and rules.big_blind > 0 and rng.random() < 0.2
    setup = Setup(
        1, rules, players, rng.randbytes(8), RULES_VERSION, None, dead, (), rng.random() < 0.6, tuple(seats)
    )
    hand, log = engine.begin(setup, stacks, paced=True)[0], []
    while hand.queue or engine.awaits_twice(hand):
        if not hand.queue:
            entry = record.Entry(next(i for i in hand.shown if i not in hand.agreed), Twice())
        elif (options := engine.options(hand)).phase == "draw":
            entry = record.Entry(hand.queue[0], Discard((1,)))
        else:
            raises = [] if options.no_raise else [RaiseTo(options.min_to), RaiseTo(options.max_to)]
            entry = record.Entry(hand.queue[0], rng.choice([Fold(), *[Call()] * 8, *raises]))
        engine.play(hand, entry.seat, entry.move, paced=True)
        log.append(json.encode(entry))
        hand = json.decode(json.encode(hand), type=Hand)
    finish(hand)
    return hand, stacks, log


@pytest.mark.parametrize(
    "name", ["holdem", "omaha8", "crisscross", "stud8", "triple", "shortdeck", "pineapple"]
)
def test_random_hands_replay_from_their_logs_and_their_exports(name):
    mucks = seconds = 0
    for seed in range(40):
        hand, stacks, log = random_hand(name, Random(seed))
        assert not record.claim_of(hand, stacks).faults
        again, events = record.replay(hand.setup, dict(enumerate(stacks, 1)), log)
        assert again == hand
        fields = fields_of(hand, events, viewer=None)
        replay = Replay(history_of(hands_in(to_toml(fields))[""]))
        assert replay.finished
        assert replay.stacks == fields["finishing_stacks"]
        for index in hand.mucked:
            dealt = "".join(line for line in fields["actions"] if line.startswith(f"d dh p{index + 1} "))
            assert dealt.count("??") >= len(hand.seats[index].hole) - len(hand.seats[index].up)
            assert f"p{index + 1} sm" in fields["actions"]
        mucks += len(hand.mucked)
        seconds += bool(hand.second_board)
    assert mucks
    assert bool(seconds) == bool(VARIANTS[name].board_cards)
