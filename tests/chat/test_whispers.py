import asyncio
import logging
import re

import pytest

from commands.caller import Caller
from door.errors import Refusal
from door.screen.marks import Style
from door.services.chat._whispers import MOST_FROM_ONE
from door.store.errors import Unavailable
from tests.support.pub import settings_with


@pytest.fixture
def rung(monkeypatch):
    """Who was told what with the bell."""
    lines, tell = [], Caller.tell

    def noting(caller, text, *, at=None, ring=False):
        if ring:
            lines.append((caller.player.name, text))
        tell(caller, text, at=at, ring=ring)

    monkeypatch.setattr(Caller, "tell", noting)
    return lines


async def test_whisper_reply_and_page_are_private(bar, trio, rung, caplog):
    caplog.set_level(logging.INFO)
    ann, bob, cat = trio
    assert "Nobody has whispered" in await bob.do("/reply what")
    assert await bar.do(ann, "whisper BOB, I have aces.") == "You whisper to bob: I have aces."
    assert await bob.news() == "ann whispers: I have aces."
    await bar.do(bob, "/reply so do I")
    assert await ann.news() == "bob whispers: so do I"
    await bar.do(ann, "/page bob wake up")
    assert "ann pages you: wake up" in await bob.news()
    assert [name for name, _ in rung] == ["bob"]
    assert await cat.news() == ""
    assert "aces" not in caplog.text


async def test_a_mistyped_whisper_never_reaches_the_room(bar, trio):
    ann, bob, cat = trio
    starts = ("whisper bbo", "whipser bob", "wisper bob", "whisperbob", "/wisper bob", "mgs bob", "\\msg bob")
    for start in (*starts, ".msg bob", "whisper: bob", "whisper", "msg", "poker whipser bob"):
        reply = await bar.do(ann, f"{start} aces")
        assert re.search("no account|Usage: WHISPER|Did you mean /WHISPER", reply), start
    assert await bob.news() == await cat.news() == ""


async def test_everyday_words_are_chat(bar, trio):
    ann, bob, _ = trio
    for line in (
        "back",
        "away we go",
        "table 1 is fun",
        "seen bob",
        "ignore him",
        "wave",
        "whispering is rude",
    ):
        await bar.do(ann, line)
        assert f"<ann> {line}" in await bob.news()


async def test_whispers_wait_for_a_login_once_and_are_bounded(bar, trio):
    ann, bob, _ = trio
    await bar.log_off(bob)
    assert "isn't online" in await ann.do("/page bob")
    for number in range(MOST_FROM_ONE):
        assert "wait for their next login" in await ann.do(f"/msg bob note {number}")
    assert "wasn't sent" in await ann.do("/msg bob one more")
    bob = await bar.call("bob")
    assert re.findall(r"ann whispered 0s ago: (.*)", bob.welcome) == [
        f"note {n}" for n in range(MOST_FROM_ONE)
    ]
    assert "You whisper to ann" in await bob.do("/reply thanks")
    assert "note" not in (await bar.call("bob")).welcome


async def test_whispers_racing_logins_and_logoffs_are_each_shown_once(bar, trio):
    ann, bob, _ = trio
    calls = [bob]
    for round_ in range(4):
        for number in range(round_ * 8, round_ * 8 + 8):
            ann.send(f"whisper bob note {number}")
        if round_ % 2:
            calls[-1].send("logoff")
        calls.append(await bar.call("bob", (bar.east, bar.west)[round_ % 2]))
        await calls[-2].closed()
        await ann.news()
        await bar.hush(calls[-1])
    shown = re.findall(r"note (\d+)", "".join(call.transcript for call in calls))
    assert sorted(map(int, shown)) == list(range(32))


@pytest.mark.parametrize("how", ["logoff", "hang up"])
async def test_a_whisper_taken_as_the_line_closes_is_put_back(bar, trio, monkeypatch, how):
    ann, bob, _ = trio
    mail = bar.west.node.store.chat.mail
    hold, taken, closed = mail.hold, asyncio.Event(), asyncio.Event()

    async def slow_hold(*args):
        held = await hold(*args)
        taken.set()
        await closed.wait()
        return held

    monkeypatch.setattr(mail, "hold", slow_hold)
    await ann.do("whisper bob just in time")
    await taken.wait()
    bob.send("logoff") if how == "logoff" else bob.hang_up()
    await ann.expect("bob (logs off|hangs up)")
    closed.set()
    await bar.pub.settle()
    assert (await bar.call("bob")).welcome.count("just in time") == 1


async def test_a_whisper_outlasts_a_database_outage(bar, trio, monkeypatch):
    ann, bob, _ = trio

    async def fail(*args):
        raise Unavailable("locked")

    with monkeypatch.context() as patch:
        patch.setattr(bar.west.node.store.chat.mail, "hold", fail)
        await bar.do(ann, "whisper bob still here")
    assert "still here" in await bar.do(bob, "balance")


