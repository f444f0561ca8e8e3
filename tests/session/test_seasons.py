"""The leaders and the news, through sessions."""

import pytest
from msgspec import json, structs

from door.cards.card import RANKS
from door.games.contract import Player
from door.games.poker.actions import Play
from door.games.poker.events import Shown, Won
from door.games.poker.moves import Bet, Fold, RaiseBy
from door.games.video.events import VideoDrawn
from door.messages._headlines import BigPot, Champion, Royal, SinceLastCall
from door.services.tables import FinishedHand
from tests.session.room import open_room
from tests.session.test_session import heads_up

ANN, AI = Player(1, "ann"), Player(-5, "Doc")
DAY = 86_400


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path) as room:
        yield room


async def reported(room, *events, practice=False, net=50):
    row = structs.replace((await room.node.tables.by_number(1)).row, practice=practice)
    hand = FinishedHand(row, 1, room.clock.now(), {ANN.id: net}, events)
    return list(room.node.seasons.report(hand))


async def store(room, *posts):
    for stream, headline in posts:
        await room.node.store.streams.append(stream, headline.at, json.encode([headline]))


def drawn(suits):
    cards = tuple(RANKS.index(rank) * 4 + suit for rank, suit in zip("TJQKA", suits, strict=True))
    return VideoDrawn(ANN, (), cards, "", "", 5, 4000)


async def test_only_big_pots_and_shown_royals_of_callers_at_public_tables_are_news(room):
    await heads_up(room)
    royal, big = Shown(ANN, (), "royal flush"), Won(ANN, 100, "")
    for events, kind, chips in [
        ([big], BigPot, 100),
        ([Won(ANN, 60, "ace high", 0), Won(ANN, 60, "ace high", 1)], BigPot, 120),
        ([royal, big], Royal, 100),
        ([drawn([2] * 5)], Royal, 4000),
    ]:
        [(_, headline)] = await reported(room, *events)
        assert (type(headline), headline.chips) == (kind, chips)
        assert not await reported(room, *events, practice=True)
    for event in (
        Won(ANN, 99, ""),
        Won(AI, 500, ""),
        structs.replace(royal, to=(1,)),
        drawn([2, 2, 2, 2, 1]),
    ):
        assert not await reported(room, event)
    assert not await reported(room, big, net=0)


async def test_a_big_pot_is_posted_once_with_its_hand(room):
    ann, bob = await heads_up(room)
    await bob.move(Play(bob.player.id, Bet(20), None))
    for person in (ann, bob, ann):
        await person.move(Play(person.player.id, RaiseBy(20), None))
    await bob.move(Play(bob.player.id, Fold(), None))
    [pot] = await room.node.seasons.today()
    assert (pot.player, pot.chips, pot.hand) == (ann.player, 122, "")


async def test_a_flood_of_pots_ousts_no_rarer_news_and_a_day_ends_it(room):
    await heads_up(room)
    seasons = room.node.seasons
    await store(room, seasons.champion(ANN, "the Friday", 90, 9), *await reported(room, Won(ANN, 2000, "")))
    await store(room, *await reported(room, Won(ANN, 100, "")) * 55)
    await room.node.store.streams.prune(room.clock.now() + 1)
    today = await seasons.today()
    assert sorted(each.chips for each in today) == [90, *[100] * 7, 2000]
    room.clock.jump(DAY)
    assert await seasons.today() == []


async def test_a_caller_is_told_once_what_happened_since_they_left(room):
    seasons = room.node.seasons
    await store(room, seasons.champion(ANN, "the first", 90, 9))
    cat = await room.person("cat")
    assert not cat.got(SinceLastCall)
    await cat.session.log_out()
    await room.clock.advance(1)
    await store(room, seasons.champion(ANN, "the second", 90, 9))
    cat = await room.person("cat")
    [news] = cat.got(SinceLastCall)
    assert news.headlines == (Champion(room.clock.now(), ANN, "the second", 90, 9),)
    await cat.session.log_out()
    assert not (await room.person("cat")).got(SinceLastCall)
