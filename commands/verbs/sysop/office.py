"""Notices, roles and gifts of chips."""

from functools import partial

from commands.request import Request
from commands.verb import Form, Verb
from commands.verbs.sysop.declare import sysop_verb
from door.errors import Code, Refusal
from door.screen._news_lines import motd_line


async def broadcast(request: Request, text: str) -> None:
    await request.node.admin.broadcast(request.player.name, text)


async def show_motd(request: Request) -> None:
    motd = await request.node.admin.motd()
    request.say(motd_line(motd) if motd else "There is no message of the day.")


async def set_motd(request: Request, text: str | None = None) -> None:
    if not await request.is_sysop():
        raise Refusal(
            "Only a sysop can change the message of the day. /MOTD alone shows it.", code=Code.FORBIDDEN
        )
    await request.node.admin.set_motd(request.player.name, text)
    await show_motd(request)


async def grant(request: Request, name: str, chips: int) -> None:
    node = request.node
    account = await node.accounts.require(name)
    await node.admin.grant(request.player.name, account, chips)
    request.say(
        f"Granted {chips:,} to {account.name}, who now has {await node.accounts.chips(account.id):,}."
    )


async def set_role(request: Request, name: str, *, sysop: bool) -> None:
    account = await request.node.accounts.require(name)
    if not await request.node.admin.set_sysop(request.player.name, account, sysop):
        raise Refusal(f"{account.name} is {'already' if sysop else 'not'} a sysop.")
    if account.id != request.player.id:
        request.say(f"{account.name} is {'now' if sysop else 'no longer'} a sysop.")


VERBS = (
    sysop_verb("BROADCAST", "Tell every caller on every node", Form("<text>", broadcast)),
    Verb(
        "MOTD",
        "Chat",
        "Show the message of the day",
        (Form("", show_motd), Form("OFF", set_motd), Form("CLEAR", set_motd), Form("<text>", set_motd)),
        detail="Callers see it as they log in. Only a sysop can set or clear it.",
        slash_only=True,
    ),
    sysop_verb("GRANT", "Give a caller chips from the bank", Form("<name> <chips>", grant)),
    sysop_verb("PROMOTE", "Make a caller a sysop", Form("<name>", partial(set_role, sysop=True))),
    sysop_verb("DEMOTE", "Make a sysop an ordinary caller", Form("<name>", partial(set_role, sysop=False))),
)
