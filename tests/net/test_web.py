"""The web port, with a parrot behind it."""

import asyncio
import logging
import mimetypes
import ssl
import subprocess
import sys
from urllib.parse import urljoin

import aiohttp
import pytest
from aiohttp import WSCloseCode
from msgspec.structs import replace

from door.errors import SetupError
from door.net.certificate import SELF_SIGNED
from door.settings.model import Server, Settings
from door.settings.schema import convert

SCRIPT = "export const suits = 4;\n" * 50
FAR = "203.0.113.7"  # only ever named in a header


class Web:
    def __init__(self, listeners, state):
        self.settings = Settings()
        self.http = aiohttp.ClientSession()
        self._listeners = listeners
        self._state = state
        self._writers = []

    async def open(self):
        self.port = await self._listeners.open_web("127.0.0.1", 0, lambda: self.settings, self._state)
        self.url = f"{'https' if self.settings.server.https else 'http'}://127.0.0.1:{self.port}"

    async def get(self, path, **options):
        response = await self.http.get(self.url + path, allow_redirects=False, **options)
        await response.read()
        return response

    async def dial(self, caller=None, **options):
        headers = {"X-Forwarded-For": caller} if caller else {}
        return await self.http.ws_connect(f"{self.url}/ws", headers=headers, **options)

    async def call(self, caller=None, **options):
        socket = await self.dial(caller, **options)
        assert await socket.receive_str() == "Welcome"
        return socket

    async def raw(self, data=b""):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        self._writers.append(writer)
        writer.write(data)
        return reader

    async def close(self):
        for writer in self._writers:
            writer.transport.abort()
        await self.http.close()


@pytest.fixture
async def web(listeners, tmp_path, monkeypatch):
    page = tmp_path / "web"
    (page / "table").mkdir(parents=True)
    (page / "index.html").write_text("<title>Cards</title>")
    (page / "table" / "felt.js").write_bytes(SCRIPT.encode())
    (page / "protocol.d.ts").write_text("export {};")
    (tmp_path / "private.txt").write_text("not for the page")
    monkeypatch.setattr("door.net.listener.data_path", lambda name: tmp_path / name)
    web = Web(listeners, tmp_path)
    await web.open()
    yield web
    await web.close()


def limit(host, **limits):
    host.limits = replace(host.limits, **limits)


def asking(path, *headers):
    return "\r\n".join([f"GET {path} HTTP/1.1", "Host: door", *headers, "", ""]).encode()


async def farewell(socket):
    message = await socket.receive()
    assert message.type == aiohttp.WSMsgType.CLOSE
    return message.data, message.extra


async def test_files_are_compressed_typed_and_revalidated(web, monkeypatch):
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    script = await web.get("/table/felt.js")
    assert (script.content_type, await script.text()) == ("text/javascript", SCRIPT)
    assert script.headers["Content-Encoding"] == "gzip" and script.content_length < len(SCRIPT) / 5
    assert script.headers["Cache-Control"] == "no-cache"
    plain = await web.get("/table/felt.js", headers={"Accept-Encoding": "identity"})
    assert "Content-Encoding" not in plain.headers and await plain.text() == SCRIPT
    known = {"If-None-Match": script.headers["ETag"]}
    assert (await web.get("/table/felt.js", headers=known)).status == 304
    assert await (await web.get("/", headers=known)).text() == "<title>Cards</title>"


@pytest.mark.parametrize("path", ["/", "/healthz", "/protocol.json", "/t/3ABCD4EFGH", "/missing", "/ws"])
async def test_every_answer_has_the_safe_headers(web, path):
    headers = (await web.get(path)).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == ("nosniff", "no-referrer")


async def test_health_schema_and_methods(web):
    assert await (await web.get("/healthz")).text() == "ok\n"
    assert await (await web.get("/protocol.json")).json() == {"title": "parrot"}
    assert (await web.http.head(web.url)).status == 200
    assert (await web.http.post(web.url, data=b"x")).status == 405
    assert "only WebSocket" in await (await web.get("/ws")).text()


@pytest.mark.parametrize(
    "path", ["/../private.txt", "/%2e%2e/private.txt", "/table/", "/protocol.d.ts", "/t/", "/t/a%0d%0aX:y"]
)
async def test_nothing_else_is_served(web, path):
    assert b" 404 " in await (await web.raw(asking(path))).readline()


@pytest.mark.parametrize("path", ["/t/3ABCD-4EFGH", "/t/3ABCD-4EFGH/", "/t/3ABCD-4EFGH?from=chat"])
async def test_an_invite_link_leads_to_the_page_under_any_prefix(web, path):
    location = (await web.get(path)).headers["Location"]
    base = "https://example.org/poker"
    assert urljoin(base + path, location) == f"{base}/#/t/3ABCD-4EFGH"


