"""Each kind of file has a limit, and a short refusal that names the file and the limit."""

import pytest

from door.errors import SetupError
from door.games.video.gam import read_gam
from door.net.certificate import tls_context
from door.net.host_keys import load_host_keys
from door.settings.schema import read_yaml

HAND = (
    "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\nstarting_stacks = [9, 9]\n"
    "actions = ['d dh p1 ????', 'd dh p2 ????', '{}']\n"
)
BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(20))
CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(40))


def _saved(tmp_path, name, text):
    (path := tmp_path / name).write_text(text)
    return path


@pytest.mark.parametrize(
    ("name", "read", "text", "limit"),
    [
        ("a.yaml", read_yaml, "# junk\n" * 40_000, "larger than 256 KB"),
        ("a.yaml", read_yaml, BOMB, "20,000 values"),
        ("a.yaml", read_yaml, CHAIN, "32 levels"),
        ("a.yaml", read_yaml, "[" * 100_000, "32 levels"),
        ("a.yaml", read_yaml, "- " * 100 + "x", "32 levels"),
        ("a.gam", read_gam, "junk\n" * 60_000, "larger than 256 KB"),
        ("ssh_host_ed25519_key", lambda path: load_host_keys(path.parent), "x" * 2**21, "larger than 1 MB"),
        ("a.pem", lambda path: tls_context(path.parent, path.name), "x" * 2**21, "larger than 1 MB"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_file_over_its_limit(tmp_path, name, read, text, limit):
    with pytest.raises(SetupError, match=limit) as refusal:
        read(path := _saved(tmp_path, name, text))
    assert str(path) in str(refusal.value) and len(str(refusal.value)) < len(str(path)) + 100


def test_a_gam_files_faults_and_warnings_are_cut_short(tmp_path):
    warnings, path = [], _saved(tmp_path, "a.gam", "junk\n [Indented]\n" * 50)
    with pytest.raises(SetupError) as refusal:
        read_gam(path, warnings.append)
    assert str(refusal.value).splitlines()[20:] == [f"{path}: It has 30 more faults."]
    assert warnings[20:] == [f"{path}: It has 30 more warnings."]


def test_a_gam_file_is_read_no_further_than_its_hundredth_fault(tmp_path):
    with pytest.raises(SetupError) as refusal:
        read_gam(path := _saved(tmp_path, "a.gam", "x\n" * 128_000))
    lines = str(refusal.value).splitlines()
    assert lines[19].startswith(f"{path}, line 20: ")
    assert lines[20:] == [f"{path}: It has the limit of 100 faults, so the rest is unread."]


@pytest.mark.parametrize(
    ("text", "lines", "last"),
    [
        (HAND.format("p2 cc', '" * 40_000), 1, "The hand at line 1 is larger than the limit of 256 KB."),
        ("a." * 1000 + "a = 1", 1, "The key on line 1 has more than the limit of 32 parts."),
        ("".join(f"[{n}]\n{HAND.format('junk')}" for n in range(25)), 21, "It has 5 more problems."),
        ("+01 +02 +03 +04 +05\n" * 2000, 21, "the limit of 1,000 problems, so the rest is unread."),
    ],
    ids=["hand", "key", "hands", "log"],
)
def test_a_replays_refusal_is_short(pokerdoor, tmp_path, text, lines, last):
    status, _, told = pokerdoor("replay", _saved(tmp_path, "a.phh", text))
    assert (status, len(told.splitlines())) == (1, lines)
    assert "a.phh" in told and told.endswith(f"{last}\n")


def test_a_long_file_is_read_whole_and_its_lines_are_counted_from_its_start(pokerdoor, tmp_path, monkeypatch):
    monkeypatch.setattr("door.games.poker.phh._pieces.MOST_HAND_KB", 1)
    text = "".join(f"[{n}]\n{HAND.format('p2 f')}" for n in range(30))
    status, shown, _ = pokerdoor("replay", "--stacks", path := _saved(tmp_path, "a.phhs", text))
    assert (status, shown.splitlines()) == (0, [f"{path}[{n}]: 10 8" for n in range(30)])
    assert "at line 211," in pokerdoor("replay", _saved(tmp_path, "a.phhs", text + "junk\n"))[2]
