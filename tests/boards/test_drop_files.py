import os
from pathlib import Path

import pytest

from door.boards.caller import BoardCaller
from door.boards.drop_file import read_drop_file
from door.errors import SetupError
from tests.boards.drops import PASSWORD, door32, door_sys, dorinfo, write

SAMPLES = Path(__file__).parents[3] / "shared/samples/dropfiles"
FILES = [
    (
        "DOOR32.SYS",
        door32("Straße Zoë", link=2, handle=5, node=4),
        (BoardCaller("B", "Straße Zoë", "Real 7", 7, 50), 30, False, 4, None, 5),
    ),
    (
        "DOOR32.SYS",
        door32("", link=2, ansi=3),
        (BoardCaller("B", "Real 7", "Real 7", 7, 50), 30, True, 1, None, None),
    ),
    ("DOOR.SYS", door_sys(), (BoardCaller("B", "Ann Real", "Ann Real", 9, 60), 25, True, 3, 43, None)),
    (
        "DOOR.SYS",
        [*door_sys(), "", *["A note, not an alias"] * 25],
        (BoardCaller("B", "Ann Real", "Ann Real", 9, 60), 25, True, 3, 43, None),
    ),
    ("DOOR.SYS", door_sys("Ann", "NG"), (BoardCaller("B", "Ann", "Ann Real", 9, 60), 25, False, 3, 43, None)),
    (
        "DORINFO2.DEF",
        dorinfo("Al", "Lee"),
        (BoardCaller("B", "Al Lee", security=20), 15, True, 2, None, None),
    ),
    (
        "DORINFOA.DEF",
        [*dorinfo("Al", "Al"), -1],
        (BoardCaller("B", "Al", security=20, place="Here"), 15, True, 10, None, None),
    ),
]


@pytest.mark.parametrize(("name", "lines", "expected"), FILES)
def test_each_kind_however_it_is_saved(tmp_path, name, lines, expected):
    styles = [("\r\n", "cp437"), ("\n", "cp437"), ("  \r\n", "utf-8-sig"), ("\r", "utf-16")]
    for number, style in enumerate(styles):
        folder = tmp_path / str(number)
        write(folder, name.lower() if number else name, lines, *style)
        assert read_drop_file(folder, "B")[1:] == read_drop_file(folder / name, "B")[1:] == expected


@pytest.mark.parametrize("line", [32, 37, 42])
@pytest.mark.parametrize("figure", ["", "1999", "12/24/26", "555-0100", "N"])
def test_a_note_is_never_the_alias(tmp_path, line, figure):
    lines = [*door_sys(), "", *["Do not edit it by hand."] * 10]
    lines[line - 1] = figure
    for end in (37, 42):
        assert read_drop_file(write(tmp_path, "DOOR.SYS", lines[:end]), "B").caller.alias == "Ann Real"


@pytest.mark.parametrize("birth", ["", "Invalid date", "01/02/70"])
def test_the_long_form_needs_no_birth_date(tmp_path, birth):
    lines = door_sys("Ann")
    lines[31] = birth
    assert read_drop_file(write(tmp_path, "DOOR.SYS", lines), "B").caller.alias == "Ann"


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample drop files aren't here")
def test_the_samples(tmp_path):
    aliases = set()
    for sample in SAMPLES.glob("*/*"):
        copy = tmp_path / sample.name.swapcase()
        copy.write_bytes(sample.read_bytes().replace(b"\r\n", b"\n"))
        drop = read_drop_file(sample.parent, "B")
        assert read_drop_file(copy, "B")[1:] == drop[1:]
        aliases.add(drop.caller.alias)
    assert aliases == {"Zoë", "Night Owl", "nightowl", "Test Caller"}
    assert read_drop_file(SAMPLES / "short-with-notes", "B").caller.alias == "Test Caller"


@pytest.mark.parametrize(
    ("name", "lines", "fault"),
    [
        ("DOOR32.SYS", [], "line 1: missing"),
        ("DOOR32.SYS", door32()[:6], "line 7: missing"),
        ("DOOR32.SYS", door32(link=7), "line 1: expected the kind of link"),
        ("DOOR32.SYS", door32(minutes="9" * 5000), "line 9: expected the minutes"),
        ("DOOR.SYS", door_sys("Ann")[:33], "line 34: missing"),
        ("DOOR.SYS", ["0", *door_sys()[:-1]], "line 10|line 15: expected the security"),
        ("DORINFO1.DEF", dorinfo("", "\x1b[2J"), "line 7: expected the caller's name"),
        ("CHAIN.TXT", door32(), "a drop file's name is"),
    ],
)
def test_a_fault_names_the_file_and_line(tmp_path, name, lines, fault):
    with pytest.raises(SetupError, match=f"{name}.*({fault})") as error:
        read_drop_file(write(tmp_path, name, lines), "B")
    assert PASSWORD not in str(error.value)


def test_a_folder_never_gives_an_earlier_caller(tmp_path):
    with pytest.raises(SetupError, match="holds no drop file"):
        read_drop_file(tmp_path, "B")
    os.utime(write(tmp_path, "DOOR32.SYS", door32("Earlier")), (0, 0))
    write(tmp_path, "DORINFO1.DEF", dorinfo("Now", ""))
    assert read_drop_file(tmp_path, "B").caller.alias == "Now"
    write(tmp_path, "DORINFO2.DEF", dorinfo("Other", ""))
    with pytest.raises(SetupError, match="Name one of them"):
        read_drop_file(tmp_path, "B")
