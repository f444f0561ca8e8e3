import pytest

from commands.choices import CHOICE_NAMES, CHOICES
from commands.vocabulary import GRAMMAR

FORTY_COLUMNS = bytes([255, 251, 31, 255, 250, 31, 0, 40, 0, 24, 255, 240])  # WILL NAWS, and the size


@pytest.mark.parametrize(
    ("typed", "screen"),
    [
        ("color off", "plain"),
        ("plain", "plain"),
        ("colour", "colour"),
        ("ANSI on", "colour"),
        ("ansi off", "plain"),
        ("full off", "colour"),
    ],
)
async def test_a_kind_of_screen_is_set_by_its_own_name(pub, typed, screen):
    assert f"SCREEN is now {screen}" in await (await pub.call("alice")).do(f"/set {typed}")


def test_only_listed_names_are_suggested():
    for alias, key in (CHOICE_NAMES | {"color": "screen"}).items():
        assert key in CHOICES
        assert f"Did you mean {key.upper()}?" in GRAMMAR.parse(f"/set {alias}x off", ()).message


async def test_the_listing_keeps_one_row_for_each_at_40_columns(pub):
    alice = await pub.connect("alice")
    alice._writer.write(FORTY_COLUMNS)
    await alice.log_in()
    rows = (await alice.do("/set")).split("\n")
    assert [row.split()[0].lower() for row in rows[: len(CHOICES)]] == list(CHOICES)
    assert max(map(len, rows)) < 40
