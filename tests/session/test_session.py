"""Whole visits through a session, with no terminal."""

import asyncio
import subprocess
import sys
from functools import partial

import pytest
from msgspec import structs

from door.chips import Tally
from door.errors import Code, Refusal
from door.games.contract import Leave
from door.games.paigow import events as pai_gow
from door.games.paigow.actions import SetHand
from door.games.poker import events as poker
from door.games.poker.actions import Configure, Hurry, Join, Play
from door.games.poker.moves import Bet, Call, Discard, Fold
from door.games.video import events as video
from door.games.video.actions import Draw
from door.messages.chat import Said
from door.messages.news import ChatSlowed, Greeted, Heard, Unseated, Whispered
from door.services.runtime import THE_SHELL
from door.session import Ended


async def refusal_of(request):
    with pytest.raises(Refusal) as caught:
        await request
    return caught.value.code


async def heads_up(room):
    """ann deals, so bob is first."""
    ann, bob = await room.person("ann"), await room.person("bob")
    await ann.tables.enter(await room.node.cardroom.start(ann.player, "draw", None), 0)
    await bob.tables.join(await bob.tables.find(1))
    await room.node.cardroom.as_dealer(ann.player, await ann.tables.find(), Hurry, "deal")
    return ann, bob


def test_these_tests_load_no_network_and_no_screen():
    loaded = "import sys, tests.session.test_session; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", loaded], capture_output=True, text=True, check=True
    ).stdout
    assert "door.session" in modules
    assert not [name for name in modules.split() if name.startswith(("door.net", "door.screen", "commands"))]


async def test_logging_in_and_chatting(room):
    ann, bob = await room.person("ann"), await room.person("bob")
    assert bob.news == [Greeted("bob", 1000), Unseated()]
    await ann.chat.say("hello bob")
    assert bob.news[-1] == Heard(Said(ann.player, "hello bob"), mentioned=True)
    await room.node.chat.whispers.send(ann.player, bob.player, "psst")
    await room.clock.settle()
    assert bob.news[-1] == Whispered(ann.player, "psst", room.clock.now())
    await bob.chat.ignore(ann.player)
    await ann.chat.say("anyone?")
    assert isinstance(bob.news[-1], Whispered)
    await room.person("ann")
    assert ann.got(Ended)


async def test_a_muted_person_cannot_talk_by_any_route(room):
    ann, bob = await heads_up(room)
    chat = room.node.chat
    await room.node.moderation.mute(await room.node.accounts.require("ann"), "bob", None, "")
    heard = len(ann.news)
    for request in (
        bob.chat.say("x"),
        bob.chat.emote("x"),
        bob.chat.say_at(bob.tables.own(), "x"),
        bob.chat.go_away("x"),
        bob.chat.join("#new"),
        chat.whispers.send(bob.player, ann.player, "x"),
        chat.whispers.page(bob.player, ann.player, "x"),
        chat.people.set_bio(bob.player.id, "x"),
    ):
        assert await refusal_of(request) is Code.MUTED
    await room.clock.settle()
    assert ann.news[heard:] == []


async def test_words_are_cleaned_whatever_the_client(room):
    ann, bob = await heads_up(room)
    chat, text = room.node.chat, "hi\x1b[2J\r\n\ue003 there"
    await ann.chat.join("#den")
    await bob.chat.join("#den")
    await ann.chat.say(text)
    await ann.chat.emote(text)
    await ann.chat.say_at(ann.tables.own(), text)
    await chat.channels.set_topic(ann.player, ann.chat.channel_id, text)
    await chat.whispers.page(ann.player, bob.player, text)
    await chat.whispers.send(ann.player, bob.player, text)
    await room.clock.advance(2)  # The burst of chat is nearly spent.
    await chat.people.set_bio(ann.player.id, text)
    await ann.chat.go_away(text)
    await room.clock.settle()
    said, emoted, at_table, topic, paged = (heard.event for heard in bob.got(Heard)[-5:])
    profile = await chat.people.profile(ann.player.id)
    assert {said.text, emoted.text, at_table.text, topic.topic, paged.text} == {"hi there"}
    assert {bob.got(Whispered)[0].text, profile.bio, profile.away} == {"hi there"}


async def test_chat_is_slowed_after_a_burst(room):
    ann = await room.person("ann")
    for _ in range(8):
        await ann.chat.say("x")
    ninth = asyncio.create_task(ann.chat.say("late"))
    await room.clock.advance(0.5)
    assert ann.news[-1] == ChatSlowed(8, 1)
    await room.clock.advance(0.5)
    await ninth
    assert ann.news[-1] == Heard(Said(ann.player, "late"))


async def test_a_fifth_seat_is_refused_at_any_game(room):
    ann, bob, node = await room.person("ann"), await room.person("bob"), room.node
    for _ in range(4):
        await node.cardroom.start(ann.player, "draw", None)
    await node.cardroom.start(bob.player, "draw", None)
    for request in (
        node.cardroom.start(ann.player, "draw", None),
        ann.tables.join(await ann.tables.find(5)),
        ann.tables.join(await ann.tables.find(101)),
        node.arcade.open(ann.player, next(iter(node.arcade.games.values())), False, 5, None),
    ):
        assert await refusal_of(request) is Code.OVER_LIMIT
    assert len(await node.tables.of_caller(ann.player.id)) == 4


