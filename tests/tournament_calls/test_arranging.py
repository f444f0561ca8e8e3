from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from msgspec import structs

from commands.grammar import Chat
from commands.vocabulary import GRAMMAR
from tests.calls.scenes import chips, refused
from tests.tournament_calls.scenes import entered


async def test_settings_that_contradict_each_other_are_refused_with_the_reason(pub):
    ann, bob, cyd = await entered(pub, "start sng", "ann", "bob", "cyd")
    before = await ann.do("standings")
    reasons = {
        "payouts 50 30": "add up to 80%",
        "payouts 20 30 50": "no more than the one before",
        "payouts 40 10 10 10 10 10 10": "7 places are paid, but only 6 may enter",
        "payouts lavish": "no prize table",
        "entrants 2": "3 have registered",
        "entrants 1001": "2 to 1,000 entrants",
        "reentry 1": "LATE is 0",
        "stack 0": "at least 1 chip",
        "levels 0 hands": "at least 1 hand",
        "levels 1s": "from 10 seconds",
        "levels glacial": "no blind structure",
        "maxpl 99": "can't be set",
        "begin in 0m": "in the past",
        "begin at 0:00": "in the past",
        "begin at 2001-01-01 20:00": "in the past",
        "begin at 9999-12-31 23:59": "at most 30 days",
        "begin at 25:00": "a time of day",
        "begin at 13pm": "a time of day",
        "start sng paigow": "played against the house",
        "start tournament nonsense": "There is no game",
        "start private sng nonsense 50": "There is no game",
        "start private nonsense": "There is no game",
        "start sng holdem lots": "not a whole number",
        "register": "already",
        "register 7": "no tournament 7",
        "start sng holdem 0": "at least 1",
    }
    await refused(pub, ann, reasons, bob)
    await refused(pub, bob, dict.fromkeys(("begin", "cancel", "stack 5"), "Only the host, ann"), cyd)
    assert await ann.do("standings") == before


async def test_the_host_sets_terms_and_a_new_cost_must_be_accepted(pub):
    ann, bob = await entered(pub, "start tournament omaha 20", "ann", "bob")
    before = await chips(bob)
    for line, words in {
        "levels turbo": "turbo levels",
        "levels 10 hands": "levels of 10 hands",
        "levels 7m": "levels of 7 minutes",
        "stack 3,000": "stacks of 3000",
        "maxpl 4": "4 to a table",
        "wait 20": "20 seconds a turn",
        "delay 5": "5 seconds between hands",
        "late 2": "late entry for 2 levels",
        "reentry 1": "re-entry once",
        "payouts 62.5%, 37.5%": "62.5/37.5",
        "bounty 5": "a bounty of 5",
    }.items():
        assert words in await ann.do(line)
    assert "REGISTER 1 accepts that, at 25 chips in all" in await bob.news()
    assert "You accept the new terms" in await bob.do("register")
    assert await chips(bob) == before - 5
    assert "25 chips refunded" in await bob.do("unregister")
    assert "stacks of 3000" in await bob.do("register 1")
    assert "cancelled by ann. Everyone is refunded" in await ann.do("cancel")
    assert await chips(ann) == await chips(bob) == before + 20


async def test_a_dealers_setting_stays_with_their_own_table(pub):
    (ann,) = await entered(pub, "start sng", "ann")
    await ann.do("start")
    assert "You set the table" in await ann.do("wait 20")


async def test_a_start_is_in_the_rooms_zone_and_one_that_cant_start_refunds(pub):
    await pub.serve(tournaments={"zone": "Asia/Tokyo"})
    (ann,) = await entered(pub, "start tournament", "ann")
    before = await chips(ann)
    for typed, clock in {"8pm": "20:00", "8:30PM": "20:30", "12am": "00:00", "12:05pm": "12:05"}.items():
        assert f"{clock} Asia/Tokyo" in await ann.do(f"begin at {typed} tomorrow")
    assert "at 20:00 Asia/Tokyo" in await ann.do("begin at 20:00 tomorrow")
    at = (await pub.node.tournaments.by_number(1)).state.starts_at
    assert datetime.fromtimestamp(at, ZoneInfo("UTC")).hour == 11
    assert "in 2 minutes" in await ann.do("begin in 2m")
    await pub.clock.advance(60)
    assert "in 1 minute" in await ann.do("tournaments")
    await pub.clock.advance(61)
    assert "fewer than two entrants. Everyone is refunded" in await ann.news()
    assert await chips(ann) == before + 100


@pytest.mark.parametrize(
    "line",
    [
        "late again",
        "start talking",
        "start tournament when bob gets here",
        "late as usual",
        "stack them up",
        "begin at once",
        "begin in earnest",
        "cancel that",
        "chop chop",
        "register now please",
        "levels are too fast",
        "bounty hunter",
    ],
)
def test_everyday_words_stay_chat(line):
    assert GRAMMAR.parse(line, ["holdem"]) == Chat(line)


async def test_a_bare_register_accepts_new_terms_and_never_pays_for_a_second_tournament(pub):
    ann, bob = await entered(pub, "start tournament", "ann", "bob")
    await (await pub.call("cyd")).do("start tournament holdem 300")
    await ann.do("bounty 10")
    assert "REGISTER 1 accepts its new terms" in (text := await bob.do("tournaments"))
    assert "You are entered" not in text
    assert "You accept the new terms of tournament 1" in await bob.do("register")
    assert "Say which one" in await bob.do("register")
    assert await chips(bob) == 890


async def test_balance_tells_of_the_buy_ins_that_sit_in_pools(pub):
    ann, bob = await entered(pub, "start tournament holdem 950", "ann", "bob")
    await ann.do("start private sng")
    await ann.do("start sng holdem 20")
    assert (await ann.do("balance")).splitlines() == [
        "Chips: 30 (30 in your wallet)",
        "Besides that, you have paid 950 into tournament 1 and 20 into tournament 3.",
    ]
    await ann.do("1 begin")
    await pub.settle()
    assert "you have paid 950 into tournament 1." in await bob.do("balance")


async def test_a_login_tells_the_start_in_the_sysops_zone(pub):
    (ann,) = await entered(pub, "start tournament", "ann")
    settings = pub.node.settings
    pub.node.settings = structs.replace(
        settings, tournaments=structs.replace(settings.tournaments, zone="Asia/Tokyo")
    )
    await ann.do("begin at 20:00 tomorrow")
    assert "20:00 Asia/Tokyo" in (await pub.call("ann")).welcome
