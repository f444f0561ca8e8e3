import asyncio
import threading

import pytest

from door.errors import Refusal
from door.settings.layers import Layers
from door.settings.model import Settings
from door.settings.printing import format_settings
from tests.support.client import PATIENCE_S

VARIANT = "mine:\n  title: Mine\n  streets:\n    - {name: deal, down: 5}\n"


async def test_a_setting_applies_everywhere_is_kept_and_can_be_cleared(room):
    assert "chips.starting = 5000 (CONFIG)" in await room.do(room.ann, "config Chips.Starting 5,000")
    assert "5,000 chips" in (await room.pub.call("Cy", room.west)).welcome
    later = await room.pub.serve()
    assert later.node.settings.chips.starting == 5000
    assert "chips.starting = 1000 (default)" in await room.do(room.ann, "config starting default")
    assert later.node.settings.chips.starting == 1000
    assert "needs a restart" in await room.ann.do("config server.ssh_port 22")


async def test_a_refused_setting_changes_nothing(room):
    before = await room.ann.do("config")
    for line, reason in {
        "config poker.wait_seconds 2": "from 3 to 3,600",
        "config chips.startng 5": "Did you mean chips.starting?",
        "config chips 5": "Name one setting",
        "config chips.starting default": "hasn't set",
    }.items():
        assert reason in await room.do(room.ann, line)
    assert await room.ann.do("config") == before
    assert await room.east.node.store.house.settings() == {}


async def test_a_reload_reaches_every_node_unless_any_file_is_bad(room):
    state, nodes = room.pub.state, (room.east.node, room.west.node)
    (state / "pokerdoor.yaml").write_text("Chips:\r\n  Top-Up: 7\r\n", encoding="utf-8-sig")
    (state / "variants.yaml").write_text("mine: [")
    assert "Nothing was changed" in await room.do(room.ann, "config reload")
    assert [node.settings.chips.top_up for node in nodes] == [200, 200]
    (state / "variants.yaml").write_text(VARIANT)
    assert "chips.top_up = 7 (file)" in await room.do(room.ann, "config reload")
    assert all(node.settings.chips.top_up == 7 and "mine" in node.cardroom.variants for node in nodes)


async def test_others_are_served_while_a_reload_reads(pub):
    await pub.call("ann")
    reading, done = threading.Event(), threading.Event()

    def slow_reader(state):
        reading.set()
        assert done.wait(PATIENCE_S)
        return lambda: None

    pub.node.readers.append(slow_reader)
    reload = asyncio.create_task(pub.node.config.reload("ann"))
    assert await asyncio.to_thread(reading.wait, PATIENCE_S)
    assert "Chips: " in await (await pub.call("bob")).do("balance")
    done.set()
    assert await reload == []


def test_a_flag_beats_config_which_beats_the_file(tmp_path):
    layers = Layers(Settings(), tmp_path)
    layers.file = {"server.ssh_port": 1, "server.telnet_port": 1, "server.name": "Anchor"}
    layers.take_stored(
        {"server.ssh_port": "2", "server.telnet_port": "2", "no.such": "3", "chips.top_up": "x"}
    )
    layers.flags = {"server.ssh_port": 3}
    server = layers.in_force().server
    assert (server.name, server.telnet_port, server.ssh_port) == ("Anchor", 2, 3)
    assert [layers.source(each.key) for each in layers.matching("server")[:4]] == [
        "file",
        "default",
        "CONFIG",
        "flag",
    ]


def test_a_list_section_is_shown_but_not_set(tmp_path):
    class WithList(Settings, frozen=True, kw_only=True):
        stakes: tuple[int, ...] = ()

    layers = Layers(WithList(), tmp_path)
    layers.path.write_text("stakes: [5, 25]")
    layers.file = layers.read_file()
    assert "# Source: file\nstakes:\n- 5\n- 25\n" in format_settings(layers.in_force(), layers.source)
    with pytest.raises(Refusal, match="only the settings file"):
        layers.one("stakes").read("[1]")
