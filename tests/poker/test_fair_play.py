"""No order of commands may win chips or dodge a cost."""

import pytest
from msgspec import structs

from door.cards.card import HIDDEN
from door.games.contract import Leave, Left
from door.games.poker import events as ev
from door.games.poker import hand as engine
from door.games.poker.actions import Hurry, Join, Rebuy, SitIn, SitOut
from door.games.poker.moves import AllIn, Bet, Call, Check, Discard, Fold, RaiseBy, RaiseTo
from door.games.poker.state import Setup
from tests.poker.builders import (
    ANN,
    BOB,
    CAT,
    DAN,
    MOST,
    POKER,
    VARIANTS,
    WALLET,
    Felt,
    draw,
    holdem,
    only,
)


def posted(felt):
    """Who put in what before the cards, in the hand that was just dealt."""
    seats = felt.hand.seats
    forced = [act for act in felt.hand.history if act.deed in ("small_blind", "big_blind", "post")]
    return [(seats[act.seat].player, act.deed, act.amount) for act in forced]


def big_blind(felt):
    return next(player for player, deed, _ in posted(felt) if deed == "big_blind")


def next_hand(felt):
    if felt.hand:
        felt.finish()
    return felt.deal()


@pytest.mark.parametrize("quits", [False, True])
@pytest.mark.parametrize(("rival", "won", "kept"), [(200, 350, 50), (100, 200, 100)])
def test_a_raise_is_forfeited_bar_what_could_not_be_matched(quits, rival, won, kept):
    felt = Felt(holdem(), rival, 200).deal()
    felt.play(RaiseTo(150))
    events = felt.step(Leave(BOB.id) if quits else felt.move(Fold(), by=BOB))
    assert only(ev.Returned, events) == [ev.Returned(BOB, 50)] * (rival == 100)
    assert only(Left, events) == [Left(BOB, kept, "quit")] * quits
    assert not POKER.claim(felt.table).faults
    assert felt.finish() == [won, kept][: 2 - quits]


def test_a_hand_dealt_under_version_1_still_returns_the_raise():
    setup = structs.replace(Felt(holdem(), 200, 200).deal().hand.setup, version=1)
    hand, _ = engine.begin(setup, [200, 200])
    engine.play(hand, 1, RaiseTo(150))
    assert ev.Returned(BOB, 148) in engine.play(hand, 1, Fold())


def test_a_short_stack_wins_only_what_it_covers_of_a_forfeit():
    felt = Felt(holdem(), 200, 100, 200).deal()
    felt.play(RaiseTo(150))
    felt.step(felt.move(Fold(), by=CAT))
    felt.play(Fold())
    assert not POKER.claim(felt.table).faults
    assert felt.finish() == [249, 201, 50]


def test_a_bring_in_stays_in_the_pot():
    rules = VARIANTS["stud7"]
    felt = Felt(rules, 200, 200).deal()
    bringer = felt.actor
    felt.play(Call())
    felt.step(felt.move(Fold(), by=bringer))
    assert POKER.claim(felt.table).net[bringer.id] == -rules.ante - rules.bring_in


@pytest.mark.parametrize("players", [3, 4, 6])
def test_sitting_out_over_the_blinds_saves_nothing(players):
    felt = Felt(holdem(), *[1000] * players)
    hands, paid = dict.fromkeys(range(1, players + 1), 0), dict.fromkeys(range(1, players + 1), 0)
    for _ in range(10 * players):
        next_hand(felt)
        for player in felt.dealt_in:
            hands[player.id] += 1
        for player, deed, chips in posted(felt):
            paid[player.id] += deed != "small_blind" and chips == 2
        resting = felt.table.chair_of(CAT.id).sitting_out
        if big_blind(felt) == BOB and not resting:
            felt.step(SitOut(CAT.id))
        elif resting and big_blind(felt).id == (CAT.id + 1) % players + 1:
            felt.step(SitIn(CAT.id))
    assert hands[CAT.id] >= 9
    # Two who are left heads up pay every other hand, which is more than the fair share of three.
    most = 1 / 3 if players == 3 else max(paid[each] / hands[each] for each in hands)
    assert paid[CAT.id] / hands[CAT.id] >= most


