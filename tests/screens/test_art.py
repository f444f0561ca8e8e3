from pathlib import Path

import pyte
import pytest

from door.cells import as_lines
from door.screen.ansi_art import read_art

SAMPLES = Path(__file__).with_name("art")
ICE = b"\x1b[?33h"
FULL_ROW = b"x" * 80


def drawn(art):
    screen = pyte.Screen(81, 4)
    pyte.Stream(screen).feed("\r\n".join(as_lines(read_art(art))))
    return screen


@pytest.fixture
def shown(pub, dial):
    async def call(sample, *client, **options):
        (pub.state / "welcome.ans").write_bytes((SAMPLES / sample).read_bytes())
        caller = await dial(None, *client, **options)
        await caller.until("^Name:")
        return caller

    return call


async def test_ice_colours_are_bright_backgrounds(shown):
    caller = await shown("ice-colours.ans")
    assert caller.rows[0] == "bright blue behind, not blinking"
    assert {(cell.bg, cell.blink) for cell in caller.screen.buffer[0].values()} == {("brightblue", False)}


async def test_reverse_swaps_the_colours(shown):
    caller = await shown("reverse.ans")
    assert caller.rows[0] == "black on red"
    assert {(cell.fg, cell.bg) for cell in caller.screen.buffer[0].values()} == {("black", "red")}


async def test_control_codes_are_the_pcs_glyphs(shown):
    assert (await shown("low-glyphs.ans")).rows[0] == "a↑b☺c▼d|"


@pytest.mark.parametrize(
    ("term", "row"),
    [("syncterm", b"a\x18b\x01c\x1fd|\r\n"), ("ansi", b"a^b@cvd|\r\n"), ("vt100", b"a^b@cvd|\r\n")],
)
async def test_a_low_glyph_takes_one_column_without_unicode(shown, term, row):
    assert row in (await shown("low-glyphs.ans", term, "cp437")).raw


async def test_syncterm_gets_ice_colours_from_its_palette(shown):
    caller = await shown("ice-colours.ans", "syncterm", "cp437")
    assert {(cell.bg, cell.blink) for cell in caller.screen.buffer[0].values()} == {("5c5cff", False)}


@pytest.mark.parametrize("columns", [40, 80, 100])
async def test_the_last_column_is_drawn_with_wrapping_off(shown, columns):
    caller = await shown("column-80.ans", size=(columns, 24))
    row = f"L{'0' * 78}R"[:columns]
    assert caller.rows[:2] == [row, "second row"]
    assert (f"\x1b[?7l{row}\x1b[?7h\r\n".encode() in caller.raw) == (columns <= 80)


async def test_a_script_gets_the_whole_row_as_plain_text(pub):
    (pub.state / "welcome.ans").write_bytes("½æ".encode("cp437") + b"0" * 77 + b"Rnext")
    script = await pub.connect()
    assert (await script.expect("Name:")).startswith(f"1a{'0' * 77}R\nnext\nWelcome")


@pytest.mark.parametrize(
    ("style", "cell"),
    [
        (b"\x1b[7m", ("black", "white", False, False)),
        (b"\x1b[7;1;31;44m", ("blue", "red", True, False)),
        (b"\x1b[7;38;2;1;2;3;104m", ("brightblue", "010203", False, False)),
        (b"\x1b[31;7;27m", ("red", "default", False, False)),
        (b"\x1b[31;7m\x1b[m", ("default", "default", False, False)),
        (b"\x1b[31m\x1b[>4m", ("red", "default", False, False)),
        (b"\x1b[1;5;31;44m", ("red", "blue", True, True)),
        (b"\x1b[5;31ma\x1b[0;32m", ("green", "default", False, False)),
        (b"\x1b[1;5;31ma\x1b[25m", ("red", "default", True, False)),
        (ICE + b"\x1b[5m", ("default", "brightblack", False, False)),
        (ICE + b"\x1b[5;7;32m", ("black", "brightgreen", False, False)),
        (ICE + b"\x1b[5;44ma\x1b[25m", ("default", "blue", False, False)),
        (ICE + b"\x1b[5;48;2;1;2;3m", ("default", "010203", False, False)),
    ],
)
def test_attributes_combine_as_on_a_pc(style, cell):
    screen = drawn(style + b"#")
    last = screen.buffer[0][screen.cursor.x - 1]
    assert (last.data, last.fg, last.bg, last.bold, last.blink) == ("#", *cell)


@pytest.mark.parametrize(
    ("art", "rows"),
    [
        (bytes([*range(1, 7), 11, *range(14, 26), *range(28, 32), 127]), ["☺☻♥♦♣♠♂♫☼►◄↕‼¶§▬↨↑↓∟↔▲▼⌂"]),
        (b"old\fa\ab\bc\0d", ["ac d"]),
        (b"a\x1b[8mbc\x1b[28md", ["a  d"]),
        (b"abcd\x1b[3G\x1b[K\x1b[Eabcd\x1b[2G\x1b[1K", ["ab", "  cd"]),
        (b"\x1b[200CR", [" " * 79 + "R"]),
        (FULL_ROW + b"\x1b[2Cb", ["x" * 80, "  b"]),
        (FULL_ROW + b"\tb", ["x" * 80, " " * 8 + "b"]),
        (FULL_ROW + b"\x1b[Ab", ["b" + "x" * 79]),
        (FULL_ROW + b"\x1b[s\r\n\x1b[ub", ["x" * 80, "b"]),
        (FULL_ROW + b"\x1b[m\x1b[K\r\nb", ["x" * 80, "b"]),
    ],
)
def test_each_character_lands_in_its_cell(art, rows):
    assert "\n".join(row.rstrip() for row in drawn(art).display).rstrip().split("\n") == rows
