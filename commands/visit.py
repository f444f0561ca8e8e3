"""A caller's visit, from the greeting to the hang-up."""

from contextlib import suppress
from functools import partial

from commands.board_visit import go_to, keep_time
from commands.caller import Caller
from commands.completion import completions
from commands.dispatch import dispatch
from commands.greeting import welcome_screen
from commands.login import log_in
from commands.verbs.records import history_line
from commands.verbs.seats import offer_top_up
from door.clock import Clock, Timer
from door.errors import Refusal
from door.games.contract import Player, Return
from door.net.terminal import Terminal
from door.screen.fronts import Reader, table_text
from door.screen.words import count
from door.services.node import Node
from door.services.records import PastHand
from door.services.tables import TableClosed
from door.settings.boards import Board, is_listed
from door.settings.model import Limits
from door.store.errors import Unavailable
from door.store.records import Account


class Reception:
    """What the transports hand their callers to."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._terminals: set[Terminal] = set()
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
        for terminal in self._terminals:
            terminal.write_line("The door is closing. Your chips and any hand in play are saved.")
            terminal.close()

    async def serve(self, terminal: Terminal) -> None:
        self._terminals.add(terminal)
        try:
            if not terminal.welcomed and (art := welcome_screen(self._node.state, terminal)):
                terminal.write_line(art)
            ask = "" if terminal.claimed_name or terminal.vouched else " Give your name, or pick a new one."
            terminal.write_line(f"Welcome to {self._node.settings.server.name}.{ask}")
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
        node = self._node
        node.moderation.require_welcome(account, terminal.address)
        player = Player(account.id, account.name)
        login = node.presence.new_login(player, terminal.transport, terminal.address)
        caller = Caller(node, terminal, player, login.token)
        idle = IdleWatch(caller)
        timers: list[Timer] = []
        try:
            await caller.listen(sysop=account.sysop)
            missed = await node.records.missed(player.id)
            await node.presence.log_in(login)
            # A ban made meanwhile has either found this login to end, or is found here.
            await node.moderation.refresh()
            node.moderation.require_welcome(account, terminal.address)
            await caller.ear.greet()
            await _welcome(caller, missed)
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
            caller.stop_listening()
            # When the node stops it signs its callers off itself, and gives them their time back.
            if not self._closing:
                await node.presence.log_out(login, dropped=caller.dropped, ejected=caller.notices.ejected)


async def _welcome(caller: Caller, missed: list[PastHand]) -> None:
    node = caller.node
    await offer_top_up(caller)
    chips = await node.accounts.chips(caller.player.id)
    caller.say(f"Hello, {caller.player.name}. You have {chips:,} chips.")
    for past in missed:
        caller.say(f"While you were away: {history_line(past, caller.player.id)}")
    for lost in await node.lost_seats.unread(caller.player.id):
        caller.lost_seat = True
        reader = Reader(caller.player.id, lost.table_number, lost.practice)
        caller.say(f"While you were away: {table_text(lost.cause, reader)}")
    await caller.notices.greet()
    tables = await node.tables.of_caller(caller.player.id)
    if not tables:
        caller.say("START opens a poker table, VIDEO a machine, and SCAN lists poker and pai gow.")
        caller.say("HELP has the rest. Anything else that you type is chat.")
    for live in tables:
        caller.attach(live.row, live.row.version)
    for live in tables:
        await caller.enter(live.row, live.row.version)
        caller.say(f"You are back in your seat at table {live.row.number}.")
        with suppress(TableClosed):
            await node.floor.act(live.row.id, Return(caller.player.id))
            caller.show_standing(await node.tables.load(live.row.id))
    if len(tables) > 1 and caller.main:
        caller.say(f"Table {caller.main.number} is your main table.")


class IdleWatch:
    """Hangs up on a caller who types nothing for too long. A line only notes the time, so it is cheap."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._clock = caller.node.clock
        self._active_at = self._clock.now()
        self._timer: Timer | None = None
        self._check()

    def touch(self) -> None:
        self._active_at = self._clock.now()

    def _check(self) -> None:
        minutes = self._caller.node.settings.limits.idle_minutes
        due_at = self._active_at + minutes * 60
        if self._clock.now() < due_at:
            self._timer = self._clock.call_at(due_at, self._check)
        else:
            self._caller.hang_up(f"You have been idle for the limit of {count(minutes, 'minute')}. Goodbye.")

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
