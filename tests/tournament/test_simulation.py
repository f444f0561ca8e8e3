import logging
from random import Random

import pytest

from door.games.poker import _tournament_table
from door.games.tournament import _finishing, _seating
from door.services.tournaments import _director
from tests.tournament.simulation import simulate


@pytest.mark.slow
async def test_a_few_tournaments_keep_every_rule(tmp_path, caplog):
    seen = await simulate(2, tmp_path, (2, 3, 4, 7, 12, 20), kill_chance=0.8)
    assert seen["tournaments"] == 6
    assert seen["dies before"] + seen["dies after"]
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "large"), [(10, 200), (11, 70), (12, 45), (13, 28)])
async def test_hundreds_of_tournaments_keep_every_rule(tmp_path, caplog, seed, large):
    fields = Random(seed).choices((2, 3, 4, 5, 7, 10), weights=(8, 5, 3, 2, 1, 1), k=49)
    seen = await simulate(seed, tmp_path, (*fields, large))
    assert seen["tournaments"] == 50
    assert seen["dies before"] + seen["dies after"]
    assert seen["absences"] and seen["late entries"]
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


def a_seat_gains_a_chip(patch):
    seat = _tournament_table._seat
    patch.setattr(_tournament_table, "_seat", lambda table, out, chips, was: seat(table, out, chips + 1, was))


def nobody_balances(patch):
    patch.setattr(_seating, "_giver", lambda state: None)
    patch.setattr(_seating, "_is_balanced", lambda state, table: len(state.tables[table].players) > 1)


def a_move_leaves_a_seat_behind(patch):
    carry_out = _director.Director._carry_out

    def forgetful(director, before, ruling, take):
        ruling.orders = [order for order in ruling.orders if not isinstance(order, _director.orders.Unseat)]
        return carry_out(director, before, ruling, take)

    patch.setattr(_director.Director, "_carry_out", forgetful)


def a_place_is_skipped(patch):
    finish = _finishing._finish
    patch.setattr(
        _finishing,
        "_finish",
        lambda state, out, group, place, chips: finish(state, out, group, place + 1, chips),
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plant", "complaint"),
    [
        (a_seat_gains_a_chip, "chips: "),
        (nobody_balances, "balance: "),
        (a_move_leaves_a_seat_behind, "seats: |chips: "),
        (a_place_is_skipped, "places: "),
    ],
)
async def test_a_planted_fault_is_caught(tmp_path, monkeypatch, plant, complaint):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        await simulate(1, tmp_path, (45,) if plant is nobody_balances else (9,), kill_chance=0)
