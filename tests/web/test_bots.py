"""People's bots: tokens, seats, chips and the sysop's reach."""

import asyncio
import logging
import os
import re
import sys
from pathlib import Path

import pytest

from door.errors import Refusal
from door.games.contract import Player
from door.screen.poker.places import _clipped_name
from door.services.accounts import check_name
from door.services.accounts._names import board_names
from door.services.accounts._tokens import LIFETIME_S
from tests.support.client import PASSWORD, PATIENCE_S
from tests.support.postgres import on_both

MANUAL = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")


async def new_token(owner, name="robo"):
    return re.search(r"bot_\w{32}", await owner.do(f"/token new {name}"))[0]


async def connect(pub, token, server=None):
    return await (await pub.browse(server=server)).enter("login", token=token)


async def refusal(pub, **login):
    return (await (await pub.browse()).request("login", **login))["message"]


async def owner_and_bot(pub):
    ann = await pub.call("ann")
    return ann, await connect(pub, await new_token(ann))


async def test_the_manuals_bot_plays_several_hands(pub):
    [source] = re.findall(r"(?s)```python\n(.*?)```", MANUAL)
    port = await (await pub.serve(poker={"delay_seconds": 1})).open_web()
    token = await new_token(await pub.call("ann"))
    bot = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", source, f"ws://127.0.0.1:{port}/ws", "3"),
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | {"TOKEN": token},
    )
    try:
        async with asyncio.timeout(PATIENCE_S):
            while bot.returncode is None:
                await pub.clock.advance(0.2)
                await asyncio.sleep(0.01)
    finally:
        if bot.returncode is None:
            bot.kill()
        told = (await bot.communicate())[0].decode()
    assert bot.returncode == 0
    assert len(await pub.node.records.history((await pub.node.bots.redeem(token)).id, None, 9)) == 3
    assert re.search(r"(?s)practice chips.*You (call|check|bet).*Goodbye, robo\[BOT\]. Your 0 chips", told)
    assert await pub.problems() == []


@on_both
async def test_a_token_lasts_until_it_is_revoked_on_any_node_and_is_kept_nowhere(pub, caplog):
    caplog.set_level(logging.INFO)
    ann, bob = await pub.call("ann"), await pub.call("bob")
    token, other = await new_token(ann), await pub.serve()
    bot = await connect(pub, token)
    assert [bot.welcome[key] for key in ("name", "bot", "chips", "token")] == ["robo[BOT]", True, 0, ""]
    assert "was not sent" in await ann.do(f"here is {token}")
    assert not (await bot.request("say", text=token))["ok"]
    await bot.do("logoff")
    bot = await connect(pub, token, other)
    assert "robo[BOT]: online, with 0 chips." in await ann.do("/token")
    assert "no bot named robo" in await bob.do("/token revoke robo")
    newer = await new_token(ann, "ROBO[bot]")
    await pub.settle()
    assert (await bot.until("bye"))["text"] == "ann has replaced your token."
    bot = await connect(pub, newer, other)
    rows = [
        await pub.node.store._driver.fetch(f"SELECT * FROM {each}") for each in ("bots", "tokens", "deeds")
    ]
    assert not re.search(f"{token}|{newer}", f"{rows}{caplog.text}{await bob.news()}")
    await ann.do("/token revoke robo")
    await pub.settle()
    assert (await bot.until("bye"))["cause"] == "ejected"
    news = await bob.news()
    assert "robo[BOT] is disconnected by its owner." in news and "sysop" not in news
    assert all(["bot token has ended" in await refusal(pub, token=each) for each in (token, newer)])
    token = await new_token(ann)
    pub.clock.jump(2 * LIFETIME_S)
    assert (await pub.node.bots.redeem(token)).name == "robo[BOT]"


