"""TLS, and proxies in front of every port."""

import ssl
import stat
from contextlib import suppress
from ipaddress import ip_address

import asyncssh
import pytest

from door.errors import SetupError
from door.net.certificate import tls_context
from door.net.proxy import read_header
from door.settings.model import Settings
from door.settings.schema import convert
from tests.boards.conftest import PROXY, STRANGER, greeting
from tests.net.conftest import key_dir  # noqa: F401

V2 = b"\r\n\r\n\0\r\nQUIT\n"


def v1(address):
    return f"PROXY TCP4 {address} 127.0.0.1 1000 23\r\n".encode()


def v2(address):
    packed = ip_address(address).packed
    body = packed * 2 + bytes(4) + b"\x04\0\x01\0"
    return V2 + (b"\x21\x11" if len(packed) == 4 else b"\x21\x21") + len(body).to_bytes(2, "big") + body


@pytest.fixture(scope="session")
def pem(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    tls_context(folder)
    return folder / "telnets.pem"


@pytest.fixture
async def telnets(server, pem):
    return await server.listeners.open_telnets("127.0.0.1", 0, pem.parent)


async def secured(client, pem):
    await client.socket.start_tls(ssl.create_default_context(cafile=pem), server_hostname="localhost")
    return client


def test_headers_cut_anywhere():
    for header, address in (
        (v1("203.0.113.7"), "203.0.113.7"),
        (b"PROXY TCP6 2001:db8::1 ::1 1 2\r\n", "2001:db8::1"),
        (b"PROXY UNKNOWN\r\n", None),
        (v2("::ffff:203.0.113.7"), "203.0.113.7"),
        (V2 + b"\x20\0\0\0", None),
    ):
        assert {read_header(header[:end]) for end in range(len(header))} == {None}
        assert read_header(header + b"more\r\n") == (address, len(header))


@pytest.mark.parametrize(
    "data",
    [b"a", b"PROXY " + b"x" * 101, v1("1.2.3"), v1("::1"), V2 + b"\x21\x11\0\0", V2 + b"\x21\x11\xff\xff"],
)
def test_malformed_headers(data):
    with pytest.raises(ValueError, match="PROXY"):
        read_header(data)


async def test_a_call_over_tls(pub, dial, telnets, pem):
    assert stat.S_IMODE(pem.stat().st_mode) == 0o600
    ann = await secured(await dial(STRANGER, port=telnets), pem)
    ann.name = "ann"
    await ann.log_in()
    await pub.clock.advance(10)
    assert " tls " in await ann.do("who")
    ann.send("logoff")
    assert "Goodbye" in await ann.closed()


@pytest.mark.parametrize("header", [v1, v2])
async def test_bans_and_trust_see_the_real_address(pub, server, dial, telnets, pem, key_dir, header):  # noqa: F811
    boss = await pub.call("boss", sysop=True)
    await boss.do("/ban 203.0.113.7")
    banned = header("203.0.113.7")
    for port in (server.port, server.rlogin):
        assert "address is banned" in await (await dial(PROXY, banned, port)).closed()
    assert "address is banned" in await (await secured(await dial(PROXY, banned, telnets), pem)).closed()
    await (await secured(await dial(PROXY, header("203.0.113.8"), telnets), pem)).expect("Name:")
    ssh = await server.listeners.open_ssh("127.0.0.1", 0, key_dir)
    assert "address is banned" in await (await dial(PROXY, banned, ssh)).closed()
    await (await dial(PROXY, header("203.0.113.8") + b"SSH-2.0-x\r\n", ssh)).expect("curve25519")
    await (await dial(PROXY, header("203.0.113.2") + greeting("Ann"))).expect("Hello, Ann@OWL")
    assert "Address: 203.0.113.2" in await boss.do("whois ann")


async def test_limits_count_callers_and_not_their_proxy_or_board(pub, server, dial):
    await pub.node.config.set("test", "limits.connections_per_address", "1")
    for address, answer in (("7", "Name:"), ("8", "Name:"), ("7", "Too many connections")):
        await (await dial(PROXY, v1(f"203.0.113.{address}") + b"\r\n", server.port)).expect(answer)
    for name in ("Ann", "Bo"):
        await (await dial(PROXY, v1("203.0.113.2") + greeting(name))).expect("Hello")


async def test_only_a_listed_proxy_is_believed_and_it_must_say(server, dial, telnets):
    for source, data, port in (
        (STRANGER, v1("203.0.113.2") + greeting("Ann"), server.rlogin),
        (PROXY, b"alice\r\n", server.port),
        (STRANGER, b"alice\r\n", telnets),
    ):
        with suppress(ConnectionResetError):
            assert "Welcome" not in await (await dial(source, data, port)).closed()


async def test_silent_handshakes_end(pub, server, dial, telnets, key_dir):  # noqa: F811
    ssh = await server.listeners.open_ssh("127.0.0.1", 0, key_dir)
    silent = [await dial(PROXY, b"PROXY TC", server.port), await dial(STRANGER, b"\x16\3\1", telnets)]
    silent.append(await dial(STRANGER, b"SSH-2", ssh))
    await silent[-1].expect("SSH-2.0-pokerdoor")
    apart = {"known_hosts": None, "config": None, "client_keys": None, "agent_path": None}
    async with asyncssh.connect("127.0.0.1", ssh, username="new", **apart) as prompt:
        await pub.clock.advance(5)
        assert [await client.closed() for client in silent] == [""] * 3
        _, screen, _ = await prompt.open_session()
        assert "Welcome" in await screen.readuntil("Create account")


def test_a_bad_certificate_is_named(tmp_path):
    with pytest.raises(SetupError, match=r"my\.pem for TLS: no such file"):
        tls_context(tmp_path, "my.pem")
    (tmp_path / "my.pem").write_text("not one")
    with pytest.raises(SetupError, match=r"my\.pem for TLS: expected a certificate"):
        tls_context(tmp_path, "my.pem")


@pytest.mark.parametrize(
    ("raw", "fault"),
    [
        ({"proxies": ["example"]}, "proxies: 'example' is not an address"),
        ({"boards": [{"id": "a b"}]}, "id must be"),
        ({"boards": [{"id": "a"}, {"id": "A"}]}, "two boards"),
        ({"boards": [{"id": "a", "addresses": ["127.0.0.1"]}]}, "name_field is missing"),
    ],
)
def test_bad_settings(raw, fault):
    with pytest.raises(SetupError, match=fault):
        convert(raw, Settings, source="the test")


async def test_config_hides_a_secret(pub, server):
    shown = await (await pub.call("boss", sysop=True)).do("config boards")
    assert "secret set" in shown
    assert "let me in" not in shown
