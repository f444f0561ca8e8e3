"""Whether a hand of a game that has a public code was also played by that code's rules."""

from collections import Counter
from collections.abc import Sequence

from door.games.contract import Event
from door.games.poker import events as ev
from door.games.poker.pots import pots_of
from door.games.poker.state import Hand

MOST_FIXED_WAGERS = 4  # in one round, blinds aside


def keeps_to_public_rules(hand: Hand, events: Sequence[Event]) -> bool:
    rules = hand.rules
    if len(hand.seats) == 2 and rules.big_blind and rules.small_blind == rules.big_blind:
        return False  # PHH has the button act last
    posted = max((act.amount for act in hand.history if act.deed in ("small_blind", "big_blind")), default=0)
    if rules.big_blind and not posted:
        return False  # the antes left nothing to post, and PHH then starts at the button's left
    if hand.second_board:
        return False  # PHH has one board
    if hand.setup.posts:
        return False  # programs disagree on who opens after one
    if hand.is_fair_play and posted < rules.big_blind and len(hand.seats) > 2:
        return False  # PHH lowers the price to a short big blind
    if rules.limit == "pot" and rules.big_blind > max(posted, rules.min_bet):
        return False  # after a short blind, our smallest raise can be more than PHH's largest
    if rules.has_up_cards and hand.board:
        return False  # PHH deals from the muck before it shares a card
    wagers = Counter(act.street for act in hand.history if act.deed in ("bet", "raise"))
    if rules.limit == "fixed" and max(wagers.values(), default=0) > MOST_FIXED_WAGERS:
        return False
    if any(hand.seats[pot.contenders[0]].folded for pot in pots_of(hand)):
        return False  # PHH gives nothing to a player who has folded
    halves = Counter(pot for pot, order in {(award.pot, award.order) for award in hand.awards} if order)
    if len(set(halves.values())) > 1:
        return False  # pokerkit halves a side pot that has no low, if another pot has one
    return _folds_are_in_turn(events)


def _folds_are_in_turn(events: Sequence[Event]) -> bool:
    """PHH has no fold out of turn, in a draw, or in place of the bring-in."""
    turn = None
    for event in events:
        if isinstance(event, ev.TurnBegan):
            turn = event
        elif isinstance(event, ev.Acted):
            if event.deed == "fold" and turn != ev.TurnBegan(event.player, "bet"):
                return False
            turn = None
    return True
