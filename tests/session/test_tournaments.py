"""Following a tournament, its schedule, and what the season makes of it."""

import re
from datetime import UTC, datetime

import pytest

from door.errors import Refusal, SetupError
from door.games.poker.actions import Play
from door.games.poker.moves import AllIn, Call
from door.games.tournament import actions as act
from door.games.tournament.events import Cancelled, Finished
from door.messages._headlines import Champion
from door.messages.news import SeatedInTournament
from door.services.node import Node
from door.services.tournaments import NoSuchTournament
from door.settings._schedule import ScheduledTournament
from door.settings.model import Settings
from door.settings.schema import convert, read_yaml


async def opened(room, host, *others, buy_in=100, private=False, **terms):
    desk = room.node.tournaments
    game = room.node.cardroom.rules_for("holdem")
    row = await desk.start(host.player, game, buy_in, sit_and_go=False, private=private)
    await host.tables.enter_tournament(row, 0)
    if terms:
        await desk.submit(await host.tables.find_tournament(), act.SetTerms(host.player, False, terms))
    for other in others:
        await other.tables.join(await other.tables.find_tournament(-row.number))
    return -row.number


async def begin(room, host):
    await room.node.tournaments.submit(await host.tables.find_tournament(), act.Begin(host.player, False))
    await room.clock.settle()


async def shove_to_the_end(room, people, number, check=lambda state: None):
    for _ in range(500):
        await room.clock.advance(2)
        for person in people:
            if (main := person.tables.main) and main.on_turn:
                options = (await person.view()).hand.options
                await person.move(Play(person.player.id, Call() if options.no_raise else AllIn(), 0))
        await room.clock.settle()
        live = await room.node.tournaments.by_number(number)
        if live.row.closed:
            return live.state
        check(live.state)
    raise AssertionError("It never ended.")


async def test_a_players_main_table_follows_them_and_the_busted_watch_to_the_end(room):
    people = [await room.person(f"player{letter}") for letter in "abcdefg"]
    number = await opened(room, *people, max_players=2)
    await begin(room, people[0])

    def each_is_at_the_right_table(state):
        for person in people:
            own = [table for table, record in state.tables.items() if person.player.id in record.players]
            assert len(person.tables) == 1
            assert person.tables.main.watching == (not own)
            assert person.tables.main.id in (own or state.tables)

    state = await shove_to_the_end(room, people, number, each_is_at_the_right_table)
    winner = next(person for person in people if state.entrants[person.player.id].place == 1)
    assert sum(len([news for news in each.got(SeatedInTournament) if news.seated]) for each in people) > 7
    for person in people:
        assert winner.player in [event.player for event in person.events(Finished)]
        assert not person.tables
        assert not person.tables.tournaments


async def test_a_new_login_follows_the_tournament_and_then_takes_its_seat(room):
    ann, bob = await room.person("ann"), await room.person("bob")
    number = await opened(room, ann, bob)
    await bob.session.log_out()
    bob = await room.person("bob")
    assert list(bob.tables.tournaments) == [number]
    await begin(room, ann)
    assert bob.tables.main.id == ann.tables.main.id
    assert not bob.tables.main.watching


async def test_a_private_tournament_exists_only_for_those_with_its_code(room):
    ann, bob = await room.person("ann"), await room.person("bob")
    number = await opened(room, ann, private=True)
    assert await bob.tables.open_tournaments() == []
    assert await room.node.lobby.tournaments() == []
    with pytest.raises(NoSuchTournament):
        await bob.tables.find_tournament(number)
    code = (await ann.tables.find_tournament()).state.night.code
    await bob.tables.join(await room.node.cardroom.invitations.accept(bob.player, code, "127.0.0.1"))
    assert len((await bob.tables.find_tournament()).state.entrants) == 2


async def test_chips_parked_in_an_entry_earn_no_top_up(room):
    ann = await room.person("ann")
    await opened(room, ann, buy_in=950)
    assert await room.node.accounts.top_up(ann.player.id) == 0


async def test_the_season_counts_a_win_up_to_the_days_cap_on_one_opponent(room):
    ann, bob = await room.person("ann"), await room.person("bob")
    number = await opened(room, ann, bob, buy_in=800)
    [listed] = await room.node.lobby.tournaments()
    assert listed.command == f"REGISTER {number}"
    await begin(room, ann)
    state = await shove_to_the_end(room, [ann, bob], number)
    winner = next(each.player for each in state.entrants.values() if each.place == 1)
    assert (await room.node.seasons.leaders(5)).month[0] == (winner.name, 500)
    [news] = [each for each in await room.node.seasons.latest() if isinstance(each, Champion)]
    assert (news.player, news.chips) == (winner, 1600)