@pytest.mark.slow
async def test_who_may_make_one_and_what_it_may_not_do(pub):
    await pub.serve(limits={"bots_per_owner": 2, "signups_per_address": 1})
    ann, bot = await owner_and_bot(pub)
    for name, why in {
        "ann": "is taken",
        "r0bo": "looks too much",
        "a" * 16: "2 to 15",
        "TheHouse": "house",
    }.items():
        assert why in await ann.do(f"/token new {name}")
    await new_token(ann, "CallBot")
    assert "2 bots for each owner" in await ann.do("/token new third")
    assert "is a bot" in await refusal(pub, name="robo", password="")
    assert "Nobody here" in await refusal(pub, name="ann[BOT]", password=PASSWORD)
    assert not (await (await pub.browse()).request("signup", name="robo", password=PASSWORD))["ok"]
    await ann.do("/token give robo 500")
    code = re.search(r"code\W+(?:is )?(\d[\w-]+)", await ann.do("start private"))[1]
    await ann.do("start sng")
    refused = {"/token new x2": "Only a person", "password": "is a bot", "/key": "is a bot"}
    for line in ("start private", "start sng", "register 1", "video", "join paigow", f"join {code}"):
        refused[line] = "BOTS ON"
    for line, why in refused.items():
        assert why in (await bot.command(line)).get("message", ""), line
    guest = await (await pub.browse()).enter("guest", code=code, name="gus")
    assert (await guest.command("/token new gusto"))["code"] == "forbidden"
    bob = await pub.node.accounts.create("bob", PASSWORD, "203.0.113.7")
    with pytest.raises(Refusal, match="1 new accounts a day"):
        await pub.node.bots.issue(Player(bob.id, "bob"), "bobby", "203.0.113.7")


async def test_it_sits_by_the_dealers_word_and_counts_for_nothing(pub):
    ann, bot = await owner_and_bot(pub)
    await ann.do("start holdem")
    assert "no bots" in await ann.do("rules")
    assert "BOTS ON" in (await bot.command("join 1"))["message"]
    for line in ("bots on", "game omaha", "game holdem", "minai 1"):
        await ann.do(line)
    assert "bots may sit" in await ann.do("scan") and "bots may sit" in await ann.do("rules")
    assert "/TOKEN GIVE robo" in (await bot.command("join 1"))["message"]
    await ann.do("/token give robo 200")
    await bot.do("join 1")
    await ann.do("deal")
    await pub.clock.advance(0)
    await ann.do("bots off")
    await bot.sync()
    view = bot.views[1]
    assert [(seat["name"], seat.get("bot")) for seat in view["seats"]] == [("ann", None), ("robo[BOT]", True)]
    assert view["seated"] and not view["over"] and not view["terms"]["bots"]
    told = ""
    for _ in range(2):  # whoever is first
        told += await ann.do("allin")
        await bot.command("allin")
    await pub.clock.advance(9)
    assert "robo[BOT] is removed from table 1" in told + await ann.news()
    assert "robo[BOT]" in await ann.do("replay 1")
    best = await pub.node.seasons.leaders(9)
    assert {*best.month, *best.all_time} <= {("ann", 0)} and await pub.node.seasons.latest() == []
    assert sum([await pub.node.accounts.chips(each.id) for each in await pub.node.accounts.all()]) == 1000
    assert await pub.problems() == []


async def test_chips_parked_with_a_bot_earn_no_top_up(pub):
    ann, bot = await owner_and_bot(pub)
    assert "has only 1000 chips" in await ann.do("/token give robo 1001")
    assert "at least 1" in await ann.do("/token give robo 0")
    await ann.do("/token give robo 1000")
    assert "wallet is empty" in await ann.do("start")
    assert "You take 999 chips" in await ann.do("/token take robo 999")
    await bot.do("start")
    assert "You take 1 chip from" in await ann.do("/token take robo")
    assert "wallet is empty" in await ann.do("/token take robo")


async def test_the_sysop_sees_the_owner_and_reaches_their_bots(pub):
    root, ann = await pub.call("root", sysop=True), await pub.call("ann")
    other = await pub.serve()
    await root.do("/mute ann 1h")
    bot = await connect(pub, token := await new_token(ann), other)
    assert "your owner is muted" in (await bot.request("say", text="hello"))["message"]
    await root.do("/unmute ann")
    await pub.settle()
    assert (await bot.request("say", text="hello"))["ok"]
    await pub.settle()
    assert re.search(r"robo\[BOT\]\W+hello", await root.news())
    assert "robo[BOT]" in await root.do("who") and "owned by ann" in await root.do("whois robo")
    assert "can't be a sysop" in await root.do("/promote robo[BOT]")
    await root.do("/ban ann 1h")
    await pub.settle()
    assert "Your owner has been banned" in (await bot.until("bye"))["text"]
    assert "Your owner is banned" in await refusal(pub, token=token)
    await root.do("/unban ann")
    await pub.settle()
    await connect(pub, token)


@pytest.mark.parametrize("name", ["al[BOT]", "al\uff3bBOT\uff3d", "al_BOT", "alBOT", "al.B0T", "al(bot)"])
def test_no_person_passes_for_a_bot(name):
    with pytest.raises(Refusal):
        check_name(name)
    assert not re.search(r"\[|BOT\b", next(board_names(name, "HOME"))[0])


def test_a_narrow_seat_keeps_the_mark():
    assert _clipped_name("calculator[BOT]", 9) == "calc[BOT]"
