"""Home-game moves at a table: where they don't apply, and what they leave alone."""

from msgspec import json, structs

from door.games.contract import Deal, Tick
from door.games.poker._orders import Briefing, DealUnder, Duty
from door.games.poker.actions import Rabbit, Show, Straddle
from door.games.poker.moves import AllIn, Call, Fold, Twice
from door.games.poker.timing import RUNOUT_PAUSE_S
from tests.poker.builders import ANN, CAT, VARIANTS, Felt

HOMELY = structs.replace(VARIANTS["holdem"], straddle=True, twice=True, rabbit=True)


def test_a_tournament_has_no_straddle_and_one_board_whatever_its_game_allows():
    felt = Felt(HOMELY, 50, 50, 50)
    felt.step(Straddle(CAT.id))
    briefing = Briefing(number=1, level=0, left=3, chips=150)
    felt.table.duty = Duty(briefing=briefing)
    felt.refuses(Straddle(ANN.id), "no straddle in a tournament")
    felt.step(DealUnder(Deal(1, b"seed", felt.online, frozenset()), HOMELY, briefing))
    assert felt.hand.pot == 3
    felt.refuses(felt.move(Twice()), "no running it twice in a tournament")
    felt.play(AllIn(), Call(), Call())
    felt.step(Tick())  # for the chances
    assert felt.due_at == RUNOUT_PAUSE_S


def test_showing_leaves_the_state_before_it_alone():
    felt = Felt(HOMELY, 50, 50).deal()
    felt.play(Fold())
    felt.settle()
    for action in (Show(ANN.id), Rabbit(ANN.id)):
        before, stored = felt.table, json.encode(felt.table)
        felt.step(action)
        assert json.encode(before) == stored != json.encode(felt.table)
