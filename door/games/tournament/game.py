"""A tournament, as one more pure machine. It takes in its tables' reports, and gives out orders."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal

from msgspec import json

from door.chips import BANK
from door.errors import Code, Refusal
from door.games._ids import home_of
from door.games.contract import RECONNECT_S, Action, Claim, Event, Resume
from door.games.poker._admission import give_code
from door.games.poker._takings import Day
from door.games.poker.actions import GiveCode
from door.games.tournament import _entering, _finishing, _seating
from door.games.tournament import actions as act
from door.games.tournament import events as ev
from door.games.tournament._state import Ruling, Tournament
from door.games.tournament.view import Standings, standings_of
from door.settings.model import Settings

BEAT_S = 10
OUTAGE_S = BEAT_S + 5
UNSTARTED_S = 86_400  # A public one that has no start time is cancelled after this.

_decode = json.Decoder(Tournament).decode


class Tournaments:
    kind = "tournament"
    events = ev.ALL
    timed = False

    def __init__(self, settings: Callable[[], Settings] = Settings) -> None:
        self._settings = settings

    def decode(self, stored: bytes) -> Tournament:
        return _decode(stored)

    def step(self, state: Tournament, action: Action, now: float) -> Ruling:
        state = state.copy()
        out = Ruling(state)
        if state.phase == "running":
            _keep_time(state, now)
        match action:
            case act.Announce():
                _entering.require_sound(state.terms)
                out.tallies += action.tallies
                out.code = state.night.code if state.night else None
                out.events.append(ev.Announced(state.terms, state.sit_and_go, out.code or ""))
                if state.host:
                    _entering.register(state, out, state.host)
            case act.Register(player):
                _entering.register(state, out, player)
            case act.Unregister(player):
                _entering.unregister(state, out, player)
            case act.HostAction():
                self._as_host(state, out, action, now)
            case act.Due():
                self._come_due(state, out, action, now)
            case act.Report():
                _finishing.take_report(state, out, action)
            case act.Chop():
                _finishing.chop(state, out, action)
            case act.Kill():
                _kill(state, out, action)
            case GiveCode():
                give_code(state.night, action, now)
                return out
            case Resume():
                state.starts_at = state.starts_at and max(state.starts_at, now + RECONNECT_S)
                return out
            case _:
                raise Refusal("A tournament has no such move.")
        if _entering.is_full(state):
            _entering.begin(state, out, action, now, self._settings())
        if state.phase == "running":
            _carry_on(state, out, now)
        return out

    def _as_host(self, state: Tournament, out: Ruling, action: act.HostAction, now: float) -> None:
        if not (action.sysop or (state.host and state.host.id == action.by.id)):
            who = f"the host, {state.host.name}," if state.host else "a sysop"
            raise Refusal(f"Only {who} can do that.", code=Code.FORBIDDEN)
        if isinstance(action, act.Pause):
            _pause(state, out, action, now)
            state.pause_ends_at = now + self._settings().private.idle_days * 86_400
        elif state.phase != "open":
            raise Refusal(f"Tournament {state.number} has begun, so its terms stand.")
        elif isinstance(action, act.SetTerms):
            _entering.set_terms(state, out, action)
        elif not isinstance(action, act.Begin):
            _entering.cancel(state, out, "host", action.by.name)
        elif action.at is not None:
            _entering.set_start(state, out, action.at, now, self._settings().tournaments.zone)
        elif short := _entering.shortfall(state, Day(action.takings, self._settings(), now)):
            raise Refusal(short[1])
        else:
            _entering.begin(state, out, action, now, self._settings())

    def _come_due(self, state: Tournament, out: Ruling, action: act.Due, now: float) -> None:
        if state.paused_at is not None and now >= state.pause_ends_at:
            state.paused_at = None
            out.events.append(ev.Paused(None, on=False))
        if state.phase != "open" or now < self.due_at(state):
            return
        if state.starts_at is None:
            _entering.cancel(state, out, "expired")
        elif short := _entering.shortfall(state, Day(action.takings, self._settings(), now)):
            _entering.cancel(state, out, short[0])
        else:
            _entering.begin(state, out, action, now, self._settings())

    def view(self, state: Tournament, player: int) -> Standings:
        return standings_of(state, player, self._settings().tournaments.zone)

    def due_at(self, state: Tournament) -> float:
        if state.phase == "open":
            kept_s = self._settings().private.idle_days * 86_400 if state.night else UNSTARTED_S
            return state.starts_at or state.opened_at + kept_s
        by_time = not state.terms.level_hands and state.paused_at is None
        return min(state.beat_at + BEAT_S, state.level_ends_at) if by_time else state.beat_at + 6 * BEAT_S

    def needs(self, state: Tournament) -> Literal["director"]:
        return "director"

    def callers(self, state: Tournament) -> tuple[int, ...]:
        return ()

    def stacks(self, state: Tournament) -> dict[int, int]:
        return {BANK.owner: state.pool}

    def turn_of(self, state: Tournament, player: int) -> None:
        return None

    def admits(self, state: Tournament, player: int) -> bool:
        return state.night is not None and state.night.admits(player)

    def is_verifying(self, state: Tournament) -> bool:
        return False

    def claim(self, state: Tournament) -> Claim:
        raise Refusal("A tournament's hands are its tables'.")

    def replay(self, setup: bytes, stacks: Mapping[int, int], moves: Sequence[bytes]) -> Claim:
        raise Refusal("A tournament's hands are its tables'.")

    def retell(self, setup: bytes, stacks: Mapping[int, int], moves: Sequence[bytes]) -> list[Event]:
        raise Refusal("A tournament's hands are its tables'.")

    def faults(self, state: Tournament, stacks: Mapping[int, Mapping[int, int]]) -> Iterator[str]:
        """`stacks` has each open table's seats and their chips, by its id."""
        own = {
            table: seats
            for table, seats in stacks.items()
            if table != state.id and home_of(table) == state.id
        }
        expected = {table: sorted(record.players) for table, record in state.tables.items()}
        if expected != {table: sorted(seats) for table, seats in own.items()}:
            yield "its players aren't each at the one table that it gave them"
        chips = state.entries * state.terms.stack if state.phase == "running" else 0
        if (found := sum(sum(seats.values()) for seats in own.values())) != chips:
            yield f"{found} chips are in play, not {chips}"
        if sum(entrant.net for entrant in state.entrants.values()) + state.pool:
            yield "its pool differs from what was paid in and out"


