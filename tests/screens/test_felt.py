"""The felt and the showdown's lines, from stacked hands."""

import pytest
from msgspec import structs

from door.cards.card import parse_cards
from door.games.poker import events as ev
from door.games.poker._best_hands import best_hands
from door.games.poker._chances import chances_of
from door.games.poker._comforts_view import Comforts
from door.games.poker.moves import AllIn, Call, Fold, RaiseTo
from door.screen.look import Look
from door.screen.marks import PLAIN
from door.screen.poker.front import POKER as FRONT
from door.screen.scene import Stage, move_bar, title_bar
from door.screen.table_lines import Reader
from tests.poker.builders import ANN, BOB, POKER, VARIANTS, Felt, stacked

SIZES = pytest.mark.parametrize("size", [(79, 16), (131, 42), (59, 12)])
KICKER = stacked("As Kd", "Ah Qd", board="Ad 9c 4h 2s Jc")


def drawn(view, size=(79, 16)):
    stage = Stage(*size, Look(symbols=False), ANN.id)
    scene = FRONT.scene(view, stage)
    rows = [title_bar(scene, size[0], stage.look), *scene.body, move_bar(scene, size[0], stage.look, 0)[0]]
    return "\n".join("".join(chars) for chars, _ in rows)


def seen(felt):
    return POKER.view(felt.table, ANN.id)


def told(events):
    return [FRONT.tell(event, Reader(99, 1)).translate(PLAIN) for event in events]


def chance_events(felt):
    """What a node adds to a step of a runout."""
    hand = felt.hand
    if felt.table.wants_chances:
        holes = {seat.player: seat.hole for seat in hand.seats if not seat.folded}
        felt.table.chances = chances_of(hand.rules, holes, hand.board, hand.second_board)
    return [felt.table.chances] if felt.table.chances else []


def all_in(script=KICKER):
    felt = Felt(VARIANTS["holdem"], 50, 50).deal(script)
    felt.play(AllIn(), Call())
    return felt


@SIZES
def test_chips_lie_in_front_of_their_owners_in_the_logs_words(size):
    felt = Felt(VARIANTS["holdem"], 200, 200, 200).deal()
    assert told(felt.play(RaiseTo(8)))[0] == "cat calls 2 and raises 6."
    text = drawn(seen(felt), size)
    for words in ("small blind (1)", "big blind (2)", "raises 6 (8)", "ALLIN"):
        assert words in text
    assert ("RAISE POT" in text) == (size[0] > 60)


def test_no_all_in_is_offered_above_the_limit():
    felt = Felt(VARIANTS["omaha"], 200, 200, 200).deal()
    felt.play(Call())
    assert "RAISE POT" in drawn(seen(felt))
    assert "ALLIN" not in drawn(seen(felt))


@SIZES
def test_chances_follow_the_streets(size):
    felt = all_in()
    assert told(chance_events(felt))[0].startswith("Chances, roughly: ann 7")
    felt.tick(), felt.tick()
    assert told(chance_events(felt)) == ["Chances: ann 93%, bob 7%."]  # three queens in 44
    assert "all-in 7%" in drawn(seen(felt), size)


def test_a_hand_in_play_has_no_chances():
    felt = Felt(VARIANTS["holdem"], 50, 50).deal()
    assert (chance_events(felt), seen(felt).hand.chances()) == ([], None)


def test_short_decks_chances_count_36_cards():
    holes = {ANN: parse_cards("As Ad"), BOB: parse_cards("Ks Kd")}
    chances = chances_of(VARIANTS["shortdeck"], holes, parse_cards("6c 7h Jc Qh"), ())
    assert [each.percent for each in chances.hands] == [93, 7]  # two kings in 28 cards


@pytest.mark.parametrize(
    ("name", "script", "best"),
    [
        ("badugi", stacked("As 2d 7h 4c", "Ks Qd Jh 9c"), "7h 4c 2d As"),
        ("badugi", stacked("As 2d 7d 4c", "Ks Qs Jh 9c"), "4c 2d As"),
        ("shortdeck", stacked("As 6d", "Ks Kd", board="7h 8c 9s Qd Jh"), "9s 8c 7h 6d As"),
    ],
)
def test_an_ace_that_plays_low_is_read_last(name, script, best):
    felt = Felt(VARIANTS[name], 50, 50).deal(script).call_down()
    assert [(each.cards, each.kicker) for each in best_hands(felt.hand)] == [(parse_cards(best), None)]


def test_pineapples_discard_has_numbered_cards_and_no_standing_pat():
    felt = Felt(VARIANTS["pineapple"], 50, 50).deal()
    felt.play(Call(), Call())
    text = drawn(seen(felt))
    assert "Your turn to discard" in text
    assert "1     2     3" in text
    assert "STAND" not in text


def test_a_certain_split_is_half_each():
    holes = {ANN: parse_cards("As Kd"), BOB: parse_cards("Ah Kc")}
    chances = chances_of(VARIANTS["holdem"], holes, parse_cards("2s 7h 9c"), ())
    assert ([each.percent for each in chances.hands], chances.exact) == ([50, 50], True)


@pytest.mark.parametrize("name", VARIANTS)
def test_every_game_is_drawn_through_an_all_in(name):
    felt = Felt(structs.replace(VARIANTS[name], min_ai=0, max_players=3), 2, 2, 2).deal()
    while felt.hand.phase != "over":
        for chances in chance_events(felt):
            assert abs(sum(each.percent for each in chances.hands) - 100) <= 2
            assert seen(felt).hand.chances() == chances
        drawn(seen(felt))
        felt.play(felt.passive_move) if felt.actor else felt.tick()
    felt.settle()
    hand = felt.table.last_hand
    winners = {hand.seats[award.seat].player for award in hand.awards if award.order}
    assert {best.player for best in best_hands(hand)} == winners
    assert "wins" in drawn(seen(felt))


@SIZES
def test_the_winning_five_and_the_kicker(size):
    felt = all_in()
    felt.run_out()
    assert not seen(felt).hand.best
    felt.settle()
    assert told(best_hands(felt.table.last_hand)) == ["ann plays As Ad Kd Jc 9c. The king kicker decides."]
    assert "As Ad Kd Jc 9c king kicker" in drawn(seen(felt), size)


def test_a_mucked_hand_gives_no_kicker_away():
    felt = Felt(VARIANTS["holdem"], 50, 50).deal(KICKER)
    felt.finish()
    felt.table.last_hand.shown = (0,)
    assert "mucks" in drawn(seen(felt))
    assert "kicker" not in drawn(seen(felt))


@SIZES
def test_the_rabbit_bared_cards_and_comforts(size):
    felt = Felt(VARIANTS["holdem"], 50, 50).deal(KICKER)
    felt.play(Fold())
    felt.settle()
    felt.table.last_hand.rabbit = KICKER.board
    felt.table.last_hand.seats[1].bared = parse_cards("Qd")
    comforts = Comforts(chips="home chips", status="Paused", offers=("SHOW",))
    text = drawn(structs.replace(seen(felt), comforts=comforts), size)
    for words in ("rabbit Ad 9c 4h 2s Jc", "Qd", "Paused", "SHOW"):
        assert words in text
    assert "Ah" not in text


def test_a_studs_up_cards_are_labelled():
    assert drawn(seen(Felt(VARIANTS["stud7"], 50, 50).deal())).count(" up ") == 1


def test_only_plain_lines_say_whose_turn_it_is():
    event = ev.TurnBegan(BOB, "bet")
    assert told([event]) == ["Waiting for bob to bet."]
    assert FRONT.tell(event, Reader(ANN.id, 1, sees_picture=True)) == ""
