"""The view that is shared among a table's viewers is the one that each would get alone."""

from contextlib import suppress
from random import Random

import pytest
from msgspec import structs

from door.errors import Refusal
from door.games.poker._night import Night
from door.games.poker.actions import PlayNext, Rabbit, Show
from door.games.poker.view import table_view
from door.protocol._poker import poker_view
from door.protocol._poker_live import live_view
from tests.poker.builders import BOB, PLAYERS, VARIANTS, Felt, holdem
from tests.poker.random_play import SPECTATOR, CheckedFelt
from tests.poker.random_rules import felt_for


def compare(table):
    for viewer in (*(player.id for player in PLAYERS), SPECTATOR):
        assert live_view(table, viewer) == poker_view(table_view(table, viewer), viewer)


class ComparedFelt(CheckedFelt):
    def step(self, action):
        events = Felt.step(self, action)
        self.log += self.out.log
        compare(self.table)
        return events

    def attempt(self, action):
        with suppress(Refusal):
            self.step(action)

    def _do_something(self):
        if self.rng.random() < 0.1:
            self.attempt(PlayNext(self.rng.choice(PLAYERS).id, "call any"))
        else:
            super()._do_something()


@pytest.mark.parametrize(
    ("names", "hands"),
    [(["baseball"], 2), pytest.param(VARIANTS, 8, marks=pytest.mark.slow)],
    ids=["quick", "long"],
)
def test_in_random_play(names, hands):
    for name in names:
        felt = felt_for(ComparedFelt, VARIANTS[name], Random(name))
        assert felt.play_a_hand()
        for _ in range(hands - 1):
            for player in PLAYERS[::2]:
                felt.attempt(Show(player.id, (1,)))
                felt.attempt(Rabbit(player.id))
            if felt.out.closed or not felt.play_a_hand():
                break


def test_only_the_host_gets_the_code():
    table = structs.replace(Felt(holdem(), 100).table, night=Night(code="ABC", host=BOB, active_at=0))
    compare(table)
    assert [live_view(table, player.id).private.code for player in PLAYERS[:3]] == ["", "ABC", ""]