async def test_the_limit_on_amounts_holds_without_a_grammar(room):
    ann, bob = await heads_up(room)
    node = room.node
    node.settings = structs.replace(node.settings, limits=structs.replace(node.settings.limits, amount=10))
    for request in (
        bob.move(Play(bob.player.id, Bet(11), None)),
        node.cardroom.rebuy(bob.player, 1, 11),
        node.cardroom.as_dealer(
            ann.player, await ann.tables.find(), partial(Configure, changes={"ante": 11}), ""
        ),
        node.casino.wager(ann.player, await ann.tables.find(101), "main", 11),
        node.admin.grant("ann", await node.accounts.require("bob"), 11),
    ):
        assert await refusal_of(request) is Code.OVER_LIMIT


async def test_poker_is_played_and_no_other_players_card_arrives(room):
    ann, bob = await heads_up(room)
    cat = await room.person("cat")
    cat.tables.watch(await cat.tables.find(1))
    assert await refusal_of(ann.move(Play(ann.player.id, Call(), None))) is Code.ILLEGAL_MOVE
    for person, move in (
        (bob, Bet(4)),
        (ann, Call()),
        (bob, Discard((1, 2))),
        (ann, Discard()),
        (bob, Fold()),
    ):
        assert person.tables.own().on_turn
        await person.move(Play(person.player.id, move, None))
    held = {
        person: {card for each in person.events(poker.CardsHeld) for card in each.hole}
        for person in (ann, bob)
    }
    assert (len(held[ann]), len(held[bob]), len(held[ann] | held[bob])) == (5, 7, 12)
    assert not cat.events(poker.CardsHeld | poker.YourTurn)
    for person in (ann, bob, cat):
        assert person.events(poker.Won) == [poker.Won(ann.player, 10, "")]
        assert not person.events(poker.Shown)
        seen = {card for seat in (await person.view()).last_hand.seats for card in seat.cards if card < 52}
        assert seen <= held.get(person, set())


async def test_video_poker_is_played_and_a_stale_hold_is_refused(room):
    ann, arcade = await room.person("ann"), room.node.arcade
    await ann.tables.enter(
        await arcade.open(ann.player, next(iter(arcade.games.values())), False, 5, None), 0
    )
    await arcade.deal(ann.player, await ann.view(), None)
    await ann.move(Draw(ann.player.id, (1, 2), 0))
    (drawn,) = ann.events(video.VideoDrawn)
    assert await room.node.accounts.chips(ann.player.id) == 995 + drawn.pay
    await arcade.deal(ann.player, await ann.view(), None)
    ann.tables.own().turn -= 1
    assert await refusal_of(ann.move(Draw(ann.player.id, (), 0))) is Code.STALE_TURN


async def test_pai_gow_is_played_and_each_sees_one_packet(room):
    people = [await room.person("ann"), await room.person("bob")]
    for person in people:
        await person.tables.join(await person.tables.find(101))
    for person in people:
        await room.node.casino.wager(person.player, await person.tables.find(), "main", 20)
    table = people[0].tables.own()
    shown, table.turn = table.turn, 0
    assert await refusal_of(people[0].move(SetHand(people[0].player.id))) is Code.STALE_TURN
    table.turn = shown
    for person in people:
        assert [each.to for each in person.events(pai_gow.PacketDealt)] == [(person.player.id,)]
        await person.move(SetHand(person.player.id))
    for person, outturn in zip(
        people, people[0].events(pai_gow.RoundShown)[0].showdown.outturns, strict=True
    ):
        assert await room.node.accounts.chips(person.player.id) == 1000 + outturn.net


async def test_a_sysops_doings_commit_with_their_audit_lines(room, monkeypatch):
    ann, bob = await heads_up(room)
    node = room.node
    await node.admin.set_sysop(THE_SHELL, await node.accounts.require("bob"), True)
    monkeypatch.setattr(node.store.house, "record", None)  # so there can be no second commit
    ante = partial(Configure, changes={"ante": 0})
    await node.cardroom.as_dealer(bob.player, await bob.tables.find(), ante, "ante 0")
    await node.cardroom.as_dealer(ann.player, await ann.tables.find(), ante, "ante 0")
    await node.tables.kill(1, "bob")
    lines = [line.text for line in await node.store.house.deeds(2)]
    assert lines == ["killed table 1", "overrode the dealer at table 1: ante 0"]


async def test_a_finished_hand_is_published_once_in_its_own_commit(room):
    _, bob = await heads_up(room)
    room.node.tables.subscribers.append(
        lambda hand: [Tally(player, "seen", net) for player, net in hand.net.items()]
    )
    await bob.move(Play(bob.player.id, Fold(), None))
    assert await room.node.store.tallies.values("seen", [1, 2]) == {1: 1, 2: -1}


async def test_a_player_moves_between_tables_in_one_commit_or_not_at_all(room):
    ann, bob, cat = [await room.person(name) for name in ("ann", "bob", "cat")]
    node = room.node
    for person in (ann, bob):
        await node.cardroom.start(person.player, "draw", None)
    await cat.tables.join(await cat.tables.find(1))

    async def seats():
        return [live.row.number for live in await node.tables.of_caller(cat.player.id)]

    too_many = node.tables.act_together({1: Leave(cat.player.id), 2: Join(cat.player, 1001, 5000, 5000)})
    assert (await refusal_of(too_many), await seats()) == (Code.NO_CHIPS, [1])
    await node.tables.act_together({1: Leave(cat.player.id), 2: Join(cat.player, 1000, 5000, 5000)})
    assert await seats() == [2]
    assert await node.store.problems() == []