async def test_frames_pass_both_ways_uncompressed(web, host):
    socket = await web.call(compress=15)
    assert not socket.compress
    await socket.send_str("héllo")
    assert await socket.receive_str() == "got <héllo>"
    assert (host.sockets[0].address, host.sockets[0].base_url) == ("127.0.0.1", f"{web.url}/")
    await socket.close()
    assert (await host.departures.get()).closed


async def test_closing_sends_what_is_queued_and_wakes_the_visit(web, host):
    socket = await web.call()
    host.sockets[0].send(b"Goodbye")
    host.sockets[0].close()
    host.sockets[0].send(b"too late")
    await host.departures.get()
    assert await socket.receive_str() == "Goodbye"
    assert await farewell(socket) == (WSCloseCode.OK, "")


async def test_a_dropped_line_and_a_shutdown_each_end_the_visit(web, host, listeners):
    dropped, kept = await web.call(), await web.call()
    dropped._response.connection.transport.abort()
    assert await host.departures.get() is host.sockets[0]
    idle = await web.raw(asking("/healthz"))
    await idle.readuntil(b"ok\n")
    await listeners.close()
    assert (await farewell(kept))[0] == WSCloseCode.OK
    assert await idle.read() == b"" and host.departures.qsize() == 1


async def test_a_bug_is_logged_and_closes_one_socket(web, caplog):
    socket = await web.call()
    await socket.send_str("crash")
    assert (await farewell(socket))[0] == WSCloseCode.INTERNAL_ERROR
    assert "a bug" in caplog.text
    caplog.clear()
    await web.call()


async def test_frames_of_each_length_of_header_arrive_whole_and_in_order(web, host):
    socket = await web.call()
    frames = ["x" * size for size in (0, 125, 126, 65_535, 65_536, 1)]
    for frame in frames:
        host.sockets[0].send(frame.encode())
    assert [await socket.receive_str() for _ in frames] == frames


async def test_a_quiet_socket_is_pinged(web, monkeypatch):
    monkeypatch.setattr("door.net._web_socket.PING_S", 0.01)
    socket = await web.call(autoping=False)
    assert [(await socket.receive()).type for _ in range(2)] == [aiohttp.WSMsgType.PING] * 2


@pytest.mark.parametrize(("prefix", "path"), [("/poker/", "/poker/"), (".test/", "/"), ("/a b/", "/")])
async def test_links_keep_the_path_prefix_that_the_page_names(web, host, prefix, path):
    await web.http.ws_connect(f"{web.url}/ws", params={"prefix": prefix})
    await web.call()
    assert host.sockets[0].base_url == web.url + path


async def test_a_browser_must_come_from_this_server_or_its_public_address(web, host):
    await web.call(origin=web.url)
    web.settings = Settings(server=Server(public_url="https://Example.org:443/poker"))
    await web.call(origin="https://example.org")
    assert host.sockets[-1].base_url == "https://Example.org:443/poker/"
    others = ["http://example.org", "https://example.org.test", "http://127.0.0.1:1", "null", "", "http://["]
    for origin in others:
        with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
            await web.http.ws_connect(f"{web.url}/ws", headers={"Origin": origin})
        assert refused.value.status == 403


@pytest.mark.parametrize("url", ["example.org", "ftp://example.org", "https://", "https://example.org/#/"])
def test_a_bad_public_address_is_refused(url):
    with pytest.raises(SetupError, match="public_url must be a whole address"):
        convert({"server": {"public_url": url}}, Settings, source="the test")


async def test_a_frame_holds_the_longest_line_however_it_is_escaped_and_little_more(web, host):
    socket = await web.call()
    await socket.send_json({"type": "say", "id": 1, "text": "\1" * host.limits.line_bytes})
    assert (await socket.receive_str()).startswith("got")
    await socket.send_str("x" * 8 * host.limits.line_bytes)
    assert (await farewell(socket))[0] == WSCloseCode.MESSAGE_TOO_BIG
    await host.departures.get()
    assert len(host.lines) == 1


async def test_frames_after_a_burst_are_slowed_and_none_is_dropped(web, host):
    limit(host, input_burst=2, input_per_second=1)
    socket = await web.call()
    for number in range(5):
        await socket.send_str(str(number))
    assert [await socket.receive_str() for _ in range(2)] == ["got <0>", "got <1>"]
    for number in (2, 3):
        await web.get("/healthz")
        assert len(host.lines) == number
        await host.clock.advance(1)
        assert await socket.receive_str() == f"got <{number}>"
    host.sockets[0].close()
    await host.departures.get()
    assert len(host.lines) == 4


