"""A socket's visit, from the hello to the hang-up."""

from collections.abc import Sequence
from contextlib import suppress

from commands._idle import IdleWatch
from commands._web import asks, commands
from commands._web.caller import SocketCaller
from commands._web.invite import follow_invite
from commands._web.line import Line
from commands._web.login import Proof, prove
from commands._web.terminal import SocketTerminal
from commands.dispatch import _as_refusal, clock_runs_for
from door._budget import Budgets
from door.errors import Code, Refusal
from door.games.contract import Event, Player
from door.messages.house import RoleChanged
from door.net._socket import Socket
from door.net.terminal import Hangup, Rules
from door.protocol import _requests as rq
from door.protocol._answers import AnyAnswer, Lobby
from door.protocol._messages import PROTOCOL, Hello, Reply, Text, Welcome
from door.protocol._tables import Message
from door.services.lobby import Onlooker
from door.services.node import Node
from door.services.runtime import SYSOPS
from door.services.tables import GuestStrayed
from door.store._commands import OneCommand
from door.words import count

REFRESH_S = 10


class SocketVisit:
    def __init__(self, node: Node, socket: Socket, rules: Rules, budgets: Budgets) -> None:
        self._node, self._socket = node, socket
        self._line = Line(socket)
        self._terminal = SocketTerminal(self._line, rules)
        self._budgets, self.budget = budgets, self._terminal.budget
        self._token = ""
        self._onlooker: Onlooker | None = None
        self._restarting = False

    def restarting(self, farewell: str) -> None:
        self._restarting = True
        self._line.hang_up("restarting", farewell)

    async def run(self) -> None:
        node = self._node
        self._line.send(Hello(PROTOCOL, node.settings.server.name, node.clock.now()))
        with suppress(Hangup):
            await self._stay(*await self._log_in())

    async def _next(self) -> rq.AnyRequest:
        while isinstance(request := await self._line.receive(), rq.Ping):
            self._line.send(Reply(request.id, True, now=self._node.clock.now()))
        await self.budget.pause()
        return request

    async def _log_in(self) -> tuple[rq.Id, Proof]:
        node, line, limits = self._node, self._line, self._node.settings.limits
        late = f"The time to log in is {count(limits.login_seconds, 'second')}, and it has run out."
        timer = node.clock.call_at(
            node.clock.now() + limits.login_seconds, lambda: line.hang_up("idle", late)
        )
        wrong = 0
        try:
            while wrong < limits.password_tries:
                request = await self._next()
                try:
                    if not isinstance(request, rq.Signup | rq.Login | rq.Guest):
                        raise Refusal("Log in first.", code=Code.NOT_LOGGED_IN)
                    proof = await prove(node, request, self._socket.address)
                    node.moderation.require_welcome(proof.account, self._socket.address)
                    await node.shutdown.hours.require_open(proof.account)
                    self._token = proof.token or await node.tokens.issue(proof.account.id)
                    return request.id, proof
                except Exception as error:
                    line.refuse(request.id, refusal := _as_refusal(error, "a login"))
                    wrong += refusal.code is Code.BAD_LOGIN
        finally:
            timer.cancel()
        line.hang_up("closed", f"That is the limit of {limits.password_tries} wrong passwords. Goodbye.")
        raise Hangup

    async def _stay(self, login: rq.Id, proof: Proof) -> None:
        account = proof.account
        await self._budgets.let_in(self.budget, account.id)
        caller = SocketCaller(self._node, self._line, self._terminal, Player(account.id, account.name))
        self.budget.on_turn = lambda: clock_runs_for(caller)
        idle = IdleWatch(caller)

        def hear_of_role(events: Sequence[Event]) -> None:
            if any(isinstance(event, RoleChanged) and event.player == account.id for event in events):
                self._node.tasks.spawn(self._welcome_again(caller))

        try:
            await self._node.feed.follow_from_now([SYSOPS], hear_of_role)
            await self._enter(caller, login, proof)
            while caller.farewell is None:
                caller.busy = False
                caller.update_soon()  # for what came as the reply was made
                request = await self._next()
                caller.busy = True
                if not isinstance(request, rq.Ask):  # A page asks by itself.
                    idle.touch()
                    caller.session.note_activity()
                await self._reply(caller, request)
            if caller.farewell[0] == "logoff":
                await self._node.tokens.revoke(self._token)  # A bot's isn't among these.
                self._line.hang_up(*caller.farewell)
        finally:
            idle.stop()
            self._node.feed.unfollow(SYSOPS, hear_of_role)
            self._leave_lobby()
            caller.session.stop()
            # When the node stops it signs its callers off itself, and gives them their time back.
            if not self._restarting:
                await self._log_out(caller)

    async def _log_out(self, caller: SocketCaller) -> None:
        """A tournament folds an absent player at once, so a page that is refreshed gets time to come back.

        If it does, its new login has replaced this one, whose end then changes nothing.
        """
        node, session = self._node, caller.session
        if caller.dropped and caller.tournament_seats:
            node.clock.call_at(
                node.clock.now() + REFRESH_S, lambda: node.tasks.spawn(session.log_out(dropped=True))
            )
        else:
            await session.log_out(dropped=caller.dropped)

    async def _enter(self, caller: SocketCaller, login: rq.Id, proof: Proof) -> None:
        """What the session tells them as they log in waits for the welcome and the views."""
        line = self._line
        self._terminal.personal_code = proof.own_code
        line.held = held = list[Message]()
        try:
            await caller.display.start()
            await caller.session.log_in(proof.account, "web", self._socket.address)
            # A revoking meanwhile has either found this login to end, or is found here.
            if caller.player.is_bot and not await self._node.bots.redeem(proof.token):
                raise Refusal("That token has been revoked.", code=Code.BAD_LOGIN)
            welcome = await self._welcome(caller)
        except Hangup:
            raise
        except Exception as error:
            caller.session.chat.mailbox.take_back()  # It was held, and is never sent.
            line.refuse(login, refusal := _as_refusal(error, "a login"))
            line.hang_up("restarting" if refusal.code is Code.UNAVAILABLE else "closed", str(refusal))
            raise Hangup from None
        if caller.session.guest:
            self._socket.count_as_guest()
        line.held = None
        line.send(Reply(login, True))
        line.send(welcome)
        await caller.update()
        if proof.own_code:
            line.send(Text(f"Your personal code: {proof.own_code}. It brings you back from another device."))
        for message in held:
            line.send(message)

    async def _welcome(self, caller: SocketCaller) -> Welcome:
        accounts, me = self._node.accounts, caller.player.id
        account = await self._node.store.accounts.get(me)
        assert account
        return Welcome(
            name=account.name,
            chips=await accounts.chips(me),
            token="" if caller.player.is_bot else self._token,
            guest=caller.session.guest,
            sysop=account.sysop,
            bot=caller.player.is_bot,
            tables=list(caller.session.tables.by_number),
            personal_code=self._terminal.personal_code,
        )

    async def _welcome_again(self, caller: SocketCaller) -> None:
        self._line.send(await self._welcome(caller))

    async def _reply(self, caller: SocketCaller, request: rq.AnyRequest) -> None:
        try:
            with OneCommand():
                try:
                    answer = await self._carry_out(caller, request)
                finally:
                    await caller.update()
        except Hangup:
            raise
        except Exception as error:
            self._line.refuse(request.id, _as_refusal(error, "a request"))
        else:
            self._line.send(Reply(request.id, True, answer=answer))

    async def _carry_out(self, caller: SocketCaller, request: rq.AnyRequest) -> AnyAnswer | None:
        match request:
            case rq.Command():
                self._terminal.asked_secret = False
                await commands.command(caller, request)
                if self._terminal.asked_secret:  # A new password has ended their tokens.
                    self._token = await self._node.tokens.issue(caller.player.id)
                    await self._welcome_again(caller)
            case rq.Guest():
                if tournament := await follow_invite(caller, request):
                    return await asks.answer(caller, rq.Ask("standings", tournament, id=request.id), "")
            case rq.Say():
                await commands.say(caller, request)
            case rq.Ask("lobby"):
                return self._enter_lobby(caller)
            case rq.Ask("lobby_off"):
                self._leave_lobby()
            case rq.Ask():
                return await asks.answer(caller, request, self._socket.base_url)
            case rq.Answer():
                raise Refusal("Nothing has been asked.")
            case _:
                raise Refusal(f"You are logged in already, as {caller.player.name}.")
        return None

    def _enter_lobby(self, caller: SocketCaller) -> Lobby:
        """The first caller's may be empty. The full one follows."""
        if caller.session.guest:
            raise GuestStrayed
        self._onlooker = self._onlooker or self._node.lobby.watch(
            caller.session.tables.all_open, lambda: self._line.send(self._lobby())
        )
        return self._lobby()

    def _lobby(self) -> Lobby:
        board = self._onlooker and self._onlooker.board
        return asks.lobby_message(board, self._node.clock.now()) if board else Lobby([], [], 0, [], [])

    def _leave_lobby(self) -> None:
        if self._onlooker:
            self._node.lobby.leave(self._onlooker)
            self._onlooker = None
