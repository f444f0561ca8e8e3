"""Games that a sysop adds."""

import re
from pathlib import Path
from random import Random

import pytest
import yaml
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from commands.vocabulary import GRAMMAR
from door.errors import SetupError
from door.games.poker.moves import Bet, Call
from door.games.poker.rules import Rules, Street
from door.games.poker.variants import COMMAND_WORDS, load_variants, site_variants
from tests.bots.test_seat import choice
from tests.poker.builders import POKER, VARIANTS, Felt, stacked
from tests.poker.random_play import CheckedFelt
from tests.poker.random_rules import felt_for

DOC = (Path(__file__).parents[2] / "docs" / "variants.md").read_text(encoding="utf-8")
EXAMPLE, COMPLAINT = re.findall(r"```\w+\n(.*?)```", DOC, re.DOTALL)
FIVE = {"title": "mine", "streets": [{"down": 5}]}


def load(folder, text, encoding="utf-8"):
    (folder / "variants.yaml").write_bytes(text.encode(encoding))
    return site_variants(folder)


def test_the_documented_example_plays(tmp_path):
    games = load(tmp_path, EXAMPLE)
    assert list(games) == [*VARIANTS, "cincinnati"]
    script = stacked("As Ah Ad 7c 8c", "2s Ks Kh 4c 5h", board="Kd 9h Jc 3s 6d")
    felt = Felt(games["cincinnati"], 50, 50).deal(script)
    felt.play(*[Bet(2), Call()] * 2, *[Bet(4), Call()] * 2)
    assert felt.finish() == [37, 63]


def test_the_documented_complaint_is_the_real_one(tmp_path):
    with pytest.raises(SetupError, match=re.escape(COMPLAINT.strip())):
        load(tmp_path, EXAMPLE.replace("min_bet: 2", "min_bet: 6"))


def test_the_doc_lists_every_game_and_key():
    cells = " ".join(re.findall(r"^\| (`.*?`) \|", DOC, re.MULTILINE))
    keys = {*Rules.__struct_fields__, *Street.__struct_fields__} - {"delay_s", "wait_s"}
    assert set(re.findall(r"`(\w+)`", cells)) == keys | set(VARIANTS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    assert load(tmp_path, EXAMPLE.replace("\n", "\r\n"), encoding) == load(tmp_path, EXAMPLE)


def test_a_title_may_hold_joined_emoji(tmp_path):
    title = "pirates \U0001f3f4\u200d\u2620"
    assert load(tmp_path, EXAMPLE.replace("Cincinnati", title))["cincinnati"].title == title


def test_an_entry_replaces_a_built_in_game_and_an_empty_file_adds_nothing(tmp_path):
    assert load(tmp_path, yaml.dump({"Draw": FIVE}))["draw"].title == "mine"
    assert load(tmp_path, "# none yet\n") == VARIANTS


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"anti": 1}, "anti: no such key. Did you mean ante"),
        ({"ante": -1}, "ante: expected a whole number"),
        ({"buy_in": 10**17}, "buy_in: an amount is at most"),
        ({"limit": "sky"}, "limit: expected one of"),
        ({"name": "other"}, "name: the name is the line above"),
        ({"wait_s": 5}, "wait_s: the pace comes from"),
        ({"title": ""}, "title: a game needs a title"),
        ({"title": "two\nlines"}, "title: expected one line"),
        ({"streets": []}, "streets: the first street must deal"),
        ({"streets": [{"down": 4}]}, "streets: a hand needs five cards"),
        ({"streets": [{"down": 5}] + [{}] * 12}, "streets: a game has at most 12"),
        ({"streets": [{"down": 5, "name": "x" * 41}]}, "streets[1].name: expected one line"),
        ({"streets": [{"down": 7}, {"draw": True}]}, "max_players: mine can be dealt to between 2 and 6"),
        ({"wild": "2 Zz"}, "wild: "),
        ({"jokers": 1, "ranking": ["ace_to_five"]}, "jokers: wild cards work only in high games"),
        ({"arms": [[1]]}, "arms: an arm lists different board cards"),
        ({"most_deals": 11}, "most_deals: the deals run from 1 to 10"),
        (
            {"streets": [{"down": 5}, {"board": 4}], "use_hole": 1, "pair_to_stay": "J"},
            "pair_to_stay: this judges all of the first cards",
        ),
        (
            {"streets": [{"down": 5, "up": 1}], "bring_in": 1, "pair_to_open": "J"},
            "bring_in: a blind or a bring-in would open",
        ),
        (
            {"streets": [{"up": 5, "board": 4}], "extra_card_on": 4},
            "extra_card_on: with four extra cards",
        ),
    ],
)
def test_a_bad_entry_is_refused_with_the_file_the_key_and_the_reason(tmp_path, changes, complaint):
    with pytest.raises(SetupError, match=re.escape(f"{tmp_path / 'variants.yaml'}: mine.{complaint}")):
        load(tmp_path, yaml.dump({"mine": FIVE | changes}))


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (["7stud"], "a game's name is a letter"),
        (["two words"], "a game's name is a letter"),
        (["TABLE"], "commands would misread"),
        (["Mine", "mine"], "given twice"),
    ],
)
def test_a_bad_name_is_refused(tmp_path, names, reason):
    with pytest.raises(SetupError, match=f"variants.yaml: '{names[0].lower()}': {reason}"):
        load(tmp_path, yaml.dump(dict.fromkeys(names, FIVE)))


