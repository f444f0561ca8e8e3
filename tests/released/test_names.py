"""Names of release 0.1.0 that have moved, used as a program of that time would."""

import re
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

from door._forwards._table import FORWARDS
from door.games.contract import Closed, Leave, Left, Player
from door.games.poker import events as poker
from door.messages import ALL
from door.services.node import all_games
from door.settings.model import Settings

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
