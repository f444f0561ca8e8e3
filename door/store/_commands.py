"""A command may write and then read. If the database goes in between, "it wasn't done" is untrue."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from door.store.errors import Unavailable, Undecided


@dataclass(slots=True)
class _Command:
    has_written: bool = False


_command: ContextVar[_Command | None] = ContextVar("command", default=None)


def note_written() -> None:
    if command := _command.get():
        command.has_written = True


@contextmanager
def as_one_command() -> Iterator[None]:
    """Once a write in it has committed, an outage is `Undecided`."""
    token = _command.set(command := _Command())
    try:
        yield
    except Unavailable as error:
        if command.has_written:
            raise Undecided(str(error)) from error
        raise
    finally:
        _command.reset(token)
