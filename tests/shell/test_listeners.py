"""Each listener can be off, or on an address of its own."""

import asyncio
import socket

import pytest

from commands.cli import _ports
from door.settings.layers import Layers
from door.settings.model import Settings


def settings_from(folder, file, host=None, **flags):
    (folder / "pokerdoor.yaml").write_text(f"server: {{{file}}}")
    layers = Layers(Settings(), folder)
    layers.file = layers.read_file()
    given = _ports.flag_settings(**flags) | {"host": host}
    layers.flags = {f"server.{name}": value for name, value in given.items() if value is not None}
    return layers.in_force()


@pytest.mark.parametrize(
    ("file", "flags", "wanted"),
    [
        ("", {}, {"telnet": ("127.0.0.1", 2323), "ssh": ("127.0.0.1", 2222)}),
        ("", {"host": "::", "telnet": "0"}, {"telnet": ("::", 0), "ssh": ("::", 2222)}),
        ("telnet_port: off, ssh_host: 0.0.0.0", {}, {"ssh": ("0.0.0.0", 2222)}),
        ("ssh_port: off", {"telnet": "OFF", "web": "[::1]:80"}, {"web": ("::1", 80)}),
        (
            "ssh_port: off, ssh_host: '::'",
            {"telnet": "off", "ssh": "localhost:22"},
            {"ssh": ("localhost", 22)},
        ),
        (
            "telnet_port: off, rlogin_host: 127.0.0.1",
            {"host": "0.0.0.0", "rlogin": "513"},
            {"ssh": ("0.0.0.0", 2222), "rlogin": ("127.0.0.1", 513)},
        ),
    ],
)
def test_where_settings_and_flags_put_each(tmp_path, file, flags, wanted):
    places = _ports._wanted(settings_from(tmp_path, file, **flags).server)
    assert {kind: place[:2] for kind, place in places.items()} == wanted


@pytest.mark.parametrize("typed", [":23", " :23", "[]:23", "::1", "::1:23", "127.0.0.1", "a:off", "a:70000"])
def test_a_flag_that_is_not_a_place(pokerdoor, typed):
    status, _, error = pokerdoor("serve", "--telnet", typed)
    assert status and "is not a port" in error


def test_all_off(pokerdoor):
    status, _, error = pokerdoor("serve", "--telnet", "off", "--ssh", "off")
    assert status and "Every listener is off" in error


async def test_each_answers_only_at_its_own_address(pub, capsys):
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("this system has only one loopback address")
    settings = settings_from(pub.state, "ssh_port: off", telnet="0", rlogin="127.0.0.2:0")
    listeners = (await pub.serve()).listeners
    places = await _ports.open_ports(listeners, lambda: settings, pub.state)
    telnet, rlogin = places["telnet"].port, places["rlogin"].port
    bound = [each.sockets[0].getsockname() for each in listeners._servers[1:]]
    assert bound == [("127.0.0.1", telnet), ("127.0.0.2", rlogin)]
    reader, writer = await asyncio.open_connection("127.0.0.2", rlogin)
    writer.write(b"\0\0ann\0dumb/9600\0")
    assert await reader.readexactly(1) == b"\0"
    writer.close()
    _ports.print_directions(places, settings.server, "")
    assert capsys.readouterr().out.splitlines() == [
        "To call in:",
        f"  telnet 127.0.0.1 {telnet}",
        f"RLogin is on port {rlogin} of 127.0.0.2.",
    ]