def _keep_time(state: Tournament, now: float) -> None:
    """The level clock stands during a pause, and during an outage."""
    if state.paused_at is not None or now - state.beat_at > OUTAGE_S:
        state.level_ends_at += now - state.beat_at
        state.paused_at = state.paused_at and now
    state.beat_at = now


def _pause(state: Tournament, out: Ruling, action: act.Pause, now: float) -> None:
    if state.night is None or state.phase != "running":
        raise Refusal("Only a private tournament can be paused, once it has begun.")
    if action.on == (state.paused_at is not None):
        raise Refusal(f"It is {'already' if action.on else 'not'} paused.")
    state.paused_at = now if action.on else None
    out.events.append(ev.Paused(action.by, action.on))


def _kill(state: Tournament, out: Ruling, action: act.Kill) -> None:
    if state.phase == "open":
        _entering.cancel(state, out, "sysop", action.by)
        return
    if action.reports is None:
        state.killed_by = action.by
        return
    for report in action.reports:
        _finishing.take_report(state, out, report)
    _finishing.rank_busts(state, out)
    _finishing.end(state, out, action.by)


def _carry_on(state: Tournament, out: Ruling, now: float) -> None:
    all_stopped = all(table.stopped for table in state.tables.values())
    if state.busts and (all_stopped or not state.hand_for_hand):
        _finishing.rank_busts(state, out)
    if not state.busts and (state.left == 1 or (state.is_ending and all_stopped)):
        _finishing.end(state, out, state.killed_by)
        return
    terms = state.terms
    level = (
        state.hands // terms.level_hands if terms.level_hands else state.level + (now >= state.level_ends_at)
    )
    if level > state.level:
        state.level, state.level_ends_at = level, now + terms.level_s
        out.events.append(ev.LevelBegan(level, state.rules))
        if state.entry_is_open and level >= terms.late_levels:
            _finishing.close_entry(state, out)
    _seating.arrange(state, out)
