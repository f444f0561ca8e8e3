"""Asks about past hands."""

import json
import re

import pytest

from door.games.poker.phh.document import hands_in, history_of
from door.games.poker.phh.replaying import Replay
from tests.calls.conftest import seeded_deals  # noqa: F401
from tests.nodes.database import sql
from tests.web.asking import answer, play_hand, refused


def cards_in(value):
    """PHH writes them with no space between."""
    runs = re.findall(r"\b(?:\?\?|[2-9TJQKA][cdhs])+\b", json.dumps(value).replace("\\n", " "))
    return {card for run in runs for card in re.findall("..", run)} - {"??"}


async def seated(pub, game, *names):
    first, *others = clients = [await pub.browse(name) for name in names]
    await first.do(f"start {game}")
    for client in others:
        await client.do("join 1")
    return clients


async def test_a_replay_steps_through_what_the_terminal_tells(pub):
    ann, bob = await seated(pub, "holdem", "ann", "bob")
    held = await play_hand(pub, ann, bob)
    await ann.sync()
    steps = (await answer(ann, "replay"))["steps"]
    ann.frames.clear()
    await ann.do("replay")
    told = [frame["text"].removeprefix("| ") for frame in ann.got("text")]
    assert [line for step in steps for line in step["text"].splitlines()] == told
    views = [step["view"] for step in steps]
    assert [len(view["board"]) for view in views] == [0] * 3 + [3] * 3 + [4] * 3 + [5] * 4
    assert [view["pot"] for view in views[:3]] == [3, 4, 4]
    assert [[seat.get("bet", 0) for seat in view["seats"]] for view in views[2:4]] == [[2, 2], [0, 0]]
    assert [view["over"] for view in views] == [False] * 12 + [True]
    assert all(view["cards"] == held[ann] and not (view["moves"] or view["offers"]) for view in views)
    assert not cards_in(steps[:-1]) & set(held[bob])
    last, live = (
        {seat["name"]: seat["stack"] for seat in each["seats"]} for each in (views[-1], ann.views[1])
    )
    assert last == live


@pytest.mark.parametrize("game", ["holdem", "omaha"])
async def test_no_answer_holds_a_folded_or_mucked_card(pub, game):
    clients = await seated(pub, game, "ann", "bob", "cyd", "dee")
    readers, mucks = [*clients, await pub.browse("eve")], 0
    for _ in range(2):
        held = await play_hand(pub, *clients, folders=clients[-1:])
        await clients[0].sync()
        hand = clients[0].views[1]["hand"]
        events = clients[0].got("event")
        shown, mucked = (
            {e["player"] for e in events if e["name"] == f"poker.{n}"} for n in ("shown", "mucked")
        )
        clients[0].frames.clear()
        mucks += len(mucked)
        for reader in readers:
            known = [each for each in clients if each is reader or each.welcome["name"] in shown]
            for what in ("replay", "phh", "tracker"):
                cards = cards_in(await answer(reader, what, hand))
                for client in clients:
                    assert cards & set(held[client]) == set(held[client] if client in known else ()), what
        for reader in clients:
            rivals = {card for each in clients if each is not reader for card in held[each]}
            assert not cards_in((await answer(reader, "history"))["hands"][0]) & rivals
    assert mucks


async def test_a_replay_has_the_chances_of_each_street_of_a_runout(pub):
    ann, bob = await seated(pub, "holdem", "ann", "bob")
    await ann.do("deal")
    await ann.do("allin")
    await bob.sync()
    await bob.do("call")
    await pub.clock.advance(6)
    views = [step["view"] for step in (await answer(ann, "replay"))["steps"]]
    assert [len(view["board"]) for view in views if view.get("chances")] == [0, 3, 4]


async def test_files_and_history_hold_the_callers_latest_hands(pub, monkeypatch):
    monkeypatch.setattr("commands._web.asks_hands.HANDS_EXPORTED", 2)
    ann, bob = await seated(pub, "holdem", "ann", "bob")
    held = [await play_hand(pub, ann, bob, folders=[ann, bob]) for _ in range(3)]
    hands = (await answer(ann, "history"))["hands"]
    assert [(each["net"], each["table"], each["practice"]) for each in hands] == [
        (net, 1, False) for net in (-1, 1, -1)
    ]
    assert hands[2]["text"].startswith(f"Hand 1: lost 1 with {' '.join(held[0][ann])} (")
    latest = [str(each["hand"]) for each in hands[1::-1]]
    phh, tracker = await answer(ann, "phh"), await answer(ann, "tracker")
    assert (phh["name"], list(hands_in(phh["text"]))) == ("pokerdoor-hands.phhs", latest)
    assert all(Replay(history_of(fields)).agrees for fields in hands_in(phh["text"]).values())
    assert re.findall(r"PokerStars Hand #(\d+)", tracker["text"]) == latest
    assert cards_in(phh) == cards_in(tracker) == {*held[1][ann], *held[2][ann]}
    one = await answer(ann, "phh", 1)
    assert (one["name"], list(hands_in(one["text"]))) == ("pokerdoor-1.phh", [""])


async def test_hands_that_cannot_be_given_are_refused(pub):
    ann, bob = await seated(pub, "stud7", "ann", "bob")
    assert (await answer(ann, "history"))["hands"] == []
    await ann.do("deal")
    for what in ("replay", "phh", "tracker"):
        assert await refused(ann, what) == await refused(ann, what, 2**53) == "not_found"
        assert "still in play" in (await ann.ask(what, 1))["message"]
    await bob.do("fold")
    assert "not hold'em or Omaha" in (await ann.ask("tracker"))["message"]


async def test_a_damaged_hand_is_listed_but_not_replayed_or_exported(pub, database):
    if database:
        pytest.skip("it damages the SQLite file")
    ann, bob = await seated(pub, "holdem", "ann", "bob")
    for _ in range(2):
        await play_hand(pub, ann, bob, folders=[ann, bob])
    sql(pub.state, "UPDATE hand_log SET move = 'junk' WHERE hand_id = 1")
    sound, damaged = (await answer(ann, "history"))["hands"]
    assert damaged["text"] == "Hand 1: lost 1 (its record is damaged)"
    for what in ("replay", "phh", "tracker"):
        assert "damaged" in (await ann.ask(what, 1))["message"]
    assert list(hands_in((await answer(ann, "phh"))["text"])) == [str(sound["hand"])]


async def test_another_game_replays_as_text(pub):
    ann = await pub.browse("ann")
    for line in ("video", "deal", "stand"):
        await ann.do(line)
    steps = (await answer(ann, "replay"))["steps"]
    assert {step["view"] for step in steps} == {None}
    assert len(cards_in(steps)) == 5
    assert "holds only poker" in (await ann.ask("phh", 1))["message"]