LATER_WORDS = ("private", "rotate", "horse", "choice", "sng", "tournament", "page")


def test_no_game_can_be_named_for_a_keyword_of_a_command_that_takes_games():
    patterns = [" ".join(form.pattern for form in verb.forms) for verb in GRAMMAR.verbs]
    with_games = " ".join(pattern for pattern in patterns if "<game>" in pattern)
    assert with_games
    assert {word.lower() for word in re.findall(r"[A-Z]+", with_games)} <= {*COMMAND_WORDS, *LATER_WORDS}


@pytest.mark.parametrize("word", LATER_WORDS)
def test_a_game_that_was_named_before_its_name_was_a_keyword_keeps_it(word):
    for verb in ("start", "game", "scan"):
        assert GRAMMAR.parse(f"{verb} {word}", [word]).args[0] == word


def streets(first_down, **later):
    bet = st.sampled_from(["small", "big", "none"])
    first = st.fixed_dictionaries(later | {"down": first_down, "bet": bet})
    rest = st.lists(st.fixed_dictionaries({}, optional=later | {"bet": bet}), max_size=4)
    return st.builds(lambda head, tail: [head, *tail], first, rest)


FEW = st.integers(0, 2)
LAYOUTS = (
    streets(st.integers(2, 7), board=FEW, draw=st.booleans())
    | streets(st.integers(1, 5), up=FEW, board=FEW)
    | streets(st.integers(2, 5), up=FEW)
    | streets(st.integers(1, 3), down=FEW, board=FEW, draw=st.booleans())
)
EXTRAS = [
    (key, value)
    for key, values in {
        "cycles": [0, 5],
        "limit": ["fixed", "pot", "none"],
        "ante": [1, 30],
        "big_blind": [2],
        "bring_in": [1],
        "raises": [0, "unlimited"],
        "ranking": [["ace_to_five"], ["high", "eight_or_better"], ["deuce_to_seven", "high"]],
        "use_hole": [1, 2, 3, 5],
        "arms": [[[1], [2]], [[], [1, 2, 3]]],
        "jokers": [2],
        "wild": ["2 J"],
        "board_wild": [True],
        "aces": ["low"],
        "ties": ["suit"],
        "min_discard": [4],
        "max_discard": [1, 7],
        "pair_to_stay": ["2", "A"],
        "pair_to_open": ["2", "A"],
        "pay_on": ["3"],
        "extra_card_on": ["3"],
        "winner_takes_button": [True],
    }.items()
    for value in values
]


def accepted(path, entry):
    path.write_text(yaml.dump({"mine": entry}), encoding="utf-8")
    try:
        return load_variants([path])["mine"]
    except SetupError:
        return None


@pytest.mark.parametrize("examples", [8, pytest.param(100, marks=pytest.mark.slow)])
def test_any_accepted_entry_plays_to_the_end(tmp_path, examples):
    path = tmp_path / "variants.yaml"

    @settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=examples,
        suppress_health_check=list(HealthCheck),
    )
    @given(LAYOUTS, st.integers(0, 2**32))
    def check(layout, seed):
        rng = Random(seed)
        entry = {"title": "mine", "streets": layout, "max_players": 2}
        assume(accepted(path, entry))
        for key, value in [*rng.sample(EXTRAS, 10), *(("max_players", most) for most in (5, 6, 7, 8))]:
            if accepted(path, entry | {key: value}):
                entry[key] = value
        rules = accepted(path, entry)
        assert felt_for(CheckedFelt, rules, rng).play_a_hand()
        felt = Felt(rules, *[40] * rules.max_players).deal(seed=rng.randbytes(8))
        while felt.actor:
            felt.play(choice(felt) if rng.random() < 0.2 else felt.passive_move)
        felt.run_out()
        assert not POKER.claim(felt.table).faults

    check()
