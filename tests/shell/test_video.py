import asyncio
import shutil
import tomllib

import pytest

from door.cards.card import cards_text
from door.games.video.gam import site_games
from door.games.video.log import read_line
from tests.shell.test_mistakes import complaint
from tests.support.pub import Pub
from tests.video.test_log import JACKS

MINE = "[Mine]\nFlush; FL; 60\n"


@pytest.fixture(scope="module")
def _drawn(tmp_path_factory):
    async def play(state):
        pub = Pub(state)
        try:
            ann, bob, cat = await pub.call("Ann"), await pub.call("Bob"), await pub.call("Cat")
            for client, lines in (
                (ann, ("video deuces", "d", "hold 1 2", "d", "stand")),
                (bob, ("start",)),
                (cat, ("join 2",)),
                (bob, ("deal",)),
                (cat, ("bet 5",)),
                (bob, ("fold",)),
            ):
                for line in lines:
                    await client.do(line)
        finally:
            await pub.close()

    state = tmp_path_factory.mktemp("drawn")
    asyncio.run(play(state))
    return state


@pytest.fixture
def drawn(_drawn, tmp_path):
    """Ann has played two hands of video poker, and then the others one of poker."""
    return shutil.copytree(_drawn, tmp_path, dirs_exist_ok=True)


def test_a_game_is_analysed_with_no_state_folder(pokerdoor, tmp_path, monkeypatch):
    monkeypatch.setenv("POKERDOOR_STATE", str(tmp_path / "absent"))
    status, out, err = pokerdoor("analyze", "Jacks", "or", "Better")
    assert (status, err, "over 100%" in out) == (0, "", False)
    assert "Return: 99.5439%" in out.splitlines()
    assert not (tmp_path / "absent").exists()
    assert "over 100%" in pokerdoor("analyze", "deuces")[1]


def test_a_file_and_a_site_game_are_analysed(pokerdoor, tmp_path):
    (tmp_path / "mine.gam").write_text(f"{MINE} Straight; ST; 4\n[Yours]\nFlush; FL; 6")
    status, out, err = pokerdoor("analyze", tmp_path / "mine.gam")
    assert (status, out.count("Return: ")) == (0, 2)
    assert "warning" in err and "line 3" in err
    assert out.startswith(pokerdoor("analyze", "mine")[1])


@pytest.mark.parametrize("cards", [["Th Ah Kh Jh 3c"], ["10h", "ah", "kh", "jh", "3c"]])
def test_the_holds_of_a_hand(pokerdoor, cards):
    lines = pokerdoor("analyze", "jacks", "--hand", *cards)[1].splitlines()
    assert lines[2].split() == ["Th", "Ah", "Kh", "Jh", "1234", "18.4894"]
    values = [float(line.split()[-1]) for line in lines[2:34]]
    assert values == sorted(values, reverse=True)


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (("keno",), "The games are: Jacks or Better;"),
        (("absent.gam",), "Can't read absent.gam"),
        (("jacks", "--hand", "As Ks"), "2 cards"),
        (("jacks", "--hand", "As As 2c 3c 4c"), "As is there twice"),
        (("jacks", "--hand", "O As 2c 3c 4c"), "too many jokers"),
        (("--hand", "Ks As 2c 3c 4c"), "Name the game"),
    ],
)
def test_a_mistaken_analysis_is_refused(pokerdoor, args, reason):
    assert reason in complaint(pokerdoor("analyze", *args))


def test_each_fault_of_a_file_gets_a_line(pokerdoor, tmp_path):
    (path := tmp_path / "bad.gam").write_text(f"{MINE}Straight; XX; 4\nTrips; 3X; many\n")
    status, out, err = pokerdoor("analyze", path)
    assert (status, out) == (1, "")
    assert [line.split(": ")[1] for line in err.splitlines()] == [f"{path}, line 3", f"{path}, line 4"]


def test_a_log_is_shown_past_its_bad_lines(pokerdoor, tmp_path):
    (path := tmp_path / "hands.txt").write_bytes(f"+10 +23\r\n\r\n{JACKS}\r\n\x1a".encode("utf-8-sig"))
    status, out, err = pokerdoor("replay", path)
    assert "3. Dealt Jc Jd 4c 6h 7s, held Jc Jd, drew Jh 6d Qs.\n   Jc Jd Jh 6d Qs: 3 of a Kind\n" in out
    assert (status, err.count("\n")) == (1, 1)
    assert f"{path}, line 1: " in err


def test_video_hands_are_exported_and_shown(pokerdoor, drawn):
    status, text, err = pokerdoor("export", "--player", "ann")
    assert (status, err) == (0, "")
    first, second = hands = [read_line(line) for line in text.splitlines()]
    assert (first.held, second.held) == (first.dealt[:2], second.dealt)
    table = site_games(None)["Deuces Wild"]
    for hand in hands:
        line = table.line_for(hand.final, 5)
        assert hand.win == ("" if line is None else table.lines[line].name)
    assert pokerdoor("export", "--format", "LOG")[1] == text
    assert (
        pokerdoor("export", "--hand", 1)[1] + pokerdoor("export", "--format", "log", "--last", 1)[1] == text
    )
    assert pokerdoor("export", "--player", "ann", "--out", drawn / "out")[0] == 0
    status, out, _ = pokerdoor("replay", drawn / "out")
    assert status == 0
    assert all(cards_text(hand.final) in out for hand in hands)


def test_the_formats_are_kept_apart(pokerdoor, drawn):
    assert tomllib.loads(pokerdoor("export")[1])["hand"] == 3
    assert "PHH records only poker" in complaint(pokerdoor("export", "--hand", 1, "--format", "phh"))
    assert "no finished video poker" in complaint(pokerdoor("export", "--player", "bob", "--format", "log"))
