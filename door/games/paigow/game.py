"""Pai Gow Poker behind the interface that every game shares."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import json

from door.errors import Refusal
from door.games.contract import (
    RECONNECT_S,
    Action,
    Claim,
    Closed,
    Deal,
    Drop,
    Event,
    Leave,
    Outcome,
    Resume,
    Return,
    Settle,
    Tick,
)
from door.games.paigow import events as ev
from door.games.paigow import playing, wagering
from door.games.paigow.actions import Reconfigure, SetHand, Stop, TakeSeat, Unbet, Wager
from door.games.paigow.round import claim_of, read_log, show_down
from door.games.paigow.table import Table
from door.games.paigow.view import PaiGowView, table_view

_decode_table = json.Decoder(Table).decode


class PaiGow:
    kind = "paigow"
    events = ev.ALL
    timed = True

    def decode(self, stored: bytes) -> Table:
        return _decode_table(stored)

    def step(self, state: Table, action: Action, now: float) -> Outcome:
        table = state.copy()
        out = Outcome(table)
        match action:
            case TakeSeat():
                wagering.take_seat(table, out, action)
            case Wager():
                wagering.wager(table, out, action, now)
            case Unbet():
                wagering.unbet(table, out, action, now)
            case Deal():
                playing.deal(table, out, action, now)
            case SetHand():
                playing.set_hand(table, out, action)
            case Tick():
                playing.tick(table, out, now)
            case Settle(online):
                playing.settle(table, out, online)
            case Stop() | Leave() | Drop():
                _leave(table, out, action, now)
            case Resume(player):
                _resume(table, player, now)
            case Return():
                pass
            case Reconfigure():
                _reconfigure(table, out, action)
            case _:
                raise Refusal(f"Table {table.number} plays pai gow, which has no such move.")
        return out

    def view(self, state: Table, player: int) -> PaiGowView:
        return table_view(state, player)

    def due_at(self, state: Table) -> float | None:
        return playing.due_at(state)

    def needs(self, state: Table) -> Literal["tick", "deal"]:
        return "tick" if state.setup else "deal"

    def callers(self, state: Table) -> tuple[int, ...]:
        return tuple([seat.player.id for seat in state.seats])

    def stacks(self, state: Table) -> dict[int, int]:
        return {seat.player.id: seat.wagers.total for seat in state.seats}

    def turn_of(self, state: Table, player: int) -> int | None:
        waiting = any(seat.player.id == player for seat in state.unset)
        return state.setup.hand_id if state.setup and waiting else None

    def is_verifying(self, state: Table) -> bool:
        return state.setup is not None and not state.unset

    def claim(self, state: Table) -> Claim:
        assert state.setup
        return claim_of(state.setup, state.entries, self.stacks(state))

    def replay(self, setup: bytes, stacks: Mapping[int, int], moves: Sequence[bytes]) -> Claim:
        return claim_of(*read_log(setup, moves), stacks)

    def retell(self, setup: bytes, stacks: Mapping[int, int], moves: Sequence[bytes]) -> list[Event]:
        decoded, entries = read_log(setup, moves)
        return [*playing.dealt_events(decoded), ev.RoundShown(show_down(decoded, entries))]


def _leave(table: Table, out: Outcome, action: Stop | Leave | Drop, now: float) -> None:
    seat = table.seat_of(action.player) if isinstance(action, Drop) else table.require_seat(action.player)
    if seat is None:
        return
    if table.setup is None or not seat.wagers.main:
        wagering.stand_up(table, out, seat, "dropped" if isinstance(action, Drop) else "quit")
        if table.setup is None:
            wagering.time_the_deal(table, out, now)
        return
    if isinstance(action, Stop):
        raise Refusal("A dealt round can't be abandoned. Set your hand, and STOP once it is paid.")
    if seat in table.unset:
        playing.set_house_way(table, out, seat, "left")
    if isinstance(action, Leave):
        seat.leaving = True
        out.events.append(ev.StaysToTheEnd(to=(action.player,)))


def _resume(table: Table, player: int | None, now: float) -> None:
    waited_for = player is None or any(seat.player.id == player for seat in table.unset)
    if table.deadline is not None and waited_for:
        seconds = table.setup.rules.action_ticks if table.setup else table.config.betting_ticks
        table.deadline, table.warnings = now + max(RECONNECT_S, seconds), 0


def _reconfigure(table: Table, out: Outcome, action: Reconfigure) -> None:
    if any(seat.wagers.total for seat in table.seats):
        raise Refusal("Wagers are out, and they keep the terms that they were made on.")
    if action.config is None:
        out.events.append(Closed("withdrawn"))
        out.closed = True
    elif action.config != table.config:
        table.config, table.last = action.config, None
        out.events.append(ev.FeltChanged(action.config))
