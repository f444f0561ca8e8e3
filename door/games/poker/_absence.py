"""Callers who are dealt in but never asked for a move, so that the clock can't find them absent."""

from door.games.contract import Action, Outcome
from door.games.poker import actions as act
from door.games.poker import events as ev
from door.games.poker.state import Hand
from door.games.poker.table import Table

MOST_IDLE_HANDS = 20


def note_presence(table: Table, action: Action) -> None:
    match action:
        case act.Play() | act.PlaySized() | act.PlayNext() | act.SitIn() | act.Show() | act.Rabbit():
            chair = table.chair_of(action.player)
        case act.BuyIn(player=player) | act.DealerAction(by=player):
            chair = table.chair_of(player.id)
        case _:
            return
    if chair:
        chair.idle_hands = 0


def sit_out_the_idle(table: Table, out: Outcome, hand: Hand) -> None:
    for chair in table.callers:
        if hand.index_of(chair.player.id) is not None:
            chair.idle_hands += 1
            if chair.idle_hands >= MOST_IDLE_HANDS and not chair.sitting_out:
                chair.sitting_out = True
                out.events.append(ev.SatOut(chair.player, "idle", chair.idle_hands))
