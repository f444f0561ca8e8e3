import re
import time

import pytest
from msgspec import json

from door.games.contract import Player
from door.games.poker._takings import NET, month_tally
from door.messages._headlines import BigPot, Champion
from tests.nodes.database import sql

CALLERS = {
    "José_Ruiz@OWL": 1_234_567,
    "Łukasz_the_very_long@TWELVE_CHARS": 900,
    "山田@OWL": -40,
}


@pytest.fixture
def season(played):
    now = time.time()
    for seq, (name, net) in enumerate(CALLERS.items(), 1):
        player = 10 + seq
        sql(played, "INSERT INTO accounts VALUES (?, ?, ?, '', 0, 'board', 0, '', '')", player, name, name)
        board = name.partition("@")[2]
        sql(played, "INSERT INTO board_accounts VALUES (?, ?, NULL, '', '', '', '', 0)", player, board)
        for tally in (NET, month_tally(now)):
            sql(played, "INSERT INTO tallies VALUES (?, ?, ?)", player, tally, net)
        who = Player(player, name)
        news = [BigPot(now, who, "Seven-card stud", 5000, "full house, kings over sevens")]
        news += [Champion(now, who, "The Friday", 300, 9)] * (seq == 1)
        sql(
            played, "INSERT INTO posts VALUES ('news:royals', ?, 0, NULL, ?)", seq, json.encode(news).decode()
        )
    sql(played, "INSERT INTO streams VALUES ('news:royals', 3)")
    return played


def test_it_prints_the_leaders_and_the_news(pokerdoor, season):
    status, out, err = pokerdoor("scores")
    assert (status, err) == (0, "")
    assert re.search(r"1\. Jose_Ruiz@OWL +\+1,234,567 +1\. Jose_Ruiz@OWL", out)
    assert "Ann" in out
    assert "Jose_Ruiz@OWL won The Friday (9 players), for 300." in out
    assert all(char == "\n" or " " <= char <= "~" for char in out)


def test_one_boards_callers(pokerdoor, season):
    out = pokerdoor("scores", "--board", "twelve_chars", "--top", "1")[1]
    assert re.search(r"1\. Lukasz\S+ \+900", out)
    assert "won 5,000" in out
    assert "OWL" not in out
    assert "Ann" not in out


def test_the_files_fit_a_boards_screen_and_replace_the_old_whole(pokerdoor, season):
    ansi, plain = season / "scores.ans", season / "scores.asc"
    ansi.write_text("old")
    ansi.chmod(0o640)
    with ansi.open() as being_shown:
        assert pokerdoor("scores", "--ansi", ansi, "--ascii", plain) == (0, "", "")
        assert being_shown.read() == "old"
    assert [path.stat().st_mode & 0o777 for path in (ansi, plain)] == [0o640, 0o644]
    assert b"Jos\x82_Ruiz" in ansi.read_bytes()
    assert b"\x1b[1;33m" in ansi.read_bytes()
    assert b"\xc4" * 79 in ansi.read_bytes()
    for text in (re.sub(rb"\x1b\[[\d;]+m", b"", ansi.read_bytes()), plain.read_bytes()):
        assert text.count(b"\n") == text.count(b"\r\n")
        assert max(map(len, text.splitlines())) == 79
    assert not list(season.glob(".scores*"))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--board HAWK", "Choose from OWL or TWELVE_CHARS"),
        ("--board a/b", "needs a tag"),
        ("--ansi {0}/none/a", "its folder doesn't exist"),
        ("--ansi {0}", "it is a folder"),
        ("--ascii {0}/pokerdoor.db", "isn't a text file"),
        ("--ansi {0}/a --ascii {0}/a", "a file each"),
    ],
)
def test_mistakes(pokerdoor, season, flags, cause):
    status, out, err = pokerdoor("scores", *flags.format(season).split())
    assert (status, out) == (1, "")
    assert cause in err


def test_a_new_room(pokerdoor):
    pokerdoor("user", "add", "Ann", stdin=b"secret")
    out = pokerdoor("scores")[1]
    assert (out.count("Nobody yet."), out.count("Nothing yet.")) == (2, 1)
