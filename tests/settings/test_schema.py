from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Meta, Struct

from door.errors import SetupError
from door.settings.schema import convert, read_yaml


class Street(Struct, frozen=True):
    cards: Annotated[int, Meta(ge=1, le=7)]
    face_up: bool = False


class Game(Struct, frozen=True):
    title: str = ""
    limit: Literal["fixed", "pot_limit", "none"] | None = "fixed"
    low: int = 1
    high: int | None = 20
    pace: Annotated[float, Meta(gt=0)] = 1.0
    blinds: tuple[int, int] = (0, 0)
    streets: tuple[Street, ...] = ()

    def __post_init__(self):
        if self.high is not None and self.low > self.high:
            raise ValueError("low can't be above high")


class Games(Struct, frozen=True):
    games: dict[str, Game]


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("yaml") / "games.yaml"

    def load(text, struct_type=Game):
        path.write_text(text, encoding="utf-8")
        return convert(read_yaml(path), struct_type, source=path.name)

    return load


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("", Game()),
        ("# nothing\n---\n", Game()),
        ("title: 5_15_40", Game(title="5_15_40")),
        ("title: on", Game(title="on")),
        ("high: 1,000", Game(high=1000)),
        ("HIGH: 1_000", Game(high=1000)),
        ("high: 030", Game(high=30)),
        ("high:", Game(high=None)),
        ("high: None", Game(high=None)),
        ("limit: None", Game(limit="none")),
        ("limit: Pot-Limit", Game(limit="pot_limit")),
        ("pace: 0,5", Game(pace=0.5)),
        ("blinds: [1, 2]", Game(blinds=(1, 2))),
        ("low:\t5\t\n\t# note\n\t\nhigh:\xa06", Game(low=5, high=6)),
        ("streets:\n- {cards: 2, Face-Up: YES}\n- cards: 1", Game(streets=(Street(2, True), Street(1)))),
    ],
)
def test_values_mean_what_the_struct_says(load, text, game):
    assert load(text) == game


def test_named_entries_may_be_empty_or_merge_another(load):
    text = "games:\n  Draw:\n  a: &a {low: 2, high: 4}\n  b:\n    high: 9\n    <<: *a"
    assert load(text, Games).games == {"draw": Game(), "a": Game(low=2, high=4), "b": Game(low=2, high=9)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("low: 1\nlow: 2", "line 2: 'low' is given twice"),
        ("low: 1\nLOW: 2", "low: given twice"),
        ("streets:\n\t- cards: 1", "line 2: YAML allows no tab"),
        ("low: 1\n  high: 2", "line 2: check the indentation"),
        ("title: 'open\nlow: 1", "quoted scalar on line 1"),
        (f"low: 1\ntitle: \x07 # {'a remark ' * 12}", "line 2: remove the control character"),
        ("```yaml\nlow: 1\n```", "line 1: remove the ``` lines"),
        ("streets: &a [*a]", "alias contains itself"),
        ("[" * 1000, "nested too deeply"),
        ("hihg: 2", "hihg: no such key. Did you mean high?"),
        ("low: 1.000", "low: expected a whole number, but found '1.000'"),
        ("low: " + "9" * 5000, "low: expected a whole number"),
        ("low:", "low: expected a whole number, but found nothing"),
        ("low: [1]", "found a list"),
        ("high: lots", "high: expected a whole number, or none"),
        ("pace: 1,500", "pace: expected a number above 0"),
        ("pace: 1e999", "pace: expected a number above 0"),
        ("pace: 0", "pace: expected a number above 0"),
        ("limit: spread", "one of fixed, none, pot_limit"),
        ('title: "\\e[2J"', "title: expected plain text"),
        ("blinds: [1]", "blinds: expected a [list] of 2 items"),
        ("streets: [{cards: 8}]", "streets[1].cards: expected a whole number from 1 to 7, but found '8'"),
        ("streets: [{face_up: on}]", "streets[1].cards: missing"),
        ("streets: [{cards: 1, face_up: maybe}]", "expected on or off"),
        ("low: 30", "low can't be above high"),
        ("low=30", "expected 'key: value' lines"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_one_line_that_names_the_file_and_the_cause(load, text, message):
    with pytest.raises(SetupError) as caught:
        load(text)
    assert "games.yaml" in str(caught.value)
    assert message in str(caught.value)
    assert str(caught.value).isprintable()


def test_the_key_says_where_a_part_of_a_file_stands():
    with pytest.raises(SetupError, match=r"^v\.yaml: stud: low can't be above high\.$"):
        convert({"low": "30"}, Game, source="v.yaml", key="stud")


PIECES = [
    "low",
    "high",
    "streets",
    "cards",
    "title",
    "<<",
    ": ",
    "- ",
    "&a ",
    "*a",
    "!x ",
    "---",
    "\\U",
    "%",
    "1",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, *"\n\t []{},'\"?|#\x1b"])).map("".join))
def test_any_text_loads_or_is_refused_in_one_line(load, text):
    try:
        assert isinstance(load(text), Game)
    except SetupError as error:
        assert str(error).isprintable()
