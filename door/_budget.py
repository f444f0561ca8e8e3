"""Each caller's budget of the server's time.

A visit is one task. Each of its steps is timed and charged, so no command has to remember to pay. Work
that can be long calls `pause` between its parts, and that is the only place where it is slowed or
stopped: a move that is being committed never is.
"""

import asyncio
import math
import time
import types
from collections.abc import Callable, Coroutine, Generator, Hashable
from typing import Any, Protocol, TypeVar, TypeVarTuple
from weakref import WeakSet

from door.clock import Clock
from door.errors import Code, Hangup, Refusal
from door.settings.model import Limits
from door.throttle import Throttle
from door.words import count

Answer = TypeVar("Answer")
Args = TypeVarTuple("Args")
Meter = Callable[[], float]  # seconds of CPU so far

LONGEST_WAIT_S = 1.0  # for a key, a line or a picture, so that a slowed caller can still make their move
SLICE_S = 0.0005
CALL_S = 0.05  # for what no meter sees: checking a password, and clearing up afterwards
_PETTY_S = 0.002  # Less than this is charged later, as the sum costs a good part of a short step.
# These are for the event loop's sake, so they run on its time.
REST_S = 0.004
_HANGUP_CHECK_S = 0.1
_FEW_PAYERS = 1000


class _Rules(Protocol):
    @property
    def limits(self) -> Limits: ...

    @property
    def clock(self) -> Clock: ...


def _full_allowance(rules: _Rules) -> Throttle:
    return Throttle(rules.clock, rules.limits.work_burst_ms, rules.limits.work_ms_per_second)


class _Step:
    """Whose visit is running.

    Not a context variable, which the tasks and timers that a move starts would inherit. Nor an attribute of
    a class, as setting one undoes the interpreter's caches for all its instances.
    """

    __slots__ = ("budget",)

    def __init__(self) -> None:
        self.budget: Budget | None = None


_step = _Step()


def running_budget() -> "Budget | None":
    """None in the node's own work."""
    return _step.budget


class Budget:
    """One connection's. It counts nothing until `Budgets` gives it a meter."""

    def __init__(self, rules: _Rules, gone: Callable[[], bool], tell: Callable[[str], None]) -> None:
        self.meter: Meter = float
        self.on_turn: Callable[[], bool] = bool  # with a clock running
        self.allowance = _full_allowance(rules)
        self._rules = rules
        self._gone = gone
        self._tell = tell
        self._told = False
        self._within = False  # its allowance, at the last charge
        self._unpaid_s = 0.0
        self._step_began = 0.0
        self.stepped = False  # whether the visit has run since its picture was last drawn

    def charge(self, seconds: float) -> float:
        """Returns how long it will be until they are within their budget again."""
        self._unpaid_s += seconds
        if self._within and self._unpaid_s < _PETTY_S:
            return 0.0
        limits, allowance = self._rules.limits, self.allowance
        allowance.burst, allowance.per_second = limits.work_burst_ms, limits.work_ms_per_second
        delay_s = round(allowance.delay_s(self._unpaid_s * 1000), 3)  # Timers are no finer.
        self._within, self._unpaid_s = not delay_s, 0.0
        return delay_s

    def draw_on(self, allowance: Throttle) -> None:
        self.allowance, self._within = allowance, False

    def delay_s(self) -> float:
        """How long to hold their work back. They are told the first time."""
        delay_s = self.charge(0)
        if delay_s and not self._told:
            self._told, limits = True, self._rules.limits
            self._tell(
                f"Slowing your input: the limit is a burst of {limits.work_burst_ms:,} ms of the server's "
                f"work, then {limits.work_ms_per_second:,} ms a second. Nothing is dropped."
            )
        return delay_s

    @property
    def slice_is_over(self) -> bool:
        return self.meter() - self._step_began > SLICE_S

    async def pause(self, *, in_full: bool = False) -> None:
        """Let others in if it is time to, and wait if the budget is spent. Raises Hangup.

        Dear work waits `in_full`, and raises Refusal rather than cost the caller their turn.
        """
        self.require_caller()
        if self.slice_is_over:
            await asyncio.sleep(REST_S)
            self.require_caller()
        while delay_s := self.delay_s():
            if in_full and delay_s > LONGEST_WAIT_S and self.on_turn():
                wait = f"That must wait {count(math.ceil(delay_s), 'second')} for your share of the server"
                raise Refusal(f"{wait}, and it is your turn. Move, and ask again.", code=Code.RATE_LIMITED)
            await self._sleep(min(delay_s, LONGEST_WAIT_S))
            if not in_full or delay_s <= LONGEST_WAIT_S:
                break

    async def _sleep(self, seconds: float) -> None:
        clock, due = self._rules.clock, asyncio.get_running_loop().create_future()
        timer = clock.call_at(clock.now() + seconds, lambda: due.set_result(None))
        try:
            await self.wait_for(due)
        finally:
            timer.cancel()

    async def wait_for(self, future: asyncio.Future[Answer]) -> Answer:
        """Raises Hangup if the caller goes first."""
        while not future.done():
            await asyncio.wait([future], timeout=_HANGUP_CHECK_S)
            self.require_caller()
        return future.result()

    def require_caller(self) -> None:
        if self._gone():
            raise Hangup

    async def run(self, visit: Coroutine[Any, Any, Answer]) -> Answer:
        """Await it, and pay for the time between each of its waits and the next."""
        return await self._step_through(visit)

    @types.coroutine
    def _step_through(self, visit: Coroutine[Any, Any, Answer]) -> Generator[Any, Any, Answer]:
        error: BaseException | None = None
        while True:
            _step.budget, self._step_began = self, self.meter()
            self.stepped = True
            try:
                awaited = visit.throw(error) if error else visit.send(None)
            except StopIteration as end:
                answer: Answer = end.value
                return answer
            finally:
                _step.budget = error = None
                self.charge(self.meter() - self._step_began)
            try:
                yield awaited
            except BaseException as thrown:
                error = thrown


