"""In a busy, crowded room, lines wait for a listener's turn and go out together."""

import asyncio
import re

import pytest

from door.games.contract import Player
from door.messages.chat import Said
from door.services.chat import _held
from door.services.chat._audience import Room
from door.services.chat._held import Held
from tests.screens.conftest import dial  # noqa: F401
from tests.support.clock import ManualClock

STRANGER = Player(10_000, "zed")


class Listener:
    def __init__(self, number):
        self.player, self.key, self.ignored = Player(20_000 + number, f"l{number}"), f"l{number}", set()
        self.writes = []
        self.held = Held(lambda lines: self.writes.append([line.heard.event.text for line in lines]))

    def hear(self, news):
        self.held.release()
        self.writes.append([news.event.text])


def fill(room, count):
    listeners = [Listener(number) for number in range(count)]
    room.hearers.update(dict.fromkeys(listeners))
    return listeners


async def passes():
    """Enough of the event loop for all that needs no time to pass."""
    for _ in range(80):
        await asyncio.sleep(0)


async def talk(room, clock, lines, gap_s):
    for number in range(lines):
        room.hear([Said(STRANGER, str(number))])
        await passes()
        await clock.advance(gap_s)


@pytest.mark.parametrize(("count", "gap_s"), [(32, 0), (50, 0.2), (2000, 0.5)])
async def test_a_small_or_quiet_room_waits_for_no_clock(count, gap_s):
    room = Room("channel:1", clock := ManualClock())
    listeners = fill(room, count)
    for number in range(8):
        room.hear([Said(STRANGER, str(number))])
        await passes()
        assert all(listener.writes[number:] == [[str(number)]] for listener in listeners)
        await clock.advance(gap_s)


@pytest.mark.parametrize(("count", "writes_per_second"), [(50, 5), (1250, 4)])
async def test_a_busy_room_keeps_to_its_rate_of_writes_and_loses_nothing(count, writes_per_second):
    room = Room("channel:1", clock := ManualClock())
    listeners = fill(room, count)
    await talk(room, clock, 50, 0.02)
    await clock.advance(1.7 / writes_per_second)
    for listener in listeners:
        assert [text for write in listener.writes for text in write] == [str(n) for n in range(50)]
    writes = sum(len(listener.writes) for listener in listeners)
    assert writes / count <= writes_per_second + _held.BURST_LINES + 2


async def test_listeners_who_are_served_early_do_not_lengthen_the_queue():
    room = Room("channel:1", clock := ManualClock())
    idle, *players = fill(room, 50)
    for number in range(100):
        room.hear([Said(STRANGER, str(number))])
        await clock.advance(0.001)
        for player in players * (number > 20):
            player.held.release()
    await clock.advance(0.3)
    assert idle.writes[-1][-1] == "99"


async def test_a_listener_who_fails_costs_the_others_nothing(caplog):
    room = Room("channel:1", ManualClock())
    broken, *others = fill(room, 40)
    broken.held = Held(lambda lines: 1 / 0)
    room.hear([Said(STRANGER, "hello")])
    await passes()
    assert all(listener.writes == [["hello"]] for listener in others)
    assert "a listener failed" in caplog.text


async def crowd_in(pub):
    """From here on a line in #main waits until the clock moves."""
    room = pub.node.chat.audience.main
    witness, *_ = fill(room, 40)
    for _ in range(_held.BURST_LINES + 3):
        room.hear([Said(STRANGER, "din")])
        await passes()
    assert witness.held.lines


def said(text):
    return [line for line in text.split("\n") if "din" not in line]


async def test_held_lines_come_in_order_before_a_reply_a_mention_or_ones_own(pub):
    ann, bob, cat = [await pub.call(name) for name in ("ann", "bob", "cat")]
    await cat.do("/ignore ann")
    await bob.do("set bell on")
    await crowd_in(pub)
    await bob.news()
    ann.send("say first")
    await ann.expect("first")
    await cat.do("say second")
    await ann.do("say third, bob")
    assert said(await bob.expect("\a")) == ["<ann> first", "<cat> second", "<ann> third, bob", "\a"]
    await ann.do("say fourth")
    assert re.search(r"<ann> fourth\nChips: ", await bob.do("balance"))
    await pub.clock.advance(1)
    await cat.news()
    assert "<ann>" not in cat.transcript
    assert bob.transcript.count("\a") == bob.transcript.count("fourth") == 1


