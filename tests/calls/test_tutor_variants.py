"""The tutor teaches the game that is being played."""

import pytest
from msgspec import structs

from door.games.poker import events as ev
from door.games.poker.moves import Options
from door.screen.poker.tutor import _turn, lessons
from tests.poker.builders import ANN, BOB, VARIANTS
from tests.support.client import play_out


@pytest.mark.parametrize(
    ("game", "order"), [("holdem", "full house, flush"), ("shortdeck", "flush, full house")]
)
async def test_the_order_of_hands_is_the_games_own(pub, game, order):
    ann, bob = await pub.call("ann"), await pub.call("bob")
    await ann.do("tutor on")
    await ann.do(f"start {game}")
    await bob.do("join 1")
    ann.send("deal")
    assert f"four of a kind, {order}" in " ".join((await play_out(ann, bob)).split())


async def test_pineapples_discard_is_no_swap(pub):
    ann, bob = await pub.call("ann"), await pub.call("bob")
    await ann.do("tutor on")
    await ann.do("start pineapple")
    await bob.do("join 1")
    seen = await ann.do("deal")
    for caller in (ann, bob, ann, bob):
        news = await caller.do("call")
        seen += news if caller is ann else ""
    seen += await bob.do("discard 1") + await ann.news()
    assert "Throw one card away for good" in " ".join(seen.split())


async def test_in_classic_the_winner_takes_the_button(pub):
    ann = await pub.call("ann")
    await ann.do("start classic")
    assert "The button goes to each hand's winner" in " ".join((await ann.do("deal")).split())


@pytest.mark.parametrize(
    ("game", "settings", "event", "said", "unsaid"),
    [
        ("draw", {}, None, "moves each hand, and sets the order", "winner"),
        ("stud7", {}, None, "face-up cards decide who bets first", "sets the order"),
        ("showdown", {}, ev.Shown(BOB, (), "ace high"), "no betting", "is over"),
        ("draw", {"cycles": 0}, ev.Shown(BOB, (), "ace high"), "no betting", "is over"),
        ("razz", {}, ev.Won(BOB, 4, "pair of aces"), "5-4-3-2-A", "full house"),
        ("badugi", {}, ev.Won(BOB, 4, "badugi, 4-3-2-A low"), "different ranks and suits", "is split"),
        ("highlow", {}, ev.Won(BOB, 4, "pair of aces"), "is split between", "eight"),
        ("draw", {"wild": "2"}, ev.Won(BOB, 4, "pair of aces"), "five of a kind", "low"),
        ("classic", {}, ev.Won(BOB, 4, "pair of aces"), "broken by suit", "five of a kind"),
        ("omaha", {}, ev.BoardDealt("flop", (), 3), "exactly 2", "best five"),
        ("crisscross", {}, ev.BoardDealt("", (), 1), "one arm", "best five"),
        ("draw", {}, ev.Acted(BOB, "draw", 3), "a pair", "fewer"),
        ("triple", {}, ev.Acted(BOB, "draw", 3), "fewer cards", "a pair"),
        ("highlow", {}, ev.Acted(BOB, "draw", 1), "or a low one", "two pair"),
    ],
)
def test_a_lesson_fits_the_rules(game, settings, event, said, unsaid):
    rules = structs.replace(VARIANTS[game], **settings)
    [(_, words)] = lessons(event or ev.HandBegan(1, BOB, 1, rules=rules), ANN.id, rules)
    assert said in words
    assert unsaid not in words


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (Options("draw", min_discard=1, max_discard=1), "DISCARD 1 replaces"),
        (Options("draw", min_discard=1, max_discard=4), "DISCARD 1 2 replaces"),
        (Options("draw", min_discard=3, max_discard=5), "DISCARD 1 2 3 replaces"),
        (Options("bet", no_raise="openers"), "for free. HINT"),
        (Options("bet", bet=2), "a raise makes"),
    ],
)
def test_only_a_legal_move_is_suggested(options, said):
    assert said in _turn(options, 4)[1]