async def test_a_client_that_does_not_read_is_hung_up_on(web, host):
    await web.call()
    for _ in range(400):
        host.sockets[0].send(b"x" * 100_000)
        await asyncio.sleep(0)
    assert host.sockets[0].closed
    await host.departures.get()
    await host.clock.advance(5)


async def test_idle_connections_count_and_are_closed(web, host, telnet):
    limit(host, connections=3)
    socket = await web.call()
    silent, slow = await web.raw(), await web.raw(asking("/healthz") + b"GET / HT")
    await slow.readuntil(b"ok\n")
    full = await web.get("/")
    assert full.status == 503 and "the limit is 3 connections" in await full.text()
    await (await telnet())[0].expect("The server is full")
    await host.clock.advance(host.limits.handshake_seconds)
    assert await silent.read() == await slow.read() == b""
    assert (await web.get("/")).status == 200
    await socket.send_str("still here")
    assert await socket.receive_str() == "got <still here>"


async def test_an_address_has_its_limit_of_callers_and_guests_are_apart(web, host):
    limit(host, connections_per_address=1)
    web.settings = Settings(web_proxies=("127.0.0.1",))
    held = [await web.call(FAR)]
    code, reason = await farewell(await web.dial(FAR))
    assert code == WSCloseCode.TRY_AGAIN_LATER and "from your address: the limit is 1" in reason
    held.append(await web.call("203.0.113.8"))
    host.sockets[0].count_as_guest()
    await (await web.call(FAR)).close()
    await host.departures.get()
    await web.get("/healthz")
    await web.call(FAR)


async def test_an_address_may_fetch_on_six_connections_for_each_of_its_places(web, host):
    limit(host, connections_per_address=1)
    host.proxies = ["127.0.0.1"]
    request = f"PROXY TCP4 {FAR} 127.0.0.1 5000 80\r\n".encode() + asking("/healthz")
    statuses = [(await (await web.raw(request)).readline()).split()[1] for _ in range(7)]
    assert statuses == [b"200"] * 6 + [b"503"]


@pytest.mark.parametrize(
    ("listed", "header", "address"),
    [
        ((), FAR, "127.0.0.1"),
        (("127.0.0.1",), FAR, FAR),
        (("127.0.0.1",), f"198.51.100.1, {FAR}", FAR),
        (("127.0.0.1", "192.0.2.0/24"), f"198.51.100.1, ::ffff:{FAR}, 192.0.2.5", FAR),
        (("127.0.0.1",), "unknown", "127.0.0.1"),
        (("127.0.0.1",), None, "127.0.0.1"),
    ],
)
async def test_a_forwarded_address_counts_only_from_a_listed_proxy(web, host, listed, header, address):
    web.settings = Settings(web_proxies=listed)
    await web.call(header)
    assert host.sockets[0].address == address


async def test_a_banned_address_gets_neither_page_nor_socket(web, host):
    host.proxies, host.banned = ["127.0.0.1"], [FAR]
    assert "banned" in await (await web.get("/", headers={"X-Forwarded-For": FAR})).text()
    assert (await farewell(await web.dial(FAR)))[1] == "Your address is banned."
    host.banned = ["127.0.0.1"]
    assert b"Your address is banned." in await (await web.raw(asking("/"))).read()
    assert not host.sockets


async def test_no_code_reaches_the_log(web, caplog):
    caplog.set_level(logging.DEBUG)
    code = "3ABCD4EFGH"
    await web.get(f"/t/{code}")
    assert b" 400 " in await (await web.raw(f"GET /t/{code} HTTP/9.x\r\n\r\n".encode())).readline()
    await (await web.raw(asking(f"/t/{code}", f"Bad header {code}"))).read()
    await web.call(protocols=[code])
    assert not [line for line in caplog.text.splitlines() if code in line and "aiohttp.client" not in line]


async def test_https(web, host, tmp_path):
    web.settings = Settings(server=Server(https=True))
    await web.open()
    trust = ssl.create_default_context(cafile=tmp_path / SELF_SIGNED)
    secure = {"ssl": trust, "server_hostname": "localhost"}
    assert await (await web.get("/table/felt.js", **secure)).text() == SCRIPT
    socket = await web.call(origin=web.url, **secure)
    await socket.send_str("hello")
    assert await socket.receive_str() == "got <hello>"
    assert host.sockets[0].base_url == f"https://127.0.0.1:{web.port}/"
    host.sockets[0].close()
    assert (await farewell(socket))[0] == WSCloseCode.OK
    assert b"HTTP" not in await (await web.raw(asking("/"))).read()
    host.banned = ["127.0.0.1"]
    async with aiohttp.request("GET", web.url, **secure) as refused:
        assert "banned" in await refused.text()


def test_a_server_without_the_page_never_imports_aiohttp():
    script = "import sys, commands.cli.serve, door.net.listener; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
