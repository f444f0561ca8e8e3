import asyncio
import re

from door.games.contract import Player
from door.screen import _news_lines
from door.screen.marks import PLAIN
from door.screen.who_lines import WhoRow, who_text
from door.services.chat._arrivals import MOST_SINGLY, SUMMARY_S


async def test_who_shows_node_idle_time_tables_and_away(bar, trio):
    ann, bob, cat = trio
    await bar.pub.connect("silent")
    await bar.pub.clock.advance(100)
    await bob.do("/away at lunch")
    await bar.pub.clock.advance(80)
    await bar.do(ann, "start")
    assert [line.split() for line in (await ann.do("who")).split("\n")] == [
        ["3", "callers", "online:"],
        ["Name", "Via", "Node", "On", "Idle", "Tables"],
        ["ann", "telnet", "east", "3m", "-", "1"],
        ["bob", "telnet", "west", "3m", "1m", "-", "away"],
        ["cat", "telnet", "west", "3m", "3m", "-"],
    ]
    assert "bob is away: at lunch" in await cat.do("whisper bob hello")
    assert "no longer away" in await bob.do("hello")
    assert "away" not in await ann.do("who")


def test_who_fits_79_columns():
    row = WhoRow("n" * 20, "telnet", "node" * 20, 86_400 * 400, 86_400 * 365, [1000, 999, 998, 997], True)
    lines = who_text([row]).translate(PLAIN).split("\n")
    assert max(map(len, lines)) <= 79
    assert lines[1].split()[-2:] == ["1000,999+", "away"]


async def test_whois_bio_and_seen(bar, trio):
    ann, bob, _ = trio
    root = await bar.call("root", bar.east, sysop=True)
    await bob.do("/bio Plays tight.")
    assert "at most 300" in await bob.do("/bio " + "x" * 301)
    about = await ann.do("/whois bob")
    assert "Bio: Plays tight." in about
    assert "on west" in about
    assert "127.0.0.1" not in about
    assert "Address: 127.0.0.1" in await root.do("/whois bob")
    assert await ann.do("/seen bob") == "bob is online now."
    await bar.pub.clock.advance(60)
    bob.hang_up()
    await ann.expect("bob hangs up")
    await bar.pub.clock.advance(60)
    assert "bob was last seen 1m ago" in await ann.do("/seen bob")
    assert "no account named zed" in await ann.do("/seen zed")


async def test_a_stopped_nodes_callers_are_announced_and_leave_the_completions(bar, trio):
    ann, _, _ = trio
    [ear] = bar.east.node.chat.arrivals.hearers
    assert sorted(ear.completions()[1]) == ["ann", "bob", "cat"]
    await bar.west.stop()
    await bar.pub.settle()
    assert await ann.news() == "bob is cut off.\ncat is cut off."
    assert ear.completions()[1] == ["ann"]


async def test_a_crowds_arrivals_are_summarised(bar):
    ann = await bar.call("ann", bar.east)
    presence = bar.west.node.presence
    logins = [presence.new_login(Player(100 + n, f"p{n}"), "telnet", "127.0.0.1") for n in range(600)]
    await asyncio.gather(*map(presence.log_in, logins))
    await bar.pub.settle()
    await bar.pub.clock.advance(SUMMARY_S)
    *singly, summary = (await ann.news()).split("\n")
    assert len(singly) < MOST_SINGLY
    assert summary.endswith(f"and {600 - len(singly) - 3} others came in.")
    await presence.log_out(logins[0])
    await bar.pub.settle()
    assert await ann.news() == ""
    await bar.pub.clock.advance(SUMMARY_S)
    assert await ann.news() == "p0 left."
    pages = await ann.do("who") + "\n" + await ann.do("who 2")
    assert len(set(re.findall(r" p\d+ ", pages))) == 599


async def test_a_line_is_rendered_once_a_node_and_commands_write_nothing(bar, trio, monkeypatch):
    ann, bob, cat = trio
    rendered, render = [], _news_lines.chat_text
    monkeypatch.setattr(_news_lines, "chat_text", lambda event: rendered.append(event) or render(event))
    await bar.do(ann, "hello")
    monkeypatch.setattr(bar.west.node.store._writer, "submit", None)
    assert await bob.news() == await cat.news() == "<ann> hello"
    monkeypatch.undo()
    assert len(rendered) == 2


async def test_anything_said_or_acted_in_public_ends_away(bar, trio):
    ann, _, _ = trio
    await ann.do("start")
    for line in ("hello", "/me nods", "/wave", "/table hello"):
        await ann.do("/away lunch")
        assert "no longer away" in await bar.do(ann, line), line
