"""The cards that a view lights at a showdown."""

from door.games.poker.view import table_view
from door.protocol._poker import poker_view
from tests.poker.builders import ANN, Felt, holdem, stacked


def test_a_split_pot_lights_the_cards_of_both_winners():
    felt = Felt(holdem(), 100, 100).deal(stacked("Ts 3h", "Td 2c", board="7h Jh Qd 9s Kc"))
    felt.call_down().settle()
    view = poker_view(table_view(felt.table, ANN.id), ANN.id)
    assert sorted(view.winning) == ["9s", "Jh", "Kc", "Qd", "Td", "Ts"]
