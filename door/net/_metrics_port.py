"""The metrics port: one page, and one request to a connection."""

import asyncio
from collections.abc import Callable

from aiohttp import hdrs, web

from door.clock import Clock
from door.net._web import _UNLOGGED

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
LONGEST_S = 10
MOST_CONNECTIONS = 16  # so that the callers' files are never used up here


class MetricsPort:
    def __init__(self, page: Callable[[], bytes], clock: Clock) -> None:
        self._page = page
        self._clock = clock
        self._http = web.Server(
            self._handle, logger=_UNLOGGED, access_log=None, auto_decompress=False, lingering_time=0
        )

    def answer(self) -> asyncio.Protocol:
        """The oldest connection makes way, as a real scrape is over at once."""
        for oldest in self._http.connections[: 1 - MOST_CONNECTIONS]:
            oldest.force_close()
        connection = self._http()
        self._clock.call_at(self._clock.now() + LONGEST_S, connection.force_close)
        return connection

    async def close(self) -> None:
        for connection in self._http.connections:
            connection.force_close()
        await self._http.shutdown(1)

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.path != "/metrics":
            response = web.Response(status=404, text="This port has only /metrics.\n")
        elif request.method not in (hdrs.METH_GET, hdrs.METH_HEAD):
            response = web.Response(
                status=405, text="Only GET and HEAD work here.\n", headers={"Allow": "GET, HEAD"}
            )
        else:
            response = web.Response(body=self._page(), headers={hdrs.CONTENT_TYPE: CONTENT_TYPE})
        response.headers[hdrs.SERVER] = "pokerdoor"
        response.force_close()
        return response
