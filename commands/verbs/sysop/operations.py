"""The nodes, the audit trail and shutting down."""

from collections import Counter
from datetime import UTC, datetime

from commands.request import Request
from commands.verb import Form
from commands.verbs.sysop.declare import sysop_verb
from door.errors import Code, Refusal
from door.screen.marks import Style, styled
from door.words import count, duration

AUDIT_LINES = 20
MOST_AUDIT_LINES = 200


async def nodes(request: Request) -> None:
    node = request.node
    callers = Counter(login.node_id for login in await node.presence.online())
    for row in await node.admin.nodes():
        heard = "this node" if row.id == node.id else f"heard {duration(node.clock.now() - row.beat_at)} ago"
        request.say(
            f"Node {row.id}, {styled(Style.NAME, row.name)}: {count(callers[row.id], 'caller')}, {heard}"
        )
    request.say(node.shutdown.status())


async def callers_on(request: Request, typed: str) -> None:
    rows = await request.node.admin.nodes()
    row = next((row for row in rows if typed.casefold() in (str(row.id), row.name.casefold())), None)
    if row is None:
        raise Refusal(f"There is no node {typed}. /NODES lists them.", code=Code.NOT_FOUND)
    lines = [
        f"{login.name:<20} {login.transport:<7} {login.address}"
        for login in await request.node.presence.online()
        if login.node_id == row.id
    ]
    request.say("\n".join(lines) or f"Nobody is on {row.name}.")


async def audit(request: Request, lines: int | None) -> None:
    if lines is not None and not 1 <= lines <= MOST_AUDIT_LINES:
        raise Refusal(f"/AUDIT shows from 1 to {MOST_AUDIT_LINES} lines.")
    deeds = await request.node.trail.latest(lines or AUDIT_LINES)
    for deed in deeds:
        when = f"{datetime.fromtimestamp(deed.at, UTC):%Y-%m-%d %H:%M} UTC"
        request.say(f"{styled(Style.QUIET, when)} {deed.actor} {deed.text}")
    if not deeds:
        request.say("No sysop has done anything yet, and no hand has been voided.")


async def shut_down(request: Request, seconds: int | None = None) -> None:
    await request.node.shutdown.order(request.player.name, seconds or 0)
    request.say("/SHUTDOWN CANCEL calls it off.")


async def cancel_shutdown(request: Request) -> None:
    await request.node.shutdown.cancel(request.player.name)


VERBS = (
    sysop_verb(
        "NODES",
        "List the nodes, or one node's callers with their addresses",
        Form("", nodes),
        Form("<name>", callers_on),
    ),
    sysop_verb("AUDIT", "List the latest sysop actions and voided hands", Form("[<count>]", audit)),
    sysop_verb(
        "SHUTDOWN",
        "Stop every node, once the hands in play have finished",
        Form("[<time>]", shut_down),
        Form("NOW", shut_down),
        Form("CANCEL", cancel_shutdown),
        detail="Play goes on for the minutes given, or a time such as 90s or 2h. Then no new hand is dealt.",
    ),
)
