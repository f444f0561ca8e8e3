"""Accepting calls on Windows, whose event loop closes a listener when one accept fails (CPython 93821)."""

import asyncio
import logging
import socket
from collections.abc import Callable

log = logging.getLogger(__name__)

RETRY_S = 0.1
_NETNAME_DELETED = 64  # how Windows reports a caller who reset before being answered


def take_over(
    server: asyncio.Server, answer: Callable[[], asyncio.BaseProtocol], backlog: int
) -> list[asyncio.Task[None]]:
    """Answer on the sockets of a server that hasn't started. Cancelling a task closes its socket."""
    listeners = [bound.dup() for bound in server.sockets]
    server.close()
    for listener in listeners:
        listener.setblocking(False)
        listener.listen(backlog)
    return [_start(listener, answer) for listener in listeners]


def _start(listener: socket.socket, answer: Callable[[], asyncio.BaseProtocol]) -> asyncio.Task[None]:
    task = asyncio.create_task(_accept_all(listener, answer))
    task.add_done_callback(lambda _: listener.close())
    return task


async def _accept_all(listener: socket.socket, answer: Callable[[], asyncio.BaseProtocol]) -> None:
    failing = False
    while True:
        try:
            await _accept(listener, answer)
            failing = False
        except OSError as error:
            if isinstance(error, ConnectionError) or getattr(error, "winerror", None) == _NETNAME_DELETED:
                await asyncio.sleep(0)
                continue
            if not failing:
                log.warning(
                    "Can't accept a call on port %d, and will keep trying: %s",
                    listener.getsockname()[1],
                    error,
                )
            failing = True
            await asyncio.sleep(RETRY_S)


async def _accept(listener: socket.socket, answer: Callable[[], asyncio.BaseProtocol]) -> None:
    loop = asyncio.get_running_loop()
    connection, _ = await loop.sock_accept(listener)
    try:
        await loop.connect_accepted_socket(answer, connection)
    except OSError:
        connection.close()
        raise
