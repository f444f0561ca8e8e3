"""Names of release 0.1.0 that have moved, used as a program of that time would."""

import re
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

from commands.request import Request
from door._forwards._table import FORWARDS
from door.games.contract import Closed, Leave, Left, Player
from door.games.poker import events as poker
from door.messages import ALL
from door.services.node import all_games
from door.settings.model import Settings
from door.text import clean

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("old", FORWARDS)
def test_each_forward_leads_somewhere(old):
    if ":" in old:
        assert resolve_name(old) is not None
        return
    moved = vars(import_module(FORWARDS[old]))
    assert all(
        getattr(import_module(old), name) is not None for name in moved if moved[name] and name[0] != "_"
    )


def test_the_project_imports_no_module_that_has_gone():
    paths = {old.partition(":")[0]: ROOT / old.partition(":")[0].replace(".", "/") for old in FORWARDS}
    gone = [
        re.escape(name)
        for name, path in paths.items()
        if not path.is_dir() and not path.with_suffix(".py").exists()
    ]
    for path in (*ROOT.glob("door/**/*.py"), *ROOT.glob("commands/**/*.py")):
        assert not re.search(rf"(from|import) ({'|'.join(gone)})\b", path.read_text()), path


async def test_a_program_written_for_0_1_0_still_runs(pub):
    from door.services.cardroom import CardRoom
    from door.services.floor import Floor

    ann, node = await pub.call("ann"), pub.node
    assert isinstance(node.floor, Floor)
    room = CardRoom(
        store=node.store, tables=node.tables, floor=node.floor, clock=node.clock, settings=Settings
    )
    room.read_files(pub.state)()
    await room.check_seats(Player(1, "ann"))
    row = await room.start(Player(1, "ann"), "draw", 50)
    assert "50 in a hand that you left" in await ann.do("balance")
    await node.floor.act(row.id, Leave(1))
    await node.office.broadcast("boss", "hello")
    assert await ann.news() == "Broadcast from boss: hello"


async def test_a_chat_logger_written_for_0_1_0_hears_words(pub):
    class Logger:
        def __init__(self):
            self.player, self.key, self.ignored, self.lines = Player(99, "log"), "log", set(), []

        def tell(self, text, *, at=None, ring=False):
            self.lines.append((clean(text), ring))

    ann, chat, logger = await pub.call("ann"), pub.node.chat, Logger()
    chat.audience.main.hearers[logger] = chat.doorway.hearers[logger] = None
    bob = await pub.call("bob")
    await ann.do("hello log")
    assert await bob.news() == "<ann> hello log"
    assert logger.lines == [("bob comes in.", False), ("<ann> hello log", True)]
    [line] = chat.audience.main.backlog(logger)
    assert (line.speaker, line.at, clean(line.text)) == (1, pub.clock.now(), "<ann> hello log")


async def test_a_verb_written_for_0_1_0_reaches_a_live_callers_parts(pub, monkeypatch):
    from commands.ear import Ear

    from commands.caller import Spot

    ann, requests = await pub.call("ann"), []
    is_sysop = Request.is_sysop
    monkeypatch.setattr(Request, "is_sysop", lambda request: requests.append(request) or is_sysop(request))
    await ann.do("start")
    await ann.do("help")
    caller, spot = requests[0].caller, requests[0].spot()
    assert (type(caller.ear), type(spot)) == (Ear, Spot)
    assert spot is caller.main is caller.spots[1]
    assert (spot.caller, spot.tutor, spot.warned) == (caller, caller.tutor(spot), None)
    assert (caller.ear.throttle.per_second, caller.ear.told_of_limit) == (1, False)
    caller.ear.tell("psst")
    await caller.ear.enter_channel(await pub.node.chat.channels.create(caller.player, "#den"), "Welcome.")
    assert await ann.news() == "psst\nWelcome."
    assert await ann.do("/topic") == "#den has no topic."
    caller.main = None
    assert "no main table" in await ann.do("pot")
    caller.detach(spot=spot)
    assert "aren't at a table" in await ann.do("pot")


@pytest.mark.parametrize(
    ("module", "name"),
    [("door.screen.words", "listed"), ("door.services.floor", "Floor"), ("commands.caller", "Spot")],
)
def test_a_star_import_brings_the_old_names(module, name):
    names = {}
    exec(f"from {module} import *", names)
    assert names[name] is resolve_name(f"{module}:{name}")
    assert name in dir(import_module(module))


def test_every_event_has_a_tag_that_is_written_down():
    events = [Left, Closed, *ALL, *(event for game in all_games(Settings).values() for event in game.events)]
    tags = [event.__struct_config__.tag for event in events]
    assert len(set(tags)) == len(tags)
    assert all(re.fullmatch(r"[a-z]+\.[a-z_]+", tag) for tag in tags)


async def test_an_event_reads_by_its_old_tag_or_its_new(pub):
    await pub.serve()
    for tag in (b"Broke", b"poker.broke"):
        assert pub.node.feed.decode(b'[{"type":"%s","player":[1,"ann"]}]' % tag) == [
            poker.Broke(Player(1, "ann"))
        ]
