from pathlib import Path

import pytest
from msgspec import json

from door.errors import SetupError
from door.settings.casino import CasinoTable
from door.settings.layers import Layers
from door.settings.model import Settings
from door.settings.printing import format_brief, format_items, format_settings

SAMPLE = Path(__file__).parents[3] / "shared" / "samples" / "casino.yaml"


@pytest.fixture
def load(tmp_path):
    def read(text):
        (tmp_path / "pokerdoor.yaml").write_text(text)
        layers = Layers(Settings(), tmp_path)
        layers.file = layers.read_file()
        return layers.in_force()

    return read


def test_the_default_is_a_table_of_each_variant(load):
    assert [each.pai_gow.variant for each in load("").casino_tables] == [
        "classic",
        "ez",
        "no_push",
        "face_up",
    ]
    assert load("casino_tables: []").casino_tables == ()


@pytest.mark.skipif(not SAMPLE.exists(), reason="the shared samples aren't here")
def test_the_sample_loads(load):
    dragon, faceup = load(SAMPLE.read_text()).casino_tables
    assert (dragon.id, dragon.max_bet, dragon.pai_gow.envy) == ("dragon", 2000, True)
    assert (faceup.betting_ticks, faceup.pai_gow.push_ace_high) == (30, "5_15_40")


@pytest.mark.parametrize("text", ["", "casino_tables: []", "casino_tables: [{id: 'No', max_bet: 9}]"])
def test_what_is_printed_or_stored_loads_again(load, text):
    settings = load(text)
    assert load(format_settings(settings)) == settings
    assert (
        json.decode(json.encode(settings.casino_tables), type=tuple[CasinoTable, ...])
        == settings.casino_tables
    )


def test_config_lists_ids_and_explains_a_line_each(load):
    tables = load("casino_tables: [{id: Jade, max_bet: 9}, {id: ruby}]").casino_tables
    assert format_brief(tables) == "jade, ruby"
    jade, ruby = format_items(tables)
    assert jade.startswith("jade: ") and "max_bet 9, " in jade and "envy off" in jade
    assert "max_bet" not in ruby


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("id: jade, min_bet: lots", "[jade].min_bet: expected a whole number"),
        ("id: jade, max_players: 7", "[jade].max_players: expected a whole number from 1 to 6"),
        ("id: jade, game: craps", "[jade].game: expected one of paigow"),
        ("id: jade, min_bet: 9, max_bet: 8", "[jade]: min_bet (9) is above max_bet (8)"),
        ("id: jade, envy: true", "[jade].envy: no such key. Did you mean envy, indented under pai_gow?"),
        ("id: jade, pai_gow: {action_ticks: 0}", "[jade].pai_gow.action_ticks: expected"),
        ("id: jade, pai_gow: {variant: face_up}", "[jade].pai_gow: push_ace_high is missing"),
        ("id: jade, pai_gow: {push_ace_high: 5_15_40}", "[jade].pai_gow: push_ace_high is only for face_up"),
        ("id: jade}, {id: JADE", "[jade]: id is used by two tables"),
        ("id: 12", "[12]: id must start with a letter"),
        ("id: high rollers", "[high rollers]: id must be one word"),
        ("id: All", "[All]: id can't be all"),
        ("min_bet: 5", "[1].id: missing"),
    ],
)
def test_a_fault_names_the_file_the_table_the_key_and_the_reason(load, table, words):
    with pytest.raises(SetupError) as caught:
        load(f"casino_tables: [{{{table}}}]")
    assert f"pokerdoor.yaml: casino_tables{words}" in str(caught.value)
