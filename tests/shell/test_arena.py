import re

import pytest


def test_the_last_line_is_the_first_bots_result(pokerdoor):
    status, out, err = pokerdoor("arena", "Shark", "random", "--hands", "20", "--game", "deuces")
    assert (status, err) == (0, "")
    assert "2 wild" in out
    assert re.fullmatch(r"shark: [+-]\d+\.\d+ ± \d+\.\d+", out.splitlines()[-1])


@pytest.mark.parametrize(
    ("args", "unit", "line"),
    [
        (["--seats", "6"], "top bets of 20", "folder: -0.05 ± 0.00"),
        (["--game", "holdem"], "big blinds of 2", "folder: -0.75 ± 0.00"),
        (["--game", "holdem", "--limit", "fixed", "--seats", "3"], "top bets of 4", "folder: -0.25 ± 0.00"),
    ],
)
def test_results_are_in_the_games_unit(pokerdoor, args, unit, line):
    _, out, _ = pokerdoor("arena", "folder", "raiser", "--hands", "30", *args)
    assert unit in out and out.splitlines()[-1] == line


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (["shark", "whale"], "no bot called 'whale'"),
        (["shark", "rock", "--game", "snap"], "no game called 'snap'"),
        (["shark", "rock", "--limit", "sky"], "no limit called 'sky'"),
        (["shark", "rock", "--game", "razz", "--wild", "2"], "only in high games"),
        (["shark", "rock", "--wild", "x"], "not a rank or a card"),
        (["shark", "rock", "--hands", "0"], "at least 10 hands"),
        (["shark", "rock", "--seats", "9"], "from 2 to 8"),
        (["lbr", "rock", "--seats", "3"], "heads-up"),
        (["shark", "rock", "--resit", "0"], "at least 1 hand"),
        (["shark", "rock", "--stack", "1"], "at least 2 big blinds"),
    ],
)
def test_a_mistake_gets_one_line(pokerdoor, args, reason):
    status, out, err = pokerdoor("arena", *args)
    assert status and not out and reason in err and err.count("\n") == 1
