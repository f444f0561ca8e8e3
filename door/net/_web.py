"""The web port: the page's files, invite links, the protocol's schema and the way to the WebSocket."""

import logging
import re
import ssl
from collections.abc import Callable
from functools import cached_property
from ipaddress import ip_address
from typing import cast

from aiohttp import hdrs, web
from yarl import URL

from door._budget import pause
from door.errors import Refusal
from door.net._web_files import File
from door.net._web_socket import answer_socket
from door.net._web_wire import HttpTransport, SecureWebWire, WebWire
from door.net.switchboard import Switchboard
from door.settings.boards import is_listed
from door.settings.model import Settings

log = logging.getLogger(__name__)

# aiohttp's own lines quote what a client sent, which may hold a code or a token.
_UNLOGGED = logging.Logger("aiohttp", logging.CRITICAL)
logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)

SAFE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none';"
        " form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "pokerdoor",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_INVITE = re.compile(r"/t/([0-9A-Za-z-]{1,40})(/?)")
_PREFIX = re.compile(r"/[\w./~%-]{1,200}", re.ASCII)


class Site:
    def __init__(
        self,
        switchboard: Switchboard,
        settings: Callable[[], Settings],
        files: dict[str, File],
        context: ssl.SSLContext | None,
    ) -> None:
        self._switchboard = switchboard
        self._host = switchboard.host
        self._settings = settings
        self._files = files
        self._context = context
        self._http = web.Server(
            self._handle,
            logger=_UNLOGGED,
            access_log=None,
            auto_decompress=False,
            lingering_time=0,  # No request has a body worth waiting for.
            max_headers=64,
        )

    def wire(self) -> WebWire:
        if self._context:
            return SecureWebWire(self._switchboard, self._http, self._forwards, self._context)
        return WebWire(self._switchboard, self._http, self._forwards)

    @cached_property
    def _schema(self) -> File:
        return File.of(self._host.protocol_schema(), ".json")

    def _forwards(self, address: str) -> bool:
        return self._host.is_proxy(address) or is_listed(address, self._settings().web_proxies)

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.transport is None:
            raise ConnectionResetError
        wire = cast(HttpTransport, request.transport).wire
        if wire.is_backed_up():
            wire.drop("it asks without reading the answers")
            raise ConnectionResetError
        wire.await_request()
        try:
            response = await self._answer(request, wire)
        except (web.HTTPException, ConnectionError):
            raise
        except Exception:
            log.exception("A web request from %s failed", wire.address)
            raise
        if not response.prepared:
            response.headers.update(SAFE_HEADERS)
        return response

    async def _answer(self, request: web.BaseRequest, wire: WebWire) -> web.StreamResponse:
        address, path = self._caller(request, wire.address), request.path
        if request.method not in (hdrs.METH_GET, hdrs.METH_HEAD):
            return web.Response(
                status=405, text="Only GET and HEAD work here.\n", headers={"Allow": "GET, HEAD"}
            )
        if path == "/ws":
            return await self._upgrade(request, wire, address)
        return await wire.budget.run(self._fetch(request, address))

    async def _fetch(self, request: web.BaseRequest, address: str) -> web.StreamResponse:
        path = request.path
        await pause()
        try:
            self._host.admit(address)
        except Refusal as refusal:
            return web.Response(status=403, text=f"{refusal}\n")
        if path == "/healthz":
            return web.Response(text="ok\n", headers={"Cache-Control": "no-store"})
        if path == "/protocol.json":
            return self._schema.answer(request)
        if invite := _INVITE.fullmatch(path):
            up = "../../" if invite[2] else "../"  # Relative, so that it works under a proxy's prefix.
            return web.Response(status=302, headers={"Location": f"{up}#/t/{invite[1]}"})
        if file := self._files.get("/index.html" if path == "/" else path):
            return file.answer(request)
        if own := self._host.site_file(path.removeprefix("/")):
            return File(own.content_type, own.body, own.body, own.digest).answer(request)  # not compressed
        return web.Response(status=404, text="There is no such page.\n")

    async def _upgrade(self, request: web.BaseRequest, wire: WebWire, address: str) -> web.StreamResponse:
        if not web.WebSocketResponse().can_prepare(request):
            return web.Response(status=400, text="This address takes only WebSocket connections.\n")
        public_url, origin = self._settings().server.public_url, request.headers.get(hdrs.ORIGIN)
        if origin is not None and not _is_ours(origin, request.host, public_url):
            log.info("Refused %s: its page is another site's. If not, set server.public_url.", address)
            return web.Response(status=403, text="Only this server's own page may connect from a browser.\n")
        # A proxy takes its prefix off, so only the page knows it.
        prefix = _PREFIX.fullmatch(request.query.get("prefix", ""))
        site = origin or f"{wire.scheme}://{request.host}"
        base_url = public_url or site + (prefix[0] if prefix else "")
        return await answer_socket(request, wire, address, base_url.rstrip("/") + "/")

    def _caller(self, request: web.BaseRequest, address: str) -> str:
        """Each proxy adds its own caller at the end. What comes before an unlisted one may be made up."""
        hops = ",".join(request.headers.getall(hdrs.X_FORWARDED_FOR, ())).split(",")
        while hops and self._forwards(address):
            try:
                address = str(
                    ip_address(hops.pop().strip().lower().removeprefix("::ffff:").partition("%")[0])
                )
            except ValueError:
                break
        return address


def _is_ours(origin: str, host: str, public_url: str) -> bool:
    """The scheme is the origin's own, since a proxy in front may have taken TLS off."""
    try:
        page = URL(origin)
        ours = [f"{page.scheme}://{host}", *filter(None, [public_url])]
        return page.scheme in ("http", "https") and any(_site(page) == _site(URL(url)) for url in ours)
    except ValueError:
        return False


def _site(url: URL) -> tuple[str, str | None, int | None]:
    return url.scheme, url.host, url.port
