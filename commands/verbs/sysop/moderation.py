"""Kicks, bans and mutes."""

import re
from functools import partial

from commands.request import Request
from commands.verb import Form
from commands.verbs.sysop.declare import sysop_verb
from door.errors import Refusal
from door.services.sysop import PAST
from door.store.house import SanctionKind
from door.store.records import Account

TIMES = "A time is one word, such as 30m, 12h or 7d; without one it has no end."
_UNIT = re.compile(r"([smhdw]|(sec|second|min|minute|hr|hour|day|week|month|year)s?)(\s|$)", re.IGNORECASE)
_MISTYPED_TIME = re.compile(r"(for\s+)?[-+.]?[0-9]", re.IGNORECASE)


async def _sysop(request: Request) -> Account:
    return await request.node.accounts.require(request.player.name)


async def kick(request: Request, name: str, reason: str | None) -> None:
    login = await request.node.moderation.kick(await _sysop(request), name, reason or "")
    if login:
        request.say(f"{login.name} is kicked, and holds no seat. They called from {login.address}.")
    else:
        request.say(f"{name} wasn't online, and now holds no seat.")


async def impose(
    request: Request, target: str, seconds: int | None, reason: str | None, *, kind: SanctionKind
) -> None:
    # "2 hours" would be two minutes with a reason, and "30min" a reason with no end.
    if reason and (_MISTYPED_TIME if seconds is None else _UNIT).match(reason):
        raise Refusal(f"That time can't be read. {TIMES}")
    moderation = request.node.moderation
    act = moderation.ban if kind == "ban" else moderation.mute
    sanction = await act(await _sysop(request), target, seconds, reason or "")
    request.say(f"{sanction.target} is {PAST[kind]}{moderation.terms(sanction)}.")


async def lift(request: Request, typed: str, *, kind: SanctionKind) -> None:
    target = await request.node.moderation.lift(await _sysop(request), kind, typed)
    request.say(f"{target} is no longer {PAST[kind]}.")


async def show(request: Request, *, kind: SanctionKind) -> None:
    moderation = request.node.moderation
    lines = [
        f"{each.target}: {PAST[kind]} by {each.actor}{moderation.terms(each)}"
        for each in await moderation.sanctions()
        if each.kind == kind
    ]
    request.say("\n".join(lines) or f"Nobody is {PAST[kind]}.")


VERBS = (
    sysop_verb(
        "KICK",
        "Hang up on a caller and free their seats",
        Form("<name> [<reason>]", kick),
        detail="It works on a dead connection too. Their hand is folded, and they may call again.",
    ),
    sysop_verb(
        "BAN",
        "Keep out a name or an address, or list the bans",
        Form("<name> [<time>] [<reason>]", partial(impose, kind="ban")),
        Form("<address> [<time>] [<reason>]", partial(impose, kind="ban")),
        Form("", partial(show, kind="ban")),
        detail=f"{TIMES} An address may be a network, such as 203.0.113.0/24.",
    ),
    sysop_verb(
        "UNBAN",
        "Lift a ban",
        Form("<name>", partial(lift, kind="ban")),
        Form("<address>", partial(lift, kind="ban")),
    ),
    sysop_verb(
        "MUTE",
        "Stop a caller's chat but not their play, or list the mutes",
        Form("<name> [<time>] [<reason>]", partial(impose, kind="mute")),
        Form("", partial(show, kind="mute")),
        detail=TIMES,
    ),
    sysop_verb("UNMUTE", "Lift a mute", Form("<name>", partial(lift, kind="mute"))),
)
