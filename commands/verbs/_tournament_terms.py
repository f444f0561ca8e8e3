"""What a tournament's host decides before it begins."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import TypeVar
from zoneinfo import ZoneInfo

from commands.request import Request
from commands.spelling import quoted
from commands.verb import Access, Form, Verb
from commands.verbs._tournaments import TOPIC
from commands.verbs._which_tournament import arrange, to_arrange
from door.errors import Code, Refusal
from door.games.tournament.actions import Begin, Cancel, SetTerms
from door.words import listed

T = TypeVar("T")


async def _set(request: Request, **changes: object) -> None:
    await arrange(request, await to_arrange(request), partial(SetTerms, changes=changes))


def _sets(pattern: str, *keys: str, **fixed: object) -> Form:
    """A form whose slots give the values of `keys`, in order."""

    async def run(request: Request, *values: object) -> None:
        await _set(request, **fixed, **dict(zip(keys, values, strict=True)))

    return Form(pattern, run)


def _named(choices: Mapping[str, T], name: str, what: str) -> T:
    if name not in choices:
        names = listed(list(choices), "or")
        raise Refusal(f"There is no {what} {quoted(name)}. Choose {names}.", code=Code.NOT_FOUND)
    return choices[name]


async def set_hands(request: Request, hands: int) -> None:
    live = await to_arrange(request)
    if not hands:
        raise Refusal("That can't be set: a level lasts at least 1 hand.")
    await arrange(request, live, partial(SetTerms, changes={"level_hands": hands}))


async def set_structure(request: Request, name: str) -> None:
    live = await to_arrange(request)
    blinds = _named(request.node.tournaments.structures.blinds, name, "blind structure")
    changes = {"structure": blinds, "stack": blinds.stack, "level_s": blinds.level_s, "level_hands": 0}
    await arrange(request, live, partial(SetTerms, changes=changes))


async def set_prize_table(request: Request, name: str) -> None:
    live = await to_arrange(request)
    table = _named(request.node.tournaments.structures.prizes, name, "prize table")
    await arrange(request, live, partial(SetTerms, changes={"prize_table": table, "payouts": ()}))


async def begin(request: Request, at: float | None = None) -> None:
    await arrange(request, await to_arrange(request), partial(Begin, at=at))


async def begin_in(request: Request, seconds: int) -> None:
    await begin(request, request.node.clock.now() + seconds)


async def begin_on(request: Request, day: date, clock: time) -> None:
    zone = ZoneInfo(request.node.settings.tournaments.zone)
    await begin(request, datetime.combine(day, clock, zone).timestamp())


async def begin_at(request: Request, clock: time, *, days_on: int = 0) -> None:
    zone = request.node.settings.tournaments.zone
    now = datetime.fromtimestamp(request.node.clock.now(), ZoneInfo(zone))
    if not days_on and clock <= now.time():
        await to_arrange(request)
        raise Refusal(
            f"That start is in the past: it is {now:%H:%M} {zone}. Try BEGIN AT {clock:%H:%M} TOMORROW."
        )
    await begin_on(request, now.date() + timedelta(days_on), clock)


async def cancel(request: Request, number: int | None) -> None:
    await arrange(request, await to_arrange(request, number), Cancel)


def _verb(name: str, summary: str, *forms: Form, detail: str = "", aliases: tuple[str, ...] = ()) -> Verb:
    return Verb(name, TOPIC, summary, forms, aliases, Access.ORGANISER, detail)


_ASKS = "Those registered must REGISTER again to accept it."

VERBS = (
    _verb(
        "BEGIN",
        "Start your tournament now, or set its time",
        Form("", begin),
        Form("IN <time>", begin_in),
        Form("AT <clock>", begin_at),
        Form("AT <clock> TOMORROW", partial(begin_at, days_on=1)),
        Form("AT <date> <clock>", begin_on),
        detail="AIs fill a sit-and-go's empty seats, within MAXAI. "
        "Until it begins, MAXPL, WAIT, DELAY, AI and MAXAI set its tables.",
    ),
    _verb("CANCEL", "Call your tournament off, and refund everyone", Form("[<tournament>]", cancel)),
    _verb("ENTRANTS", "Set the most who may enter", _sets("<count>", "entrants")),
    _verb("STACK", "Set the tournament chips that each player starts with", _sets("<chips>", "stack")),
    _verb(
        "LEVELS",
        "Set how long a level lasts, or choose a blind structure",
        _sets("<time>", "level_s", level_hands=0),
        Form("<count> HANDS", set_hands),
        Form("<structure>", set_structure),
        detail="A structure, such as turbo, standard or deep, brings its own stack and length of level.",
    ),
    _verb(
        "PAYOUTS",
        "Set each prize as a percent of the pool, or choose a prize table",
        _sets("<percents>", "payouts"),
        Form("<structure>", set_prize_table),
        detail=f"PAYOUTS 50 30 20 pays three places. {_ASKS}",
    ),
    _verb(
        "LATE",
        "Keep entry open for some levels",
        _sets("<count>", "late_levels"),
        _sets("OFF", late_levels=0),
    ),
    _verb(
        "REENTRY",
        "Set how often a player may buy back in while entry is open",
        _sets("<count>", "reentries"),
        _sets("OFF", reentries=0),
        detail=_ASKS,
        aliases=("RE-ENTRY",),
    ),
    _verb(
        "BOUNTY",
        "Put a price on each head, on top of the buy-in",
        _sets("<chips>", "bounty"),
        _sets("OFF", bounty=0),
        detail=_ASKS,
    ),
)
