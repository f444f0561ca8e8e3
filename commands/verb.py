"""What a verb declares in one place: its names, its forms, who may use it, and its help."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum
from functools import partial

UNLISTED = ""  # the topic of a verb that only points to another


class Access(Enum):
    ANYONE = "anyone"
    DEALER = "dealer"
    SYSOP = "sysop"
    HOST = "host"
    ORGANISER = "organiser"  # a tournament's host


@dataclass(frozen=True, slots=True)
class Form:
    """One way to use a verb. `pattern` holds KEYWORDS and <slots>, either in [ ] when optional."""

    pattern: str
    run: Callable[..., Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Verb:
    name: str
    topic: str
    summary: str
    forms: tuple[Form, ...]  # the first that fits wins
    aliases: tuple[str, ...] = ()  # one written with a slash needs it
    access: Access = Access.ANYONE
    detail: str = ""
    slash_only: bool = False  # for everyday words, such as ME
    is_move: bool = False  # so it could do harm at the wrong table
    short: str = ""  # a letter that stands for it on the caller's own turn
    opens_sentences: bool = False  # as in "about 5 minutes", so what doesn't fit is chat

    @property
    def usages(self) -> list[str]:
        name = f"/{self.name.upper()}" if self.slash_only else self.name.upper()
        return [f"{name} {form.pattern}".replace("<", "").replace(">", "").rstrip() for form in self.forms]

    @property
    def usage(self) -> str:
        """As in "RAISE [BY] chips, or RAISE TO chips"."""
        *others, last = self.usages
        return f"{', '.join(others)}, or {last}" if others else last


def switch(run: Callable[..., Awaitable[None]]) -> tuple[Form, ...]:
    """Alone, ON or OFF. `run` takes `on`, which is left out for the first."""
    return (Form("", run), Form("ON", partial(run, on=True)), Form("OFF", partial(run, on=False)))
