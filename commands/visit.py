"""A caller's visit, from the greeting to the hang-up."""

import time
from collections.abc import Callable
from functools import partial

from commands._guests import way_back
from commands._idle import IdleWatch as IdleWatch
from commands.board_visit import go_to, keep_time
from commands.caller import Caller
from commands.completion import completions
from commands.dispatch import clock_runs_for, dispatch
from commands.greeting import welcome_screen
from commands.login import log_in
from door._budget import Budget, Budgets, Meter
from door.clock import Clock, Timer
from door.errors import Refusal
from door.games.contract import Player
from door.net._socket import Socket
from door.net.switchboard import _is_loopback
from door.net.terminal import Terminal
from door.services.node import Node
from door.services.sysop._hours import closed_notice
from door.settings._decor import SiteFile
from door.settings.boards import Board, is_listed
from door.settings.model import Limits
from door.store.errors import Unavailable
from door.store.records import Account
from door.words import count


class Reception:
    """What the transports hand their callers to."""

    def __init__(self, node: Node, meter: Meter = time.thread_time) -> None:
        self._node = node
        self._budgets = Budgets(self, meter)
        self._terminals: set[Terminal] = set()
        self._farewells: set[Callable[[str], None]] = set()  # of the callers on sockets
        self._closing = False

    @property
    def limits(self) -> Limits:
        return self._node.settings.limits

    @property
    def clock(self) -> Clock:
        return self._node.clock

    def admit(self, address: str) -> None:
        self._node.moderation.require_address(address)

    def is_proxy(self, address: str) -> bool:
        return is_listed(address, self._node.settings.proxies)

    def boards_at(self, address: str) -> list[Board]:
        return [board for board in self._node.settings.boards if is_listed(address, board.addresses)]

    async def accepts_key(self, name: str, fingerprint: str) -> bool:
        return await self._node.keyring.opens(name, fingerprint)

    async def knows(self, name: str) -> bool:
        return await self._node.accounts.find(name) is not None

    async def check_password(self, name: str, password: str, address: str) -> bool:
        return await self._node.accounts.verify(name, password, address) is not None

    def close(self) -> None:
        self._closing = True
        saved = "" if self._node.stopped_for_restore else " Your chips and any hand in play are saved."
        farewell = f"The door is closing.{saved}"
        for terminal in self._terminals:
            terminal.write_line(farewell)
            terminal.close()
        for say in self._farewells:
            say(farewell)

    def site_file(self, url: str) -> SiteFile | None:
        return self._node.decor.at(url)

    def protocol_schema(self) -> bytes:
        from door.protocol._messages import schema

        return schema()

    async def serve_socket(self, socket: Socket) -> None:
        from commands._web.visit import SocketVisit  # A door or a plain server never needs it.

        visit = SocketVisit(self._node, socket, self, self._budgets)
        self._farewells.add(visit.restarting)
        try:
            self.bill_address(visit.budget, socket.address)
            socket.charge_to(visit.budget)
            await visit.budget.run(visit.run())
        finally:
            self._farewells.discard(visit.restarting)

    async def serve(self, terminal: Terminal) -> None:
        self.bill_address(terminal.budget, terminal.address)
        await terminal.budget.run(self._visit(terminal))

    def bill_address(self, budget: Budget, address: str) -> None:
        """The address pays until the login, unless it is many callers'."""
        shared = not address or _is_loopback(address) or self.is_proxy(address) or self.boards_at(address)
        self._budgets.bill(budget, None if shared else address)

    async def _visit(self, terminal: Terminal) -> None:
        self._terminals.add(terminal)
        try:
            if not terminal.welcomed and (art := welcome_screen(self._node.state, terminal)):
                terminal.write_line(art)
            closed = await closed_notice(self._node.store)
            ask = (
                ""
                if closed or terminal.claimed_name or terminal.vouched
                else " Give your name, or pick a new one."
            )
            terminal.write_line(f"Welcome to {self._node.settings.server.name}.{ask}")
            if closed and not (terminal.vouched or terminal.verified):  # They are told as they are refused.
                terminal.write_line(f"{closed}\nOnly sysops, and players with a hand to finish, can log in.")
            await self._stay(terminal, await self._log_in(terminal))
        except Refusal as refusal:
            terminal.write_line(str(refusal))
        except Unavailable:
            terminal.write_line("The database isn't answering. Please call again soon.")
        finally:
            self._terminals.discard(terminal)

    async def _log_in(self, terminal: Terminal) -> Account:
        limit_s = self.limits.login_seconds

        def time_up() -> None:
            terminal.write_line(f"The time to log in is {count(limit_s, 'second')}, and it has run out.")
            terminal.close()

        timer = self.clock.call_at(self.clock.now() + limit_s, time_up)
        try:
            return await log_in(self._node, terminal)
        finally:
            timer.cancel()

    async def _stay(self, terminal: Terminal, account: Account) -> None:
        await self._budgets.let_in(terminal.budget, account.id)
        caller = Caller(self._node, terminal, Player(account.id, account.name))
        terminal.budget.on_turn = partial(clock_runs_for, caller)
        idle = IdleWatch(caller)
        timers: list[Timer] = []
        try:
            self._node.moderation.require_welcome(account, terminal.address)  # before a screen is drawn
            await self._node.shutdown.hours.require_open(account)
            await caller.display.start()
            await caller.session.log_in(account, terminal.transport, terminal.address)
            if caller.session.guest:
                terminal.count_as_guest()
                caller.say(way_back(terminal))
            if terminal.ends_at is not None:
                timers = keep_time(caller, terminal.ends_at)
            if terminal.destination:
                await go_to(caller, terminal.destination)
            terminal.completer = partial(completions, caller)
            while True:
                line = await terminal.read_line()
                idle.touch()
                await dispatch(caller, line)
        finally:
            idle.stop()
            for timer in timers:
                timer.cancel()
            caller.display.stop()
            caller.session.stop()
            # When the node stops it signs its callers off itself, and gives them their time back.
            if not self._closing:
                await caller.session.log_out(dropped=caller.dropped)
