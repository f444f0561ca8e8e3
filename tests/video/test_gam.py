from pathlib import Path

import pytest

from door.errors import SetupError
from door.games.video.gam import find_game, read_gam, site_games
from door.games.video.paytable import PayLine, PayTable

TEXT = "* Ours\n[Café]\nWild Royal; RFW; 250; 4000\n\n a remark\n10s or Better; 1P; 1\nWild; 02\n"
CAFE = PayTable(
    "Café", (PayLine("Wild Royal", "RFW", 250, 4000), PayLine("10s or Better", "1P", 1, 5)), (0,), 1
)
SAMPLE = Path(__file__).parents[3] / "shared/samples/games.gam"


def saved(folder, text, name="own.gam", encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp437", "cp1252"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("02\n", "02\r\n\x1a"),
        ("\n", ";;\n"),
        ("; ", "\t;\xa0"),
        ("RFW", "rfw"),
        ("4000", "4,000"),
        ("Wild; 02", "WILD 20"),
        ("Wild; 02", "wild; 2\nWild; 0"),
        ("Wild Royal", '"Wild Royal"'),
        ("Wild Royal", "Wild \x1b[31mRoyal"),
    ],
)
def test_a_file_reads_however_it_was_saved(tmp_path, caplog, encoding, old, new):
    text = TEXT.replace(old, new)
    if encoding.startswith("cp") and "\x1b" in new:
        # The detector takes a file for binary if more than one byte in a hundred is a control character.
        with pytest.raises(SetupError, match="save it as UTF-8"):
            read_gam(saved(tmp_path, text, encoding=encoding))
    else:
        assert read_gam(saved(tmp_path, text, encoding=encoding)) == {"Café": CAFE}
    assert not caplog.messages


def test_every_fault_is_listed(tmp_path):
    lines = {
        "Flush; FL; 6": "before any [Name]",
        "[Empty]": "no line that pays",
        "[Open": "in brackets",
        "Flush; FX; 6": "'FX' is not a hand code",
        "Flush; FL": "this has 2",
        "Flush; FL; 4.000": "'4.000' is not a pay",
        "Flush; FL; 1,5": "'1,5' is not a pay",
        "Flush; FL; 6; -1": "'-1' is not a pay",
        "Flush; FL; " + "9" * 5000: "too large",
        "; FL; 6": "no name",
        "Pair; 1P; 1": "lowest rank",
        "Wild; 10": "not a list of wild ranks",
        "Wild; 00": "one joker",
    }
    first, second = saved(tmp_path, "\n".join(lines), "A.GAM"), saved(tmp_path, "[]", "b.gam")
    with pytest.raises(SetupError) as error:
        site_games(tmp_path)
    *faults, last = str(error.value).split("\n")
    for number, (fault, reason) in enumerate(zip(faults, lines.values(), strict=True), 1):
        assert fault.startswith(f"{first}, line {number}: ")
        assert reason in fault
    assert last.startswith(f"{second}, line 1: ")


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        (" Straight; ST; 4", "starts with a space"),
        ("\tWild; 2", "starts with a space"),
        ("Five; 5X; 9", "no wild cards"),
        ("All wild; 02; 9", "no joker"),
        ("Flush; FL; 7", "Line 2 has the code FL too"),
        ("Twos or Better; 1P; 1", "tens or better"),
    ],
)
def test_a_doubtful_line_gets_a_warning(tmp_path, caplog, line, warning):
    assert "Mine" in read_gam(saved(tmp_path, f"[Mine]\nFlush; FL; 6\n{line}"))
    [message] = caplog.messages
    assert "line 3" in message
    assert warning in message


def test_the_last_of_a_name_wins_and_keeps_its_place(tmp_path, caplog):
    saved(tmp_path, "[Mine]\nFlush; FL; 1\n[Mine]\nFlush; FL; 2\n[JOKER POKER]\nFlush; FL; 3", "MINE.GAM")
    saved(tmp_path, "\0\5", "._MINE.GAM")
    empty = saved(tmp_path, "")
    games = list(site_games(tmp_path).values())
    assert len(games) == 11
    assert [(games[at].name, games[at].lines[0].pay) for at in (4, 10)] == [("JOKER POKER", 3), ("Mine", 2)]
    assert caplog.messages == [f"{empty}: There are no games in it."]


@pytest.mark.skipif(not SAMPLE.exists(), reason="the DOS sample isn't on this machine")
def test_the_dos_sample_loads():
    assert [len(table.lines) for table in read_gam(SAMPLE).values()] == [12, 9]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("deuces", "Deuces Wild"),
        ("joker", "Joker Poker"),
        ("double bonus", "Jacks or Better - Double Bonus"),
        ("bonus", "Jacks or Better - Bonus"),
        ("7s", "7's Wild"),
        ("7", "Deuces Wild - Full Pay"),
        ("JACKS-OR-BETTER", "Jacks or Better"),
        ("deuceswild", "Deuces Wild"),
        ("deuces and joker", "Deuces & Joker Wild"),
        ("wild deuces", None),
        ("11", None),
        ("0", None),
        ("?", None),
        ("", None),
    ],
)
def test_a_game_is_found(typed, name):
    assert find_game(site_games(None), typed) == name