def test_when_the_big_blind_leaves_the_next_player_posts_it_and_the_small_is_dead():
    felt = Felt(holdem(), *[100] * 4).deal()
    assert big_blind(felt) == BOB
    felt.step(Leave(BOB.id))
    assert posted(next_hand(felt)) == [(CAT, "big_blind", 2)]
    assert (felt.actor, felt.dealt_in[-1]) == (DAN, ANN)
    assert posted(next_hand(felt)) == [(CAT, "small_blind", 1), (DAN, "big_blind", 2)]


@pytest.mark.parametrize(("leaver", "poster"), [(ANN, CAT), (BOB, CAT), (CAT, ANN)])
def test_three_handed_whoever_leaves_the_big_blind_moves_on_by_one(leaver, poster):
    felt = Felt(holdem(), *[100] * 3).deal()
    assert big_blind(felt) == BOB
    felt.finish()
    felt.step(Leave(leaver.id))
    assert big_blind(felt.deal()) == poster


def test_a_newcomer_posts_a_live_big_blind():
    felt = Felt(holdem(), *[100] * 3).deal()
    assert only(ev.Seated, felt.join(DAN))[0].posts == 2
    assert posted(next_hand(felt)) == [(BOB, "small_blind", 1), (CAT, "big_blind", 2), (DAN, "post", 2)]
    assert (felt.actor, felt.options.choices()) == (DAN, "CHECK, RAISE 2-198 or FOLD")


def test_sitin_later_waits_for_the_big_blind():
    felt = Felt(holdem(), *[100] * 3).deal()
    felt.refuses(SitIn(ANN.id, later=True), "owe no blind")
    felt.join(DAN)
    felt.step(SitIn(DAN.id, later=True))
    assert DAN not in next_hand(felt).dealt_in
    assert posted(next_hand(felt)) == [(CAT, "small_blind", 1), (DAN, "big_blind", 2)]


def test_a_waiting_player_whom_the_hand_needs_posts():
    felt = Felt(holdem(max_ai=0), *[100] * 4).deal()
    felt.step(SitOut(ANN.id))
    for _ in range(3):
        next_hand(felt)
    felt.step(SitIn(ANN.id, later=True))
    next_hand(felt)
    felt.configure(min_players=4)
    assert (ANN, "post", 2) in posted(next_hand(felt))


def test_waiting_does_not_jump_the_big_blind_where_ais_make_three():
    felt = Felt(holdem(min_players=3), *[100] * 3).deal()
    felt.join(DAN)
    felt.step(SitIn(DAN.id, later=True))
    felt.step(SitOut(ANN.id))
    felt.step(SitOut(BOB.id))
    assert big_blind(next_hand(felt)) == CAT
    assert DAN not in felt.dealt_in


def test_a_post_that_covers_everyone_gives_no_short_stack_a_free_flop():
    setup = Setup(1, holdem(small_blind=2, big_blind=4), (ANN, BOB, CAT), b"seed", 2, posts=((2, 4),))
    hand, _ = engine.begin(setup, [3, 3, 200])
    assert (hand.board, hand.actor.player) == ((), CAT)
    engine.play(hand, 2, Check())
    assert (hand.board, hand.actor.player, engine.options(hand).call) == ((), ANN, 1)


@pytest.mark.parametrize("players", [3, 4, 6])
def test_a_new_table_deals_no_free_hand_against_ais(players):
    felt = Felt(holdem(min_players=players, max_ai=5), 100).deal()
    assert (len(felt.dealt_in), big_blind(felt)) == (players, ANN)


def test_a_missed_small_blind_is_posted():
    felt = Felt(holdem(), *[100] * 4).deal()
    felt.step(SitOut(BOB.id))
    next_hand(felt).step(SitIn(BOB.id))
    assert posted(next_hand(felt)) == [(CAT, "small_blind", 1), (DAN, "big_blind", 2), (BOB, "post", 1)]


def test_heads_up_an_ai_cannot_be_made_to_take_ones_big_blind():
    felt = Felt(holdem(), 100, 100).deal()
    assert big_blind(felt) == ANN
    felt.step(SitOut(BOB.id))
    assert big_blind(next_hand(felt)).is_ai
    felt.step(SitIn(BOB.id))
    assert big_blind(next_hand(felt)) == BOB