SPEECH = ("noise bob", "/me noise", "/wave bob", "/table noise", "whisper bob noise", "/page bob noise")


async def test_ignoring_hides_all_speech_but_no_move_and_is_stored(bar, trio, rung):
    ann, bob, cat = trio
    await bar.do(ann, "start")
    await bar.do(bob, "join 1")
    await bar.do(bob, "/ignore ANN")
    for line in SPEECH:
        await bar.do(ann, line)
    assert await bob.news() == ""
    assert not rung
    assert await cat.news() == "<ann> noise bob\n* ann noise\n* ann waves to bob."
    for caller, line in ((ann, "deal"), (bob, "check"), (ann, "bet 2")):
        await bar.do(caller, line)
    assert "ann bets 2" in await bob.news()
    await bar.log_off(bob)
    await bar.do(ann, "whisper bob noise")
    bob = await bar.call("bob", bar.east)
    assert "noise" not in bob.welcome
    assert "You are ignoring ann." in await bob.do("/ignore")
    await bob.do("/unignore ann")
    await bar.do(ann, "hello")
    assert "<ann> hello" in await bob.news()


async def test_only_a_whole_name_is_a_mention(bar, trio, rung):
    ann, _, _ = trio
    for line in ("bobcat", "ann here", "bob_2 and cat-flap"):
        await bar.do(ann, line)
    assert not rung
    for line in ("hi BOB.", "@bob: hi", "bob's turn", "bob...hello", "/wave bob"):
        await bar.do(ann, line)
    assert [name for name, text in rung if Style.MENTION in text] == ["bob"] * 5


@pytest.mark.parametrize("line", [*SPEECH, "/bio noise", "/away noise", "/topic noise", "/invite bob"])
async def test_all_speech_is_throttled_by_the_live_limits_and_needs_a_voice(pub, monkeypatch, line):
    async def muted(player):
        raise Refusal("You are muted.")

    ann, bob = await pub.call("ann"), await pub.call("bob")
    for caller, first in ((ann, "start"), (bob, "watch 1"), (ann, "hello")):
        await caller.do(first)
    await bob.news()
    pub.node.settings = settings_with(limits={"chat_burst": 1})
    monkeypatch.setattr(pub.node.moderation, "require_voice", muted)
    ann.send(line)
    await ann.expect("burst of 1 lines")
    await pub.clock.advance(1)
    await ann.expect("You are muted")
    assert await bob.news() == ""


async def test_short_names_for_a_whisper_need_the_slash(bar, trio):
    ann, bob, cat = trio
    for verb in ("/tell", "/W", "/pm", "/dm"):
        await bar.do(ann, f"{verb} bob aces")
        assert await bob.news() == "ann whispers: aces"
    await bar.do(bob, "/r kings")
    assert await ann.news() == "bob whispers: kings"
    assert await cat.news() == ""
    for line in ("tell me about it", "w t f", "r u there", "w", "poker tell spotted", "tell bob", "poker"):
        assert await bar.do(ann, line) == f"<ann> {line}"


async def test_a_private_word_without_its_slash_is_held_only_if_it_has_someone_to_go_to(bar, trio):
    ann, bob, cat = trio
    for start in ("tell bob", "Tell @BOB,", "w bob", "page bob", "\\tell bob", "poker tell bob"):
        assert re.search(r"not sent.* /\w+ bob text", await bar.do(ann, f"{start} aces")), start
    await bar.do(ann, "/w bob hi")
    assert "For ann alone, type /REPLY text" in await bar.do(bob, "reply aces")
    assert await cat.news() == ""
    assert await bar.do(cat, "reply soon") == "<cat> reply soon"
    assert "<bob> reply soon" in await bar.do(bob, "say reply soon")
    await bar.log_off(bob)
    assert "<ann> tell bob hello" in await bar.do(ann, "tell bob hello")


async def test_an_ignored_sysop_can_still_whisper_and_page(bar, trio):
    ann, bob, _ = trio
    boss = await bar.call("boss", sysop=True)
    assert "whispers and pages still reach you" in await bar.do(ann, "/ignore boss")
    assert "sysop" not in await bar.do(ann, "/ignore bob")
    for caller in (boss, bob):
        for line in ("hello all", "/w ann behave", "/page ann now"):
            await bar.do(caller, line)
    assert await ann.news() == "boss whispers: behave\nboss pages you: now"
    assert await bar.do(ann, "/r sorry") == "You whisper to boss: sorry"
    await bar.log_off(ann)
    await bar.do(boss, "/w ann later")
    assert "ago: later" in (await bar.call("ann")).welcome
