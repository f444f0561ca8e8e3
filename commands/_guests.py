"""Guests at a terminal: how they come in, and which verbs are theirs."""

from commands.verb import Verb
from door.errors import Code, Refusal
from door.net.terminal import Terminal
from door.services.node import Node
from door.services.tables import Live
from door.store.records import Account

_TOPICS = ("Playing", "Dealer", "Host", "Tourneys")
_NAMES = (
    *(
        "JOIN",
        "WATCH",
        "QUIT",
        "SCAN",
        "LOGOFF",
        "REBUY",
        "SITOUT",
        "SITIN",
        "GAMES",
        "RULES",
        "LEDGER",
        "DRAW",
    ),
    *("STATS", "HISTORY", "REPLAY", "SAY", "TABLE", "HELP", "SET", "PASSWORD", "TOURNAMENTS", "ABOUT"),
)


def is_for_guests(verb: Verb) -> bool:
    """A new verb is not, until it is listed here."""
    return verb.topic in _TOPICS or verb.name in _NAMES


def way_back(terminal: Terminal) -> str:
    """For a new guest: a full screen wipes what was said before it, so this is said after."""
    if not terminal.personal_code:
        return ""
    return (
        f"Your personal code: {terminal.personal_code}\n"
        "Keep it to yourself. Give it as your name to come back to your seat."
    )


async def guest_by_code(node: Node, terminal: Terminal, code: str) -> Account:
    """An invite code asks for a nickname, and a personal one asks nothing."""
    invitations = node.cardroom.invitations
    found = await invitations.look_up(code, terminal.address)
    if not isinstance(found, Live):
        return found
    await node.shutdown.hours.require_open()
    invitations.require_open(found)
    what = "table" if found.row.number > 0 else "tournament"
    terminal.write_line(f"You are invited to {found.state.night.host.name}'s {what}. You need no account.")
    while True:
        name = (await terminal.read_line("Nickname: ")).strip()
        try:
            account, terminal.personal_code = await invitations.add_guest(found, name, terminal.address)
        except Refusal as refusal:
            if refusal.code is not Code.INVALID:
                raise
            terminal.write_line(str(refusal))
        else:
            return account
