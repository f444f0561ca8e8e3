from msgspec import json
from msgspec.structs import replace

from door.bots.poker.jobs import decide
from door.games.poker.habits import MEMORY, NO_HABITS, Habits, after_hand
from door.games.poker.moves import Bet, Call, Fold, RaiseTo
from door.games.poker.state import Act
from door.games.poker.table import Table
from tests.bots.test_seat import facing, view_of
from tests.poker.builders import MIDDLING, WORST, Felt, draw, stacked


def learned(seat, *history, hands=30):
    habits = NO_HABITS
    for _ in range(hands):
        habits = after_hand(habits, seat, draw(), 2, history)
    return habits


def against(view, habits):
    seats = [seat if at == view.me else replace(seat, habits=habits) for at, seat in enumerate(view.seats)]
    return replace(view, seats=tuple(seats))


def moves(level, view):
    return [decide(level, view, seed) for seed in range(20)]


def test_a_table_keeps_habits_and_shows_them_in_the_next_hand():
    felt = Felt(draw(), 200, 200).deal(seed=b"one")
    bettor = felt.actor
    felt.play(Bet(20), Fold())
    felt.settle()
    assert json.decode(json.encode(felt.table), type=Table) == felt.table
    felt.deal(seed=b"two")
    habits = {seat.player == bettor: seat.habits for seat in view_of(felt).seats}
    assert habits == {True: Habits({"open": (0, 0, 0, 1)}), False: Habits({"large": (1, 0, 0, 0)})}


def test_old_habits_fade():
    habits = learned(0, Act(0, 0, "bet", 20), hands=500)
    assert MEMORY / 2 <= sum(habits.first["open"]) <= MEMORY


def test_all_but_the_easy_ai_stop_believing_a_player_who_always_raises():
    view = facing("9s 9h 8d 5s 2d", 20)
    maniac = against(view, learned(0, Act(0, 0, "bet", 20)))
    assert moves("shark", view).count(Fold()) >= 18
    assert Fold() not in moves("shark", maniac)
    assert moves("normal", maniac).count(Fold()) < moves("normal", view).count(Fold())
    assert moves("easy", maniac) == moves("easy", view)


def test_the_shark_robs_a_player_who_always_folds_and_not_one_who_always_calls():
    view = view_of(Felt(draw(), 200, 200).deal(stacked(WORST, MIDDLING)))
    folder = learned(1, Act(0, 0, "bet", 2), Act(1, 0, "fold", 0))
    caller = learned(1, Act(0, 0, "bet", 2), Act(1, 0, "call", 2))
    assert sum(isinstance(move, RaiseTo) for move in moves("shark", against(view, folder))) >= 15
    assert moves("shark", against(view, caller)).count(Call()) >= 19