async def pause(*, in_full: bool = False) -> None:
    """For the caller whose visit is running. The node's own work goes straight on."""
    if budget := _step.budget:
        await budget.pause(in_full=in_full)


async def for_the_house(work: Coroutine[Any, Any, Answer]) -> Answer:
    """Work that no caller pays for, is kept waiting for, or stops by hanging up."""
    return await (asyncio.create_task(work) if _step.budget else work)


def uncharged(work: Callable[[*Args], None], *args: *Args) -> None:
    """Do work that is others', though it is in a caller's step."""
    if (budget := _step.budget) is None:
        work(*args)
        return
    _step.budget, began = None, budget.meter()
    try:
        work(*args)
    finally:
        _step.budget = budget
        budget._step_began += budget.meter() - began


class Budgets:
    """A node's. What was spent outlasts the connection, so calling again refills nothing."""

    def __init__(self, rules: _Rules, meter: Meter = time.thread_time) -> None:
        self._rules = rules
        self._meter = meter
        self._allowances: dict[Hashable, Throttle] = {}
        self._connected: WeakSet[Budget] = WeakSet()
        self._tidy_at = _FEW_PAYERS

    def bill(self, budget: Budget, payer: Hashable | None) -> None:
        """From now on, to an account's id or an address; or with None, to that connection alone."""
        budget.meter = self._meter
        if payer is None:
            return
        if len(self._allowances) >= self._tidy_at:
            self._forget_the_refilled()
        budget.draw_on(self._allowances.setdefault(payer, _full_allowance(self._rules)))
        self._connected.add(budget)

    async def let_in(self, budget: Budget, account: int) -> None:
        """Bill the account from now on. A login waits as a line does, or redialling would be free."""
        self.bill(budget, account)
        if delay_s := budget.charge(CALL_S):
            await budget._sleep(min(delay_s, LONGEST_WAIT_S))

    def _forget_the_refilled(self) -> None:
        in_use = {budget.allowance for budget in self._connected}
        self._allowances = {
            payer: each for payer, each in self._allowances.items() if each in in_use or each.spent()
        }
        self._tidy_at = max(_FEW_PAYERS, 2 * len(self._allowances))
