"""A table as it stands, a step from there, and the change that stores it."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any, NamedTuple, cast

from msgspec import json, structs

from door.chips import Tally
from door.games.contract import Claim, Closed, Event, Fault, Game, Outcome, PrivateGame
from door.messages.house import Verifying
from door.store._habits import HabitRow
from door.store.records import Change, HandEnding, HandOpening, LogEntry, TableRow


class Live(NamedTuple):
    """An open table at one version."""

    row: TableRow
    game: Game[Any]
    state: Any

    def view(self, player: int) -> Any:
        return self.game.view(self.state, player)

    def is_known_to(self, player: int) -> bool:
        """Sysops apart, a private table exists only for those who have given its code."""
        return self.row.code is None or cast(PrivateGame, self.game).admits(self.state, player)


class Step(NamedTuple):
    """What to commit next."""

    outcome: Outcome
    review: bytes | None = None
    ending: HandEnding | None = None
    fault: str = ""  # why the table is being voided
    audit_line: tuple[str, str] | None = None  # who did it, and what, if it is a sysop's doing
    habits: Sequence[HabitRow] = ()  # with what the AIs learned from the hand that it pays
    paid_from: Any = None  # the finished hand's state, if that is never stored


class FinishedHand(NamedTuple):
    """Published in the commit that pays a hand."""

    table: TableRow
    hand_id: int
    at: float
    net: dict[int, int]
    events: Sequence[Event]  # of its showdown and its winners


# What it yields is stored with the hand, once: tallies, and events for streams of its own.
Subscriber = Callable[[FinishedHand], Iterable[Tally | tuple[str, Event]]]


Decide = Callable[[Live], Awaitable[Step | None]]


def void(
    reason: str, claim: Claim | None = None, review: bytes | None = None, fault: Fault = "state"
) -> Step:
    """Pay nothing and close. The store returns the stacks by the ledger, so the state isn't trusted."""
    ending = HandEnding(claim.hand_id, "void", claim.checksum, review, reason) if claim else None
    closed = Closed("void", claim.hand_id if claim else None, fault=fault)
    return Step(Outcome(None, [closed], closed=True), ending=ending, fault=reason)


def joined(last: Step, paid: Step) -> Step:
    """A hand's last move and its payment, as one step."""
    first, second = last.outcome, paid.outcome
    outcome = structs.replace(
        second,
        events=first.events + second.events,
        tallies=first.tallies + second.tallies,
        log=first.log + second.log,
        posts=first.posts + second.posts,
    )
    return paid._replace(outcome=outcome, paid_from=first.state)


def change_for(live: Live, step: Step, action_id: str, now: float, audit_s: float) -> Change:
    """`audit_s` is how long a finished hand waits for its audits."""
    before, game, out = live.row, live.game, step.outcome
    review, due_at, members = None, None, None
    if not out.closed:
        if not game.is_verifying(out.state):
            due_at = game.due_at(out.state)
            due_at = due_at and max(due_at, now)
        elif before.review is not None and step.ending is None:
            review, due_at = step.review or before.review, before.due_at
        else:
            review, due_at = b"{}", now + audit_s
            out.events.append(Verifying(before.id))
        callers = game.callers(out.state)
        if step.fault or callers != game.callers(live.state):
            members = callers
    state = before.state if out.state is None or out.state is live.state else json.encode(out.state)
    opening = out.opening
    return Change(
        action_id=action_id,
        at=now,
        table=structs.replace(
            before,
            version=before.version + 1,
            state=state,
            review=review,
            due_at=due_at,
            closed=out.closed,
            code=out.code or before.code,
        ),
        events=json.encode(out.events),
        members=members,
        transfers=tuple(out.transfers),
        opening=HandOpening(opening.hand_id, opening.setup, opening.players) if opening else None,
        log=tuple([LogEntry(entry.hand_id, entry.seq, now, entry.move) for entry in out.log]),
        ending=step.ending,
        tallies=tuple(out.tallies),
        audit_line=step.audit_line,
        posts=tuple([(stream, json.encode([event])) for stream, event in out.posts]),
        recoded=out.code is not None,
        voiding=bool(step.fault),
        habits=tuple(step.habits),
    )


def published(change: Change, hand: FinishedHand, subscribers: Iterable[Subscriber]) -> Change:
    tallies, posts = list(change.tallies), list(change.posts)
    for subscriber in subscribers:
        for item in subscriber(hand):
            if isinstance(item, Tally):
                tallies.append(item)
            else:
                posts.append((item[0], json.encode([item[1]])))
    return structs.replace(change, tallies=tuple(tallies), posts=tuple(posts))