async def test_the_lobby_lists_the_soonest_first_and_none_of_their_tables(room):
    ann, bob, desk = await room.person("ann"), await room.person("bob"), room.node.tournaments
    await opened(room, ann, bob)
    await begin(room, ann)
    for wait in (7200, 600):
        live = await desk.by_number(await opened(room, ann))
        await desk.submit(live, act.Begin(ann.player, False, room.clock.now() + wait))
    onlooker = room.node.lobby.watch(room.node.tables.all_open, lambda: None)
    await room.clock.advance(2)
    commands = [each.command for each in onlooker.board.tournaments]
    assert commands == ["REGISTER 3", "REGISTER 2", "STANDINGS 1"]
    assert len(await room.node.tables.all_open()) == 1 and onlooker.board.tables == ()


async def test_the_manuals_schedule_opens_its_tournaments(room, tmp_path, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/tournaments.md").read_text(encoding="utf-8")
    (path := tmp_path / "example.yaml").write_text(re.search(r"```yaml\n([^`]*)", manual)[1])
    settings = room.node.settings = convert(read_yaml(path), Settings, source="the manual")
    start = settings.scheduled_tournaments[1].next_start(room.clock.now() + 3600, "Europe/London")
    room.clock.jump(start - 3600 - room.clock.now())
    await room.node.schedule.open_due()
    states = {live.state.name: live.state for live in await room.node.tournaments.all_open()}
    nightly, friday = states["Nightly"], states["Friday Bounty"]
    assert (nightly.starts_at, nightly.terms.structure.name) == (start + 5400, "turbo")
    assert (friday.starts_at, friday.terms.cost, friday.terms.reentries) == (start, 250, 1)


def scheduled(**keys):
    raw = {"scheduled_tournaments": [{"name": "Nightly", "day": "Daily", "at": "20:00"} | keys]}
    return convert(raw, Settings, source="the test")


async def test_a_scheduled_tournament_opens_once_a_day_on_two_nodes(tmp_path, database, room):
    other = await Node.open(tmp_path, Settings(), room.clock, database=database)
    try:
        room.node.settings = other.settings = scheduled(opens_minutes="60")
        start = room.node.settings.scheduled_tournaments[0].next_start(room.clock.now(), "UTC")
        for day in range(2):
            room.clock.jump(start + day * 86_400 - 3601 - room.clock.now())
            await room.node.schedule.open_due()
            assert await other.tournaments.all_open() == []
            room.clock.jump(2)
            for node in (room.node, other, room.node):
                await node.schedule.open_due()
            [live] = await other.tournaments.all_open()
            assert (live.state.name, live.state.starts_at) == ("Nightly", start + day * 86_400)
            ann = await room.person("ann")
            await ann.tables.join(live)
            room.clock.jump(3599)
            await room.clock.advance(2)
            assert [event.cause for event in ann.events(Cancelled)] == ["too_few"]
            assert await room.node.accounts.chips(ann.player.id) == 1000
    finally:
        await other.close()


async def test_a_node_that_loses_the_race_to_open_one_opens_none(room, monkeypatch):
    room.node.settings, schedule = scheduled(opens_minutes="1440"), room.node.schedule
    await schedule.open_due()
    real, stale = schedule._last_start, [0]

    async def last_start(name):
        return stale.pop() if stale else await real(name)

    monkeypatch.setattr(schedule, "_last_start", last_start)
    await schedule.open_due()
    assert not stale
    assert len(await room.node.tournaments.all_open()) == 1


async def test_a_schedule_that_names_no_game_is_logged_once_with_the_cause(room, caplog):
    room.node.settings = scheduled(game="snap")
    await room.node.schedule.open_due()
    await room.node.schedule.open_due()
    [record] = caplog.records
    assert "Nightly can't open" in record.message
    assert "snap" in record.message


def test_a_weekly_start_keeps_its_hour_when_summer_time_begins():
    friday = ScheduledTournament(name="Weekly", day="friday", at="20:00")
    winter = friday.next_start(datetime(2027, 3, 22, tzinfo=UTC).timestamp(), "Europe/London")
    summer = friday.next_start(winter, "Europe/London")
    assert [datetime.fromtimestamp(at, UTC).strftime("%d %H:%M") for at in (winter, summer)] == [
        "26 20:00",
        "02 19:00",
    ]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [({"day": "fri"}, "day must be"), ({"at": "8pm"}, "at must be"), ({"reentry": "1"}, "late is 0")],
)
def test_a_bad_schedule_is_refused_with_the_cause(keys, cause):
    with pytest.raises(SetupError, match=cause):
        scheduled(**keys)


@pytest.mark.parametrize("zone", ["Mars/Olympus", "", "../etc", "Europe"])
def test_a_bad_zone_is_refused(zone):
    with pytest.raises(SetupError, match="zone must be a time zone"):
        convert({"tournaments": {"zone": zone}}, Settings, source="the test")


async def test_table_talk_needs_the_table_to_be_followed(room):
    ann = await room.person("ann")
    table = await ann.tables.enter(await room.node.cardroom.start(ann.player, "holdem", None), 0)
    await ann.tables.leave(table)
    with pytest.raises(Refusal, match="no longer at table 1"):
        await ann.chat.say_at(table, "hello")
