"""Programs on the WebSocket."""

import asyncio
import json

import pytest
from aiohttp import WSMsgType

from tests.support.client import PASSWORD


async def heads_up(pub, game="holdem"):
    ann, bob = await pub.browse("ann"), await pub.browse("bob")
    await ann.do(f"start {game}")
    await bob.do("join 1")
    await ann.do("deal")
    await bob.sync()
    return sorted((ann, bob), key=lambda each: not each.views[1]["moves"])


async def test_a_login_is_welcomed_with_a_view_of_each_table(pub):
    first, _ = await heads_up(pub)
    again = await pub.browse()
    await again.enter("login", token=first.welcome["token"])
    assert [frame["type"] for frame in again.frames[:4]] == ["hello", "reply", "welcome", "view"]
    assert again.frames[0]["protocol"] == 1
    assert (again.welcome["name"], again.welcome["tables"]) == (first.welcome["name"], [1])
    assert again.views[1]["cards"] == first.views[1]["cards"]
    assert (await first.until("bye"))["cause"] == "replaced"
    await again.do("call", table=1, turn=again.views[1]["turn"])


async def test_moves_are_lines_to_send_back_and_are_told_to_all(pub):
    first, second = await heads_up(pub)
    call, raise_to, fold = first.views[1]["moves"]
    assert (call, fold) == ({"line": "call", "chips": 1}, {"line": "fold"})
    assert (raise_to["line"], raise_to["min"], raise_to["max"]) == ("raise to", 4, 200)
    assert second.views[1]["moves"] == []
    await first.do("raise to 10", table=1, turn=first.views[1]["turn"])
    event = await second.until("event", name="poker.raise")
    assert (event["table"], event["player"], event["chips"]) == (1, first.welcome["name"], 9)
    assert event["text"].startswith(first.welcome["name"])
    assert (await second.until("view"))["moves"][0] == {"line": "call", "chips": 8}


@pytest.mark.parametrize("line", ["call", "fold"])
async def test_a_move_for_an_earlier_turn_is_refused(pub, line):
    first, second = await heads_up(pub)
    turn = first.views[1]["turn"]
    await first.do("call", table=1, turn=turn)
    await second.do("raise to 6")
    assert (await first.command(line, table=1, turn=turn))["code"] == "stale_turn"
    assert first.views[1]["moves"][0] == {"line": "call", "chips": 4}


async def test_each_refusal_has_its_code_and_no_command_is_chat(pub):
    first, second = await heads_up(pub)
    await first.do("tutor on")
    for line, code in [
        ("hello there", "unknown_command"),
        ("/nonesuch", "unknown_command"),
        ("kill 1", "forbidden"),
        ("7KQ2-M9XD-4", "invalid"),
        ("raise to 3", "illegal_move"),
        ("x" * 1100, "over_limit"),
        ("", "invalid"),
    ]:
        reply = await first.command(line)
        assert (reply["ok"], reply["code"]) == (False, code)
        assert reply["message"]
    await second.sync()
    assert not [chat for chat in second.got("chat") if "said" in chat]


async def test_a_command_goes_to_the_table_that_it_names(pub):
    first, _ = await heads_up(pub)
    await first.do("start")
    assert first.got("main")[-1]["table"] == 2
    await first.do("fold", table=1)
    assert first.views[1]["over"]
    await first.do("quit", table=1)
    assert list(first.views) == [2]


async def test_chat_is_shared_with_a_terminal_and_stays_text(pub):
    ann, bob = await pub.browse("ann"), await pub.call("bob")
    assert (await ann.request("say", text="<b>hi</b>\x1b[2J"))["ok"]
    heard = await bob.news()
    assert "<ann> <b>hi</b>" in heard
    assert "\x1b" not in heard
    await bob.do("hello ann")
    chat = await ann.until("chat", name="bob")
    assert (chat["said"], chat["mentioned"]) == ("hello ann", True)
    assert (await ann.request("say", text="hi", table=3))["code"] == "not_found"


async def test_a_guest_joins_by_code_plays_with_a_terminal_and_comes_back_by_token(pub):
    host = await pub.call("host")
    await host.do("start private holdem")
    code = (await pub.node.tables.by_number(1)).state.night.code
    guest = await (await pub.browse()).enter("guest", name="Gus", code=code.lower())
    assert guest.welcome["guest"]
    assert (await guest.ask("lobby"))["code"] == "forbidden"
    assert (await guest.command("start"))["code"] == "forbidden"
    await host.do("deal")
    await guest.sync()
    cards = guest.views[1]["cards"]
    assert len(cards) == 2
    assert guest.views[1]["private"]["code"] == ""
    await guest.close()
    await host.expect("Gus's line")
    guest = await (await pub.browse()).enter("login", token=guest.welcome["token"])
    assert guest.views[1]["cards"] == cards
    assert "Gus is back in the hand." in await host.news()
    await guest.do("fold")
    assert "host wins" in await host.news()


async def test_logoff_ends_the_token(pub):
    ann = await pub.browse("ann")
    await ann.do("logoff")
    assert (await ann.until("bye"))["cause"] == "logoff"
    assert (await (await pub.browse()).request("login", token=ann.welcome["token"]))["code"] == "bad_login"


