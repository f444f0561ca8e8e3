"""The hall, the record of royals, Replay and the LOG, over a socket."""

import pytest

from door.services.video import _royals
from tests.nodes.database import sql
from tests.support.postgres import on_both
from tests.support.process import shell
from tests.video.conftest import stack  # noqa: F401
from tests.web.asking import answer, as_if_absent, guest, refused

ROYAL = "Th Ah Kh Jh Qh"


@pytest.fixture(autouse=True)
def quick_returns(monkeypatch):
    """The analyser has tests of its own, and takes seconds."""

    async def known_return(self, table):
        return 100.5 if table.name == "Deuces Wild" else 99.5

    monkeypatch.setattr("door.services.video.Trainer.known_return", known_return)


@pytest.fixture
def play(pub, stack):  # noqa: F811
    async def one_hand(client, cards, hold="stand"):
        stack(cards)
        await pub.clock.advance(2)
        await client.do("deal")
        await client.do(hold)

    return one_hand


async def told(client, line):
    client.frames.clear()
    await client.do(line)
    return "\n".join(frame["text"] for frame in client.got("text"))


async def test_the_hall_s_commands_sit_down_for_chips_or_practice(pub):
    await pub.serve(video={"unit_chips": 2, "jackpot_percent": 1, "practice_only_over_100": True})
    ann, bob = await pub.browse("ann"), await pub.browse("bob")
    await bob.do("join 102")
    hall = await answer(ann, "casino")
    machines = {each["name"]: each for each in hall["machines"]}
    assert len(machines) == 10
    assert (machines["Jacks or Better"]["jackpot"], machines["Jacks or Better"]["percent"]) == (8000, 99.5)
    assert (machines["Deuces Wild"]["for_chips"], machines["Deuces Wild"]["jackpot"]) == ([], None)
    assert [each["players"] for each in hall["tables"] if each["table"] in (101, 102)] == [[], ["bob"]]
    for name, way in (
        ("Deuces Wild", "for_practice"),
        ("Jacks or Better", "for_practice"),
        ("Deuces Wild", "for_practice"),
        ("Jacks or Better", "for_chips"),
    ):
        [machine] = [each for each in (await answer(ann, "casino"))["machines"] if each["name"] == name]
        [line] = machine[way]
        await pub.clock.advance(2)
        await ann.do(line)
        [view] = ann.views.values()
        live = await pub.node.tables.by_number(view["table"])
        assert (live.state.terms.table.name, live.row.practice) == (name, way == "for_practice")


@on_both
async def test_royals_are_noted_as_paid_and_found_once_among_older_hands(pub, play, monkeypatch):
    ann = await pub.browse("ann")
    await ann.do("video 1")
    await play(ann, "Th Ah Kh Jh 3c 4c 5c 6c 7c Qh", "hold 1 2 3 4")
    await ann.do("practice on")
    await ann.do("video deuces")
    await play(ann, "Th Ah Kh Jh 2c")
    await play(ann, ROYAL)
    hall = await answer(ann, "casino")
    assert [(each["hand"], each["machine"], each["pay"], each["practice"]) for each in hall["royals"]] == [
        (3, "Deuces Wild", 4000, True),
        (1, "Jacks or Better", 4000, False),
    ]
    assert (hall["figures"]["hands"], hall["figures"]["paid"]) == (1, 4000)

    # As release 0.1.0 left its hands, with one played since.
    await pub.node.store.tallies.forget("video.royal", keep="none")
    await play(ann, ROYAL)
    monkeypatch.setattr(_royals, "PAGE", 2)
    monkeypatch.setattr(_royals, "PAGES_A_LOOK", 1)
    first, second = await told(ann, "royals"), await told(ann, "royals")
    assert "Hand 3, Deuces Wild: 4,000 credits (practice)" in first
    assert "Hand 1," not in first and "ROYALS again" in first
    assert "Hand 1, Jacks or Better: 4,000 chips" in second and "ROYALS again" not in second

    monkeypatch.delattr("door.store.hands.Hands.first_moves")  # Nothing is searched twice.
    await play(ann, ROYAL)
    assert [each["hand"] for each in (await answer(ann, "casino"))["royals"]] == [5, 4, 3, 1]
    assert await pub.problems() == []


async def test_replay_has_each_hand_as_dealt_and_drawn(pub, play):
    ann, bob = await pub.browse("ann"), await pub.browse("bob")
    assert await refused(ann, "video_hands") == await refused(ann, "video_log") == "not_found"
    await ann.do("video deuces")
    await play(ann, "2c 9d 9h Js 4c 5d 6d 7d 9s Kd", "hold 1 2 3")
    await play(ann, "3c 5d 9h Js Kc")
    await ann.do("deal")
    replay = await answer(ann, "video_hands")
    assert (replay["hand"], replay["numbers"]) == (2, [1, 2])
    first = replay["hands"][0]
    assert (first["dealt"], first["held"]) == (["2c", "9d", "9h", "Js", "4c"], [1, 2, 3])
    assert (first["final"], first["wild"], first["pay"]) == (["2c", "9d", "9h", "9s", "Kd"], ["2c"], 25)
    assert (await ann.ask("video_hands", 3))["message"] == "Hand 3 is still in play."
    assert (await answer(bob, "video_hands", 1))["numbers"] == [1]

    sql(pub.state, "UPDATE hands SET checksum = 'x' WHERE id = 1")
    assert [each["hand"] for each in (await answer(ann, "video_hands"))["hands"]] == [2]
    assert "damaged" in (await ann.ask("video_hands", 1))["message"]


@pytest.mark.slow
async def test_the_log_is_the_shell_s_export(pub, monkeypatch):
    ann = await pub.browse("ann")
    for line in ("video joker", "deal", "hold 1 3", "practice on", "deal", "stand", "deal"):
        await ann.do(line)
    _, out, _ = await shell("export", "--player", "ann", "--format", "log", "--state", pub.state)
    assert (await answer(ann, "video_log"))["text"] == out
    assert out.count("\n") == 2
    monkeypatch.setattr("commands._web.asks_casino.HANDS_A_FILE", 1)
    newer, older = await answer(ann, "video_log"), await answer(ann, "video_log", 2)
    assert (newer["name"], older["text"] + newer["text"]) == ("2-2.log", out)
    assert await refused(ann, "video_log", 1) == "not_found"


async def test_the_log_leaves_out_a_hand_that_is_pruned_while_it_is_read(pub, play, monkeypatch):
    ann, hands = await pub.browse("ann"), pub.node.store.hands
    await ann.do("video")
    for _ in range(2):
        await play(ann, "3c 5d 9h Js Kc")
    newest, load = (await answer(ann, "video_log"))["text"].splitlines()[-1], hands.load

    async def all_but_the_first(hand_id):
        return None if hand_id == 1 else await load(hand_id)

    monkeypatch.setattr(hands, "load", all_but_the_first)
    assert (await answer(ann, "video_log"))["text"].splitlines() == [newest]


async def test_a_guest_is_refused_as_at_a_terminal(pub, play):
    ann = await pub.browse("ann")
    await ann.do("video")
    await play(ann, ROYAL)
    await ann.do("start private holdem")
    gus = await guest(pub, "gus", (await answer(ann, "invite", 2))["code"])
    hall = await gus.ask("casino")
    for line in ("/video list", "/royals"):
        typed = await gus.request("command", line=line)
        assert (hall["ok"], hall["code"], hall["message"]) == (False, typed["code"], typed["message"])
    assert await as_if_absent(gus, "video_hands", 1)
    assert await refused(gus, "video_hands") == await refused(gus, "video_log") == "not_found"
