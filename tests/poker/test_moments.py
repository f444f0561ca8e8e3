"""Stepping through a stored hand."""

from random import Random

import pytest

from door.cards.card import HIDDEN
from door.games.poker import events as ev
from door.games.poker._moments import moments
from door.games.poker.variants import site_variants
from door.games.poker.view import hand_view
from tests.poker.builders import POKER
from tests.poker.random_play import SPECTATOR, CheckedFelt

VARIANTS = site_variants()


class RecordedFelt(CheckedFelt):
    def step(self, action):
        events = super().step(action)
        if self.out.opening:
            self.setup, self.opening = self.out.opening.setup, POKER.stacks(self.table)
        return events


def cards_told(event):
    if isinstance(event, ev.UpCards):
        return [card for _, up in event.hands for card in up]
    return (
        [*getattr(event, "hole", ()), *getattr(event, "board", ())] if not isinstance(event, ev.Won) else []
    )


def check_a_hand(name, seed):
    """Returns the number of the spectator's moments, and of the moves."""
    rules = VARIANTS[name]
    felt = RecordedFelt(rules, Random(seed), min(3, rules.max_players - rules.min_ai))
    assert felt.play_a_hand()
    record, last = (felt.setup, felt.opening, [entry.move for entry in felt.log]), felt.table.last_hand
    for player in (*(seat.player.id for seat in last.seats), SPECTATOR):
        found, told, shown = list(moments(*record, player)), set(), set()
        retold = [event for event in POKER.retell(*record) if event.reaches(player)]
        assert [event for moment in found for event in moment.events] == retold
        assert found[-1].hand == hand_view(last, player, paid=True)
        for events, hand, *_ in found:
            told.update(card for event in events for card in cards_told(event))
            shown.update(event.player for event in events if isinstance(event, ev.Shown))
            # In a runout, stud's last card comes face up to a hand that has been shown.
            held = {card for seat in hand.seats if seat.player not in shown for card in seat.cards}
            assert held.union(hand.board) - {HIDDEN} <= told
            assert hand.pot + sum(seat.stack for seat in hand.seats) == sum(
                felt.opening[seat.player.id] for seat in hand.seats
            )
            assert all(0 <= seat.bet <= seat.stake for seat in hand.seats)
    return len(found), len(felt.log)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_view_has_no_card_before_its_viewer_is_told_of_it(name):
    for seed in range(3):
        found, moves = check_a_hand(name, seed)
        assert found >= moves + 2


def test_moves_past_the_limit_share_a_moment(monkeypatch):
    whole, _ = check_a_hand("stud7", 1)
    monkeypatch.setattr("door.games.poker._moments.MOST_MOVES", 1)
    assert check_a_hand("stud7", 1)[0] < whole