async def test_a_new_password_is_asked_for_by_prompts_and_ends_the_old_token(pub):
    ann = await pub.browse("ann")
    asked = await ann.send("command", line="password")
    for text in (PASSWORD, "another long one", "another long one"):
        assert (await ann.until("prompt"))["secret"]
        await ann.send("answer", text=text)
    assert (await ann.until("reply", id=asked))["ok"]
    old, new = (welcome["token"] for welcome in ann.got("welcome"))
    assert (await (await pub.browse()).request("login", token=old))["code"] == "bad_login"
    assert (await (await pub.browse()).request("login", token=new))["ok"]


async def test_the_cards_of_one_who_has_left_since_the_showdown_stay_in_view(pub):
    first, second = await heads_up(pub)
    await first.do("allin")
    await second.do("call")
    while not second.views[1]["over"]:
        await pub.clock.advance(2)
        await second.sync()
    await first.sync()
    cards = first.views[1]["cards"]
    await first.do("quit")
    await second.sync()
    [left] = [seat for seat in second.views[1]["seats"] if seat["name"] == first.welcome["name"]]
    assert (left["cards"], left["status"]) == (cards, "away")


async def test_views_keep_coming_while_a_prompt_waits(pub):
    first, second = await heads_up(pub)
    await second.send("command", line="password")
    await second.until("prompt")
    await first.do("call")
    assert (await second.until("view"))["moves"][0] == {"line": "check"}


async def test_another_request_cancels_a_prompt_and_is_carried_out(pub):
    ann = await pub.browse("ann")
    asked = await ann.send("command", line="password")
    await ann.until("prompt")
    await ann.do("start")
    assert [reply["ok"] for reply in ann.got("reply") if reply["id"] == asked] == [False]


@pytest.mark.parametrize(
    ("frame", "number"),
    [
        ("not json", None),
        ("[]", None),
        ('{"type":"nonesuch","id":7}', 7),
        ('{"type":"command","id":"a","line":5}', "a"),
        ('{"type":"command","id":7,"line":"pot","table":-1}', 7),
        ('{"type":"command","line":"pot"}', None),
        ('{"type":"say","id":7,"text":"\\ud800"}', None),
        ('{"type":"nonesuch","x":' + "[" * 600 + "]" * 599 + "}", None),
    ],
)
async def test_a_bad_frame_is_refused_and_the_socket_goes_on(pub, frame, number):
    ann = await pub.browse("ann")
    await ann.socket.send_str(frame)
    reply = await ann.until("reply")
    assert (reply["id"], reply["ok"], reply["code"]) == (number, False, "bad_message")
    await ann.do("who")


async def test_before_a_login_only_so_many_tries_and_so_much_time(pub):
    stranger, slow = await pub.browse(), await pub.browse()
    assert (await stranger.command("who"))["code"] == "not_logged_in"
    for _ in range(3):
        assert (await stranger.request("login", token="guess"))["code"] == "bad_login"
    assert "limit of 3" in (await stranger.until("bye"))["text"]
    assert (await stranger.socket.receive()).type is WSMsgType.CLOSE
    await slow.request("ping")
    await pub.clock.advance(121)
    assert "time to log in" in (await slow.until("bye"))["text"]


async def test_pings_dont_keep_an_idle_caller_on(pub):
    await pub.serve(limits={"idle_minutes": 1})
    ann = await pub.browse("ann")
    await pub.clock.advance(50)
    assert (await ann.request("ping"))["now"] == pub.clock.now()
    await pub.clock.advance(11)
    assert (await ann.until("bye"))["cause"] == "idle"


async def test_a_view_follows_a_move_made_on_another_node(pub):
    await pub.serve("one")
    ann = await pub.browse("ann")
    await pub.serve("two")
    bob = await pub.call("bob")
    await ann.do("start holdem")
    await bob.do("join 1")
    await pub.settle()
    await ann.sync()
    assert [seat["name"] for seat in ann.views[1]["seats"]] == ["ann", "bob"]


async def test_a_sit_and_go_reaches_the_socket_as_a_table_with_a_level(pub):
    ann = await pub.browse("ann")
    await ann.do("start sng")
    await ann.do("begin")
    await pub.settle()
    await ann.sync()
    [view] = ann.views.values()
    assert (len(view["seats"]), view["chips"], view["level"]["level"]) == (6, "tournament chips", 1)
    assert {"tournament.began"} <= {
        event["name"] for event in ann.got("event") if event.get("tournament") == 1
    }
    assert "\\u001b" not in json.dumps(ann.frames)


async def test_a_flood_is_refused_but_a_client_that_waits_for_replies_is_only_slowed(pub):
    await pub.serve(limits={"input_burst": 3, "input_per_second": 1})
    client = await pub.browse()

    async def codes(count):
        reading = asyncio.create_task(client.until("reply", id=count))
        while not reading.done():
            await pub.clock.advance(0.1)
            await asyncio.wait([reading], timeout=0.001)
        return [reply.get("code", "ok") for reply in client.got("reply")]

    for count in range(1, 6):
        await client.send("ping")
        assert await codes(count) == ["ok"] * count
    await pub.clock.advance(3)
    for _ in range(7):
        await client.send("ping")
    assert (await codes(12))[5:] == ["ok"] * 4 + ["rate_limited"] * 3