async def test_a_held_line_comes_unasked_and_bears_the_time_when_it_was_said(pub):
    ann, bob = await pub.call("ann"), await pub.call("bob")
    await bob.do("set timestamps on")
    await crowd_in(pub)
    await ann.do("say first")
    await ann.do("/me waves")
    pub.clock.jump(60)
    await pub.clock.advance(0)
    assert said(await bob.expect("waves"))[-2:] == ["08:00 <ann> first", "08:00 * ann waves"]


async def test_held_lines_are_not_lost_when_the_door_closes(pub):
    ann, bob = await pub.call("ann"), await pub.call("bob")
    await crowd_in(pub)
    await ann.do("say last words")
    pub.servers[0].reception.close()
    assert "<ann> last words\nThe door is closing." in await bob.closed()


def chat_texts(page):
    return [frame["text"] for frame in page.got("chat") if "din" not in frame["text"]]


async def test_a_socket_gets_held_lines_unasked_as_the_messages_of_a_quiet_room(pub):
    ann, bob = await pub.call("ann"), await pub.browse("bob")
    await ann.do("say hello")
    quiet = await bob.until("chat", text="<ann> hello")
    await crowd_in(pub)
    await ann.do("say hello")
    await ann.do("/me waves")
    await pub.clock.advance(1)
    assert await bob.until("chat", text="<ann> hello") == quiet
    assert await bob.until("chat", text="* ann waves")


@pytest.mark.parametrize("line", ["balance", "raise 5", "logoff"])
async def test_a_socket_gets_held_lines_before_a_reply_or_a_refusal(pub, line):
    ann, bob = await pub.call("ann"), await pub.browse("bob")
    await crowd_in(pub)
    await ann.do("say first")
    await ann.do("say second")
    await bob.command(line)
    assert chat_texts(bob)[-2:] == ["<ann> first", "<ann> second"]


async def test_a_socket_gets_held_lines_before_the_door_closes(pub):
    ann, bob = await pub.call("ann"), await pub.browse("bob")
    await crowd_in(pub)
    await ann.do("say last words")
    pub.servers[0].reception.close()
    await bob.until("bye")
    assert chat_texts(bob)[-1] == "<ann> last words"


@pytest.mark.parametrize("screen", ["full", "colour", "plain"])
async def test_joined_lines_look_as_single_ones_do_around_a_half_typed_row(pub, dial, screen):  # noqa: F811
    ann, bob = await pub.call("ann"), await dial("bob")
    await bob.do(f"set screen {screen}\rbalance", "Chips: ")
    bob.type("half a li")
    await bob.until("^> half a li$")

    async def speak(word):
        for line in ("say hi", f"say {'café ' * 20}{word}"):
            await ann.do(line)

    def last_rows():
        return bob.rows[bob.screen.cursor.y - 3 : bob.screen.cursor.y + 1]

    await speak("one")
    await bob.until("one$")
    singly = last_rows()
    await crowd_in(pub)
    await speak("two")
    await bob.sync()
    assert "two" not in bob.text
    await pub.clock.advance(1)
    await bob.until("two$")
    assert last_rows() == [row.replace("one", "two") for row in singly]
    assert (singly[0], singly[-1]) == ("<ann> hi", "> half a li")


@pytest.mark.slow
async def test_a_listener_who_never_reads_is_hung_up(pub):
    await pub.call("bob")
    (terminal,) = pub.servers[0].reception._terminals
    await crowd_in(pub)
    for _ in range(500):
        pub.node.chat.audience.main.hear([Said(STRANGER, "x" * 30_000)] * 3)
        await pub.clock.advance(0.2)
        if terminal.closed:
            break
    assert terminal.closed
