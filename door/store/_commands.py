"""A command may write and then read. If the database goes in between, "it wasn't done" is untrue."""

from contextvars import ContextVar

from door.store.errors import Unavailable, Undecided


class OneCommand:
    """Once a write within it has committed, an outage is `Undecided`."""

    __slots__ = ("_token", "has_written")

    def __enter__(self) -> None:
        self.has_written = False
        self._token = _command.set(self)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        _command.reset(self._token)
        if self.has_written and isinstance(error, Unavailable):
            raise Undecided(str(error)) from error


_command: ContextVar[OneCommand | None] = ContextVar("command", default=None)


def note_written() -> None:
    if command := _command.get():
        command.has_written = True
