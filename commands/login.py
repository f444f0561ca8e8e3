"""The questions that turn a connection into an account."""

import logging

from commands._guests import guest_by_code
from door.boards.caller import BoardCaller
from door.errors import Refusal
from door.net.terminal import Hangup, Terminal
from door.services.accounts import BoardAccounts, check_new_password, require_local
from door.services.node import Node
from door.services.poker import is_like_a_code, read_code
from door.services.sysop._hours import DoorClosed, closed_notice
from door.store.records import Account

log = logging.getLogger(__name__)


async def log_in(node: Node, terminal: Terminal) -> Account:
    """Raises Hangup once the caller has had their tries."""
    if terminal.vouched:
        return await _board_account(node, terminal.vouched, terminal.address)
    name = terminal.claimed_name
    offered, terminal.offered_password = terminal.offered_password, ""
    if name and terminal.verified:
        return await node.accounts.require(name)
    while True:
        name = name or (await terminal.read_line("Name: ")).strip()
        try:
            if (name[:1].isdigit() or "/t/" in name) and (code := read_code(name)):
                return await guest_by_code(node, terminal, code)
            if name and (known := await node.accounts.find(name)):
                require_local(known.name)
                proved = await node.accounts.verify(name, offered, terminal.address) if offered else None
                return proved or await _ask_password(node, terminal, name)
            if name and (account := await _sign_up(node, terminal, name)):
                return account
        except DoorClosed:
            raise
        except Refusal as refusal:
            terminal.write_line(str(refusal))
        name, offered = None, ""


async def _board_account(node: Node, caller: BoardCaller, address: str) -> Account:
    accounts = BoardAccounts(node.store, node.trail, node.clock, lambda: node.settings)
    node.moderation.require_address(address)
    closed = await closed_notice(node.store)
    account = await accounts.account_of(caller, if_new=DoorClosed(closed) if closed else None)
    node.moderation.require_welcome(account, address)  # First, or a security level would lift a ban.
    return await accounts.follow_level(account, caller)


async def _ask_password(node: Node, terminal: Terminal, name: str) -> Account:
    tries = node.settings.limits.password_tries
    for _ in range(tries):
        password = await terminal.read_line("Password: ", secret=True)
        if account := await node.accounts.verify(name, password, terminal.address):
            return account
        terminal.write_line(f"Wrong password for {name}.")
    terminal.write_line(f"That is the limit of {tries} wrong passwords. Goodbye.")
    raise Hangup


async def _sign_up(node: Node, terminal: Terminal, name: str) -> Account | None:
    await node.shutdown.hours.require_open()
    await node.accounts.check_sign_up(name, terminal.address)
    terminal.write_line(f"Nobody here is called {name} yet.")
    if is_like_a_code(name):
        terminal.write_line("If that was meant as a code, answer N and check it: a code starts with a digit.")
    while (answer := (await terminal.read_line("Create account? [Y/n] ")).strip().lower()) not in (
        "",
        "y",
        "yes",
    ):
        if answer in ("n", "no"):
            return None
        terminal.write_line("Please answer Y or N.")
    password = await ask_new_password(terminal)
    node.moderation.require_address(terminal.address)  # It may have been banned since the call began.
    account = await node.accounts.create(name, password, terminal.address)
    log.info("%s signed up from %s", account.name, terminal.address)
    terminal.write_line(f"Your account is open, with {node.settings.chips.starting:,} chips of play money.")
    return account


async def ask_new_password(terminal: Terminal) -> str:
    while True:
        password = await terminal.read_line("New password: ", secret=True)
        try:
            check_new_password(password)
        except Refusal as refusal:
            terminal.write_line(str(refusal))
            continue
        if password == await terminal.read_line("Repeat password: ", secret=True):
            return password
        terminal.write_line("Those two didn't match. Try again.")
