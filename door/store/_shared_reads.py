"""Lets reads of one kind share a round trip. A notice from a busy node sets off many at once."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Mapping
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class SharedReads(Generic[Key, Value]):
    """None joins a statement that has been sent, so each sees all that was committed before it asked."""

    def __init__(self, read_all: Callable[[list[Key]], Awaitable[Mapping[Key, Value]]]) -> None:
        self._read_all = read_all
        self._asked: list[tuple[Key, asyncio.Future[Value | None]]] = []
        self._reading: asyncio.Task[None] | None = None

    async def get(self, key: Key) -> Value | None:
        reply: asyncio.Future[Value | None] = asyncio.get_running_loop().create_future()
        self._asked.append((key, reply))
        if self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._read(), name="shared reads")
        return await reply

    async def _read(self) -> None:
        while self._asked:
            asked, self._asked = self._asked, []
            try:
                found = await self._read_all(list({key for key, _ in asked}))
            except Exception as error:
                # Those who asked meanwhile have waited for the same outage.
                asked, self._asked = asked + self._asked, []
                for _, reply in asked:
                    if not reply.done():
                        reply.set_exception(error)
            else:
                for key, reply in asked:
                    if not reply.done():
                        reply.set_result(found.get(key))
