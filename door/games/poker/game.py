"""Poker behind the interface that every game shares."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec import json

from door.errors import Refusal
from door.games.contract import (
    Action,
    Claim,
    Closed,
    Deal,
    Drop,
    Event,
    Leave,
    Outcome,
    Player,
    Resume,
    Return,
    Settle,
    Tick,
)
from door.games.poker import (
    _absence,
    _admission,
    _extras,
    _night_end,
    _night_events,
    _rotation,
    _showdown_events,
    _tournament_table,
    banter,
    dealer,
    record,
    rounds,
    seating,
    timing,
)
from door.games.poker import events as ev
from door.games.poker._best_hands import best_hands
from door.games.poker.actions import (
    DealerAction,
    GiveCode,
    Join,
    Pick,
    Play,
    PlayNext,
    PlaySized,
    Rabbit,
    Rebuy,
    SetStyle,
    Show,
    SitIn,
    SitOut,
    Straddle,
    Withdraw,
)
from door.games.poker.pots import result_events
from door.games.poker.table import Table
from door.games.poker.view import TableView, table_view
from door.settings.model import Settings

_decode_table = json.Decoder(Table).decode


class Poker:
    kind = "poker"
    events = (*ev.ALL, *_night_events.ALL, *_showdown_events.ALL)
    timed = True
    seats_bots = True  # where the dealer allows

    def __init__(
        self,
        ai_pace_s: Callable[[], float] = float,
        ai_talks: Callable[[], bool] = bool,
        settings: Callable[[], Settings] = Settings,
    ) -> None:
        self._ai_pace_s = ai_pace_s
        self._ai_talks = ai_talks
        self._settings = settings

    def decode(self, stored: bytes) -> Table:
        return _decode_table(stored)

    def step(self, state: Table, action: Action, now: float) -> Outcome:
        table = state.copy()
        out = Outcome(table)
        if table.duty and _tournament_table.step(table, table.duty, out, action, now, self._settings()):
            return out
        _absence.note_presence(table, action)
        match action:
            case Play() | PlaySized():
                rounds.play(table, out, action, now)
            case PlayNext():
                rounds.play_next(table, out, action, now)
            case Tick() if table.night and not table.chairs:
                _night_end.expire(table, out, table.night, now)
            case Tick():
                _tick(table, out, now)
            case Deal():
                rounds.deal(table, out, action, now, self._settings())
            case Settle(online, takings):
                rounds.settle(table, out, online, now, takings, self._settings())
                if table.last_hand and self._ai_talks():
                    out.events += banter.remarks(table.last_hand)
            case Join() | Rebuy() if table.night:
                _admission.buy(table, out, table.night, action, now)
            case GiveCode():
                _admission.give_code(table.night, action, now)
            case Withdraw(player) if table.night:
                _admission.withdraw(table.night, player)
            case Pick():
                _rotation.pick(table, out, action, now)
            case SetStyle(player, style):
                table.require_chair(player).style = style
            case Straddle(player):
                _extras.straddle(table, out, player)
            case Show():
                _extras.show(table, out, action)
            case Rabbit(player):
                _extras.rabbit(table, out, player)
            case Join():
                seating.join(table, out, action, now)
            case Rebuy():
                seating.rebuy(table, out, action, now)
            case Leave(player):
                rounds.leave(table, out, table.require_chair(player), "quit", now)
            case SitOut(player):
                seating.sit_out(table, out, player)
            case SitIn(player, later):
                seating.sit_in(table, out, player, now, later=later)
            case DealerAction():
                dealer.act(table, out, action, now)
            case Drop(player):
                seating.drop(table, out, player, now)
            case Return(player):
                seating.come_back(table, out, player, now)
            case Resume(player):
                timing.start_delay(table, out, now)
                timing.resume(table, player, now)
            case _:
                raise Refusal(f"Table {table.number} plays poker, which has no such move.")
        if table.hand or table.callers or table.duty or out.closed:
            return out
        if table.night:
            _night_end.rest(table, out, table.night, now, was_in_use=bool(state.chairs))
        else:
            out.events.append(Closed("empty"))
            out.closed = True
        return out

    def view(self, state: Table, player: int) -> TableView:
        return table_view(state, player)

    def due_at(self, state: Table) -> float | None:
        settings = self._settings()
        if state.night and not state.chairs:
            return state.night.active_at + settings.private.idle_days * 86_400
        return timing.due_at(state, self._ai_pace_s(), rounds.seat_kept_s(state, settings))

    def needs(self, state: Table) -> Literal["tick", "deal", "director"] | Player:
        if state.duty and state.hand is None:
            return "director"
        if state.held_at is not None or not state.chairs:
            return "tick"
        if state.hand is None:
            return "deal"
        actor = state.hand.actor
        return actor.player if actor and actor.player.is_ai else "tick"

    def callers(self, state: Table) -> tuple[int, ...]:
        return tuple([chair.player.id for chair in state.chairs if chair.player.id >= 0 and not chair.gone])

    def stacks(self, state: Table) -> dict[int, int]:
        return {chair.player.id: chair.chips for chair in state.chairs}

    def turn_of(self, state: Table, player: int) -> int | None:
        hand = state.hand
        return hand.turn if hand and hand.actor and hand.actor.player.id == player else None

    def admits(self, state: Table, player: int) -> bool:
        if state.duty:
            return player in (state.duty.briefing.invited or ())
        return state.night is not None and state.night.admits(player)

    def is_verifying(self, state: Table) -> bool:
        return state.hand is not None and state.hand.phase == "over"

    def claim(self, state: Table) -> Claim:
        hand = state.hand
        assert hand
        opening = {chair.player.id: chair.chips - chair.moved for chair in state.chairs}
        return record.claim_of(hand, [opening[seat.player.id] for seat in hand.seats])

    def replay(self, setup: bytes, stacks: Mapping[int, int], moves: Sequence[bytes]) -> Claim:
        hand, _ = record.replay(record.decode_setup(setup), stacks, moves)
        if hand.phase != "over":
            raise Refusal("The log ends before the hand does.")
        return record.claim_of(hand, [stacks[seat.player.id] for seat in hand.seats])

    def retell(self, setup: bytes, stacks: Mapping[int, int], moves: Sequence[bytes]) -> list[Event]:
        hand, events = record.replay(record.decode_setup(setup), stacks, moves)
        told = [event for event in events if not isinstance(event, ev.YourTurn | ev.TurnBegan)]
        return [*told, *result_events(hand), *best_hands(hand)]


def _tick(table: Table, out: Outcome, now: float) -> None:
    deadline, table.wants_chances = timing.deadline(table), False
    if table.held_at is not None:
        if now >= table.held_at + timing.HOLD_BUDGET_S - table.held_s:
            timing.release(table, out, now, expired=True)
    elif table.hand and deadline is not None:
        if now >= deadline:
            chair = table.hand.actor and table.require_chair(table.hand.actor.player.id)
            if not (chair and timing.open_bank(table, out, chair)):
                rounds.time_out(table, out, now)
        elif table.hand.actor:
            timing.warn(table, out, now)
