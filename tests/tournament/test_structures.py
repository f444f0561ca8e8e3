import re
from pathlib import Path
from random import Random

import msgspec
import pytest

from door.errors import SetupError
from door.games.poker.rules import faults
from door.games.tournament._structures import (
    Level,
    Structure,
    Structures,
    level_rules,
    percents_for,
    prizes_of,
    site_structures,
)
from door.settings.scalars import MOST_CHIPS
from tests.poker.builders import VARIANTS
from tests.poker.random_rules import with_random_settings

OURS = site_structures(None)
TINY = Structure(level_s=1, stack=5, levels=(Level(1, 1),))
DOC = (Path(__file__).parents[2] / "docs" / "tournament-structures.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", VARIANTS)
def test_every_level_is_playable_and_the_stakes_never_stop_rising(name):
    rng = Random(name)
    for game in (VARIANTS[name], *(with_random_settings(VARIANTS[name], rng) for _ in range(5))):
        for structure in (*OURS.blinds.values(), TINY):
            levels = [level_rules(game, structure, level) for level in (*range(60), 10**9)]
            assert not any(fault for rules in levels for fault in faults(rules))
            forced = [rules.big_blind or rules.ante for rules in levels]
            assert forced == sorted(forced) and forced[0] > 0
            assert forced[-1] >= MOST_CHIPS // 10
            assert levels[-1].min_bet == levels[-1].max_bet == MOST_CHIPS


@pytest.mark.parametrize(
    ("name", "stakes"),
    [
        ("holdem", (50, 100, 10, 0, 100, 100)),
        ("omaha8", (50, 100, 0, 0, 100, 200)),
        ("razz", (0, 0, 10, 30, 100, 200)),
        ("draw", (0, 0, 25, 0, 100, 2000)),
        ("showdown", (0, 0, 100, 0, 100, 2000)),
    ],
)
def test_a_level_is_fitted_to_the_game(name, stakes):
    got = level_rules(VARIANTS[name], OURS.blinds["standard"], 3)
    assert (got.small_blind, got.big_blind, got.ante, got.bring_in, got.min_bet, got.top_bet) == stakes


def test_the_standard_prizes():
    table = OURS.prizes["standard"]
    places = {2: 1, 4: 1, 5: 2, 6: 2, 7: 3, 27: 3, 28: 6, 45: 6, 46: 9, 65: 9, 66: 9, 140: 20, 1000: 143}
    for entrants, paid in places.items():
        percents = percents_for(table, entrants)
        prizes = prizes_of(entrants * 101, percents)
        assert len(percents) == paid and sum(percents) == pytest.approx(100)
        assert sum(prizes) == entrants * 101 and prizes == sorted(prizes, reverse=True)
        assert prizes[-1] > 101


def test_odd_chips_go_to_the_winner():
    assert prizes_of(9, (50, 30, 20)) == [6, 2, 1]
    assert prizes_of(1000, (99.3, 0.7)) == [993, 7]
    assert prizes_of(0, (65, 35)) == [0, 0]


def test_a_stored_copy_reads_back():
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(OURS), type=Structures) == OURS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_manuals_example_adds_to_ours(tmp_path, encoding):
    example = re.search(r"```yaml\n(.*?)```", DOC, re.DOTALL)[1]
    (tmp_path / "tournaments.yaml").write_text(example, encoding, newline="\r\n")
    found = site_structures(tmp_path)
    assert list(found.blinds) == ["turbo", "standard", "deep", "lunch"]
    assert (found.blinds["lunch"].name, found.blinds["lunch"].levels[2]) == ("lunch", Level(100, 200, 25))
    assert percents_for(found.prizes["toptwo"], 500) == (70, 30)


def blinds(levels, name="mine", more=""):
    return f"blinds: {{{name}: {{seconds: 60, stack: 500, levels: [{levels}], {more}}}}}"


def bands(text):
    return f"prizes: {{mine: {{bands: [{text}]}}}}"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("blind: {}", "Did you mean blinds?"),
        (blinds(""), "blinds.mine.levels: expected a [list] of 1 to 100"),
        (blinds("{small: 4, big: 2}"), "levels[1]: the small blind (4) can't be above"),
        (blinds("{small: 1, big: 4}, {small: 1, big: 2}"), "falls from 4 to 2 at level 2"),
        (blinds("{small: 1, big: 2}", "my own"), "'my own': a name is a letter"),
        (blinds("{small: 1, big: 2}", more="name: x"), "blinds.mine.name: the name is the line above"),
        (bands("{up_to: 9, percents: [60, 30]}"), "sum to 90"),
        (bands("{up_to: 9, percents: [40, 60]}"), "place 2 can't win more"),
        (bands("{up_to: 9, percents: [50, 30, 20]}"), "pays 3 places, but starts at 2 entrants"),
        (bands("{up_to: 9, percents: [100]}, {up_to: 5, percents: [100]}"), "5 follows 9"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(tmp_path, text, complaint):
    (tmp_path / "tournaments.yaml").write_text(text)
    with pytest.raises(SetupError, match=f"tournaments.yaml: .*{re.escape(complaint)}"):
        site_structures(tmp_path)