def test_whoever_raises_the_blinds_posts_one_without_moving_them():
    felt = Felt(holdem(), *[100] * 4).deal()
    felt.configure(small_blind=5, big_blind=10)
    for player in (BOB, CAT, DAN):
        felt.step(SitIn(player.id))
    assert posted(next_hand(felt)) == [(BOB, "small_blind", 5), (CAT, "big_blind", 10), (ANN, "post", 10)]


def test_a_short_big_blind_keeps_the_price_only_for_two_or_more():
    felt = Felt(holdem(small_blind=5, big_blind=10), 100, 3, 100).deal()
    assert (felt.options.call, felt.options.min_to) == (10, 20)
    felt = Felt(holdem(small_blind=5, big_blind=10), 100, 7, 100).deal()
    felt.play(Fold())
    assert (felt.actor, felt.options.choices()) == (ANN, "CALL 2 or FOLD")


def test_hurry_never_leaves_less_than_ten_seconds_or_what_was_left():
    felt = Felt(draw(wait_s=15), 50, 50).deal()
    felt.play(Check())
    felt.tick()
    assert felt.step(Hurry(ANN, False)) == [ev.Hurried(ANN, BOB, 8)]
    felt.run_out_the_clock()
    assert felt.now == 15


def test_a_player_who_returns_brings_back_their_stack_or_their_whole_wallet():
    felt = Felt(draw(), 50, 500)
    felt.configure(min_buy_in=20, max_buy_in=100)
    felt.step(Leave(BOB.id))
    felt.refuses(Join(BOB, 1, WALLET, MOST), "You left with 500 chips .* Buy 500.")
    felt.refuses(Join(BOB, 299, 300, MOST), "Buy 300.")
    assert only(ev.Seated, felt.join(BOB))[0].chips == 500
    felt.step(Leave(BOB.id))
    felt.now += 1800
    assert only(ev.Seated, felt.join(BOB, 20))[0].chips == 20


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Join(BOB, 19, WALLET, MOST), "at least 20 chips to play. Buy from 20 to 100."),
        (Join(BOB, 101, WALLET, MOST), "up to 100 chips. Buy from 20 to 100."),
        (Join(BOB, None, 19, MOST), "need 20 chips to buy in here, and have 19"),
        (Rebuy(ANN, 51, WALLET, MOST), "Buy from 1 to 50."),
    ],
)
def test_the_bounds_on_a_buy_in(action, reason):
    Felt(draw(min_buy_in=20, max_buy_in=100), 50).refuses(action, reason)


@pytest.mark.parametrize(
    ("last_round", "order"),
    [
        ((Check(), Check(), Check()), [ANN, BOB, CAT]),
        ((Check(), Bet(2), Call(), Call()), [BOB, CAT, ANN]),
        ((Bet(2), Call(), RaiseBy(2), Call(), Call()), [CAT, ANN, BOB]),
    ],
)
def test_the_last_bettor_of_the_last_round_shows_first(last_round, order):
    felt = Felt(draw(), 50, 50, 50).deal()
    felt.play(Check(), Bet(1), Call(), Call(), *[Discard()] * 3, *last_round)
    assert [shown.player for shown in only(ev.Shown | ev.Mucked, felt.settle())] == order


def test_all_in_hands_are_turned_up_and_the_streets_follow_with_a_pause():
    felt = Felt(holdem(), 100, 100).deal()
    felt.play(AllIn())
    assert POKER.view(felt.table, 99).hand.seats[1].cards == (HIDDEN, HIDDEN)
    events = felt.play(Call())
    assert [shown.player for shown in only(ev.Shown, events)] == [BOB, ANN]
    assert not only(ev.BoardDealt, events)
    assert [seat.cards for seat in POKER.view(felt.table, 99).hand.seats] == [s.hole for s in felt.hand.seats]
    felt.refuses(felt.move(Fold(), by=ANN), "turned up")
    for at, cards in ((2, 3), (4, 4), (6, 5)):
        assert not POKER.is_verifying(felt.table)
        assert ([len(each.board) for each in only(ev.BoardDealt, felt.tick())], felt.now) == ([cards], at)
    assert POKER.is_verifying(felt.table)


def test_hands_stay_down_while_a_draw_is_to_come():
    felt = Felt(draw(limit="none"), 50, 50).deal()
    assert not only(ev.Shown, felt.play(AllIn(), Call(), Discard()))
