import re

import pytest

from tests.calls.scenes import refused
from tests.poker.builders import VARIANTS
from tests.support.client import play_out

SETTINGS = [
    ("minbet 5", "bets 5-20", {"min_bet": 5}),
    ("maxbet 50", "bets 5-50", {"max_bet": 50}),
    ("limit 2 10", "bets 2-10", {"limit": "spread", "min_bet": 2, "max_bet": 10}),
    ("limit fixed 4 8", "fixed limit 4/8", {"limit": "fixed", "min_bet": 4, "max_bet": 8}),
    ("limit pot", "pot limit", {"limit": "pot"}),
    ("limit none", "no limit", {"limit": "none"}),
    ("blinds 5 10", "blinds 5/10", {"small_blind": 5, "big_blind": 10, "min_bet": 10}),
    ("maxbet 30", "bets 10-30", {"limit": "spread"}),
    ("blinds off", "no blinds", {"big_blind": 0}),
    ("ante 0", "ante 0", {"ante": 0}),
    ("rounds 0", "0 raises a round", {"raises": 0}),
    ("rounds unlim", "any number of raises", {"raises": "unlimited"}),
    ("cycles 3", "3 draws a hand", {"cycles": 3}),
    ("cycles 0", "no draw and no betting", {"cycles": 0}),
    ("minpl 4", "4 to 8 players", {"min_players": 4}),
    ("maxpl 5", "4 to 5 players", {"max_players": 5}),
    ("minai 1", "1 to 3 AIs", {"min_ai": 1}),
    ("maxai 2", "1 to 2 AIs", {"max_ai": 2}),
    ("jokers on", "2 jokers wild", {"jokers": 2}),
    ("jokers 1", "1 joker wild", {"jokers": 1}),
    ("jokers off", "nothing wild", {"jokers": 0}),
    ("wild 2 Js Jh", "twos and Js Jh wild", {"wild": "twos and Js Jh"}),
    ("wild", "nothing wild", {"wild": ""}),
    ("aces low", "aces low", {"aces": "low"}),
    ("maxdisc 4", "up to 4 cards", {"max_discard": 4}),
    ("mindesc 2", "2 to 4 cards", {"min_discard": 2}),
    ("ties suit", "broken by suit", {"ties": "suit"}),
    ("game stud7", "seven-card stud", {"name": "stud7", "max_players": 5, "aces": "high"}),
    ("minbet 1", "bring-in 1", {"bring_in": 1}),
]


async def test_each_setting_is_announced_and_stored(pub, pair):
    alice, bob = pair
    for line, words, expected in SETTINGS:
        assert words in await alice.do(line), line
        assert words in await bob.news(), line
        rules = (await pub.node.tables.by_number(1)).state.rules
        assert {key: getattr(rules, key) for key in expected} == expected, line


async def test_contradictions_are_refused_with_the_reason(pub, pair):
    alice, bob = pair
    reasons = {
        "minbet 21": "above the top bet",
        "minbet 0": "at least 1",
        "limit 9 3": "above the top bet",
        "blinds 4 2": "above the big blind",
        "blinds 20 40": "above the top bet",
        "maxpl 1": "between 2 and 8",
        "maxpl 9": "between 2 and 8",
        "minpl 9": "players needed",
        "minai 4": "most AIs",
        "jokers 3": "0, 1 or 2",
        "mindisc 6": "smallest discard",
        "cycles 6": "0 to 5",
        "wild 2 5x": "not a rank",
        "game classic": "practice",
        "game vegsa": "Did you mean vegas?",
        "ante 500000001": "limit on any amount",
    }
    await refused(pub, alice, reasons, witness=bob)
    await alice.do("game razz")
    lowball = {"wild 2": "only in high games", "maxdisc 3": "no draw", "cycles 2": "no draw"}
    await refused(pub, alice, lowball, witness=bob)
    await refused(pub, bob, {line: "Only the dealer" for line, _, _ in SETTINGS}, witness=alice)


async def test_a_change_in_a_hand_waits_and_a_dearer_game_needs_consent(pub, dealt):
    alice, bob = dealt
    assert "from the next hand" in await alice.do("game holdem")
    assert "SITIN deals you in" in await bob.news()
    rules = await bob.do("rules")
    assert rules.startswith("Five-card draw")
    assert "From the next hand: Texas hold'em" in rules
    assert "You bet 20" in await bob.do("bet 20")
    await play_out(alice, bob)
    await bob.do("sitin")
    assert "blind" in await alice.do("deal")


@pytest.mark.parametrize("game", VARIANTS)
async def test_every_variant_plays_at_a_live_table_with_ais(pub, game):
    alice = await pub.call("alice")
    assert game in (await alice.do("games")).split()
    assert VARIANTS[game].title in await alice.do(f"start {game}")
    assert await alice.do("rules") == await alice.do(f"rules {game}") == await alice.do(f"help {game}")
    await alice.do("minai 2")
    alice.send("deal")
    assert re.search(r"\S+ wins \d+", await play_out(alice, clock=pub.clock))
    assert "Hand 1:" in await alice.do("history")
    assert await pub.problems() == []


async def test_rules_follow_the_tables_settings(pair):
    alice, bob = pair
    for line in ("wild 2", "cycles 2", "maxdisc 3", "limit fixed 2 4", "ties suit"):
        await alice.do(line)
    await bob.news()
    rules = await bob.do("rules")
    assert rules.count("A draw of up to 3 cards, then bets of 4.") == 2
    for words in ("Twos wild", "five of a kind", "broken by suit", "fixed limit 2/4"):
        assert words in rules


async def test_a_dealer_who_raises_the_blinds_posts_the_next_big_one(pub):
    alice = await pub.call("alice")
    await alice.do("start holdem")
    for big in (4, 6, 8):
        alice.send("deal")
        await alice.do("fold")
        await alice.do(f"blinds 1 {big}")
        assert f"You post the big blind, {big}" in await alice.do("deal")
        await alice.do("fold")


async def test_a_dearer_pay_card_needs_consent_and_sitin_names_the_stakes(pair):
    alice, bob = pair
    await alice.do("game baseball")
    await bob.do("sitin")
    await alice.do("limit 2 150")
    assert "SITIN deals you in" in await bob.news()
    assert "bets 2-150" in await bob.do("sitin")


async def test_a_setting_that_went_to_chat_is_pointed_out_to_the_dealer_alone(pair):
    alice, bob = pair
    assert "The setting is ACES HIGH, or ACES LOW" in await alice.do("aces medium")
    assert await bob.news() == "<alice> aces medium"
    assert await bob.do("aces rule") == "<bob> aces rule"


async def test_crisscross_shows_its_two_arms(pair):
    alice, bob = pair
    await alice.do("game crisscross")
    alice.send("deal")
    assert re.search(r"Centre of the cross: \[.. (..) ..\] or \[.. \1 ..\]", await play_out(alice, bob))
