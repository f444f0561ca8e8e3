"""Video poker behind the interface that every game shares."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Literal

from msgspec import json

from door.errors import Code, Refusal
from door.games.contract import (
    Action,
    Claim,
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
from door.games.video import events as ev
from door.games.video import machine as play
from door.games.video.actions import DealHand, Draw, MachineAction, NewTerms, ResetCredits, SetBet, SwitchOn
from door.games.video.hand import claim_of, pay_of, read_log, round_of
from door.games.video.machine import Machine
from door.games.video.view import MachineView, machine_view

HAND_KEPT_S = 86_400
IDLE_S = 3600
DROPPED_S = 300

_decode_machine = json.Decoder(Machine).decode


class VideoPoker:
    kind = "video"
    events = ev.ALL
    timed = False

    def decode(self, stored: bytes) -> Machine:
        return _decode_machine(stored)

    def step(self, state: Machine, action: Action, now: float) -> Outcome:
        machine = copy(state)
        out = Outcome(machine)
        player, terms = machine.player, machine.terms
        if isinstance(action, MachineAction | Leave) and action.player != player.id:
            raise Refusal(
                f"Table {machine.number} is {player.name}'s machine. VIDEO gives you one of your own.",
                code=Code.FORBIDDEN,
            )
        match action:
            case NewTerms():
                play.require_no_hand(machine)
                play.adopt(machine, out, action.terms)
            case SwitchOn(credits):
                play.add_funds(machine, out, 0 if credits is None else credits - machine.funds)
                machine.played_at = now
                pool = machine.pool if terms.jackpot_share else None
                out.events.append(
                    ev.MachineOn(terms.table, terms.unit_chips, machine.units, machine.funds, pool)
                )
            case SetBet(units=units):
                play.require_no_hand(machine)
                machine.units = play.check_units(units)
                out.events.append(ev.UnitsSet(player, units, units * terms.unit_chips))
            case DealHand():
                play.deal(machine, out, action, now)
            case Draw():
                play.draw(machine, out, action)
            case Settle():
                play.settle(machine, out, now)
            case ResetCredits(credits=credits):
                play.require_no_hand(machine)
                play.add_funds(machine, out, credits - machine.funds)
                out.events.append(ev.CreditsReset(credits))
            case Leave() | Tick():
                machine.leaving = True
            case Drop() | Resume() | Return():
                pass
            case _:
                raise Refusal(f"Table {machine.number} plays video poker, which has no such move.")
        absent = isinstance(action, Drop | Resume)
        machine.ends_at = now + (
            0 if machine.leaving else HAND_KEPT_S if machine.hand else DROPPED_S if absent else IDLE_S
        )
        if machine.leaving and machine.hand is None:
            play.switch_off(machine, out, idle=isinstance(action, Tick))
        return out

    def view(self, state: Machine, player: int) -> MachineView:
        return machine_view(state, player)

    def due_at(self, state: Machine) -> float:
        return state.ends_at

    def needs(self, state: Machine) -> Literal["tick"] | Player:
        """The house plays a hand that was left."""
        return state.player if state.leaving else "tick"

    def callers(self, state: Machine) -> tuple[int, ...]:
        return (state.player.id,) if state.ends_at else ()

    def stacks(self, state: Machine) -> dict[int, int]:
        return {state.player.id: state.hand.setup.wager} if state.hand and not state.practice else {}

    def turn_of(self, state: Machine, player: int) -> int | None:
        hand = state.hand
        return hand.setup.hand_id if hand and hand.hold is None and player == state.player.id else None

    def is_verifying(self, state: Machine) -> bool:
        return state.hand is not None and state.hand.hold is not None

    def claim(self, state: Machine) -> Claim:
        hand = state.hand
        assert hand and hand.hold
        return claim_of(hand.setup, hand.hold, hand.cards, hand.pay, sum(self.stacks(state).values()))

    def replay(self, setup: bytes, stacks: Mapping[int, int], moves: Sequence[bytes]) -> Claim:
        decoded, hold = read_log(setup, moves)
        played = round_of(decoded, hold.positions)
        return claim_of(decoded, hold, played.final, pay_of(decoded, played, hold), stacks[decoded.player.id])

    def retell(self, setup: bytes, stacks: Mapping[int, int], moves: Sequence[bytes]) -> list[Event]:
        decoded, hold = read_log(setup, moves)
        return [play.dealt_event(decoded), play.drawn_event(decoded, hold)]
