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


def cards_told(event):
    if isinstance(event, ev.UpCards):
        return [card for _, up in event.hands for card in up]
    return (
        [*getattr(event, "hole", ()), *getattr(event, "board", ())] if not isinstance(event, ev.Won) else []
    )


def check_a_hand(name, seed):
    """Returns the number of the spectator's moments, and of the moves."""
    felt = CheckedFelt(VARIANTS[name], Random(seed), 3)
    step, began = felt.step, []

    def noting(action):
        events = step(action)
        if felt.out.opening:
            began.extend([felt.out.opening.setup, POKER.stacks(felt.table)])
        return events

    felt.step = noting
    assert felt.play_a_hand()
    record, last = (*began, [entry.move for entry in felt.log]), felt.table.last_hand
    for player in (*(seat.player.id for seat in last.seats), SPECTATOR):
        found, told = list(moments(*record, player)), set()
        retold = [event for event in POKER.retell(*record) if event.reaches(player)]
        assert [event for moment in found for event in moment.events] == retold
        assert found[-1].hand == hand_view(last, player, paid=True)
        for events, hand, _ in found:
            told.update(card for event in events for card in cards_told(event))
            in_view = {card for seat in hand.seats for card in seat.cards}.union(hand.board) - {HIDDEN}
            assert in_view <= told
            assert hand.pot + sum(seat.stack for seat in hand.seats) == sum(
                began[1][seat.player.id] for seat in hand.seats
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
