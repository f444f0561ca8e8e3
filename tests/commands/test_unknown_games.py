"""A game that the room doesn't have is refused, and a sentence that starts like a command is chat."""

import pytest

from commands.grammar import Chat, Misfit
from commands.vocabulary import GRAMMAR
from door.games.video.gam import site_games
from tests.poker.builders import VARIANTS

MACHINES = site_games(None)
MICHIGAN = 'There is no game "michigan". Nearest in spelling: '


@pytest.mark.parametrize(
    ("line", "said"),
    [
        *((f"{verb} michigan", MICHIGAN) for verb in ("start", "game", "pick", "rules", "2 game")),
        *((f"start {kind} michigan 50", MICHIGAN) for kind in ("", "private", "sng", "private tournament")),
        ("START MICHIGAN", "The games are badugi, "),
        ("start texas hold'em 100", 'There is no game "texas hold\'em". Did you mean holdem?'),
        ("start high low", "Did you mean highlow?"),
        ("start private texas holdem", 'There is no game "texas holdem"'),
        ("game seven card stud", "Did you mean stud, stud7 or stud8?"),
        ("start omaha hi lo", "Did you mean omaha, omaha8 or omaha5?"),
        ("video keno", 'There is no video poker game "keno"'),
        ("video poker loose deuces", "Deuces Wild"),
        ("rules video keno", 'There is no video poker game "keno"'),
        ("start holdem 1oo", '"1oo" is not a whole number'),
        ("start privat", "PRIVATE"),
    ],
)
def test_a_game_that_we_lack_is_named_with_the_nearest(line, said):
    misfit = GRAMMAR.parse(line, VARIANTS, MACHINES)
    assert isinstance(misfit, Misfit)
    assert said in misfit.message


@pytest.mark.parametrize(
    "line",
    [
        *("start without me guys", "start now", "start holdem anyone?", "start dealing faster", "game over"),
        *("game on", "game of holdem", "pick me", "rules are rules", "video games", "help anyone", "game :)"),
        *("about time", "about 5 minutes"),
    ],
)
def test_a_sentence_is_chat(line):
    assert GRAMMAR.parse(line, VARIANTS, MACHINES) == Chat(line)
