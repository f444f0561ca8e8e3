"""Every form of every verb, as an outsider and as a guest."""

import re

import pytest

from commands.vocabulary import ALL_VERBS
from tests.calls.scenes import stored
from tests.night.scenes import come_as_guest
from tests.sysop.test_privilege import lines_for

BEYOND = r"<eve>|eve \w+s\b.*table|five-card draw, ante 1, bets 1-20\.|\| Hand|callers? online|#main\."
ASK_OR_HANG_UP = ("LOGOFF", "PASSWORD")


def every_line(pub, number, name):
    for verb in ALL_VERBS:
        if verb.name not in ASK_OR_HANG_UP:
            for line in lines_for(verb, pub.node.cardroom.variants):
                aimed = re.sub(r"\balice\b|\bbob\b", name, re.sub(r"\b\d+\b", str(number), line))
                if "QUIT" not in line or re.search(r"\d", line):
                    yield from dict.fromkeys((aimed, f"/{number} {aimed[1:]}"))


@pytest.mark.slow
async def test_an_outsider_learns_nothing_of_the_table_and_changes_nothing(pub, playing):
    ann, bob, gus = playing
    await ann.do("fold")
    await bob.do("fold")
    await ann.do("pause")
    eve = await pub.call("eve")
    before = await pub.node.store.tables.load(1)
    for line in every_line(pub, 1, "ann"):
        if "START PRIVATE" not in line and not re.search(r"\d[A-Z]", line):
            reply = await eve.do(line)
            assert not re.search(rf"gus|{ann.code}|Hand 1\b|, private|At table 1\b", reply), line
            await eve.do("quit all")
    assert await pub.node.store.tables.load(1) == before
    for line in ("scan 1", "join 1", "watch 1", "stats 1", "rules 1", "1 ledger", "1 pot", "1 deal", "1 end"):
        assert await eve.do(line) == (await eve.do(line.replace("1", "9"))).replace("9", "1"), line
    assert await eve.do("replay 1") == (await eve.do("replay 99999")).replace("99999", "1")
    assert not re.search(r"(?m)^ann .* 1$", await eve.do("who"))
    assert "eve" not in gus.transcript + await gus.news()


async def test_a_guest_reaches_nothing_beyond_the_table(pub, friends):
    ann, _, gus = friends
    await ann.do("pause")
    eve = await pub.call("eve")
    await eve.do("start")
    await eve.do("deal")
    await eve.do("fold")
    await eve.do("hold")
    await eve.do("hello world")
    await eve.news()
    tables, holdings = await stored(pub)
    for line in [*every_line(pub, 2, "eve"), *every_line(pub, 1, "eve"), "/wave", "hello", "join #main"]:
        if not re.search(r"\d[A-Z]", line):
            reply = await gus.do(line)
            assert not re.search(
                BEYOND,
                reply,
            ), line
    assert await eve.news() == ""
    now_open, now_held = await stored(pub)
    assert (now_open[1:], now_held) == (tables[1:], holdings)
    assert "As a guest you can reach only" in await gus.do("watch 2")
    assert await pub.node.accounts.chips(3) == 0
    assert "no account named gus" in await eve.do("whisper gus hi")


async def test_a_sysop_sees_it_without_hidden_cards(pub, playing):
    boss = await pub.call("boss", sysop=True)
    assert "private" in await boss.do("scan")
    await boss.do("watch 1")
    assert "2 face down" in await boss.do("view ann")
    assert "is private" in await boss.do("join 1")
    assert playing[0].code not in boss.transcript


async def test_a_dozen_friends_on_one_network_all_get_in(pub, friends, monkeypatch):
    monkeypatch.setattr("door.net.switchboard._is_loopback", lambda address: False)
    monkeypatch.setattr("door.services.poker._invitations.is_local", lambda address: False)
    for name in ["Amy", "Bea", "Cal", "Dee", "Eli", "Flo", "Hal", "Ivy", "Joe", "Kay", "Lou", "Max"]:
        client = await come_as_guest(await pub.connect(name), friends[0].code)
        assert f"Hello, {name}" in client.welcome
