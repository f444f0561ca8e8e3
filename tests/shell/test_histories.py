import tomllib

import pytest

from tests.nodes.database import sql
from tests.phh.test_reading import DEAL, history

WALK = history(f"{DEAL}; p3 f; p1 f", players=["Ann", "Bob", "Cat"])


def saved(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_stacks_are_printed(pokerdoor, tmp_path, encoding):
    path = saved(tmp_path, "walk.phh", WALK.replace("\n", "\r\n").replace(" = ", "\xa0= "), encoding)
    assert pokerdoor("replay", path, "--stacks") == (0, f"{path}: 99 101 100\n", "")


def test_the_hand_is_told(pokerdoor, tmp_path):
    status, out, _ = pokerdoor("replay", saved(tmp_path, "walk.phh", WALK))
    assert status == 0
    assert {"Ann holds As Ah.", "Cat folds.", "Final stacks: Ann 99, Bob 101, Cat 100"} <= set(
        out.split("\n")
    )


def test_broken_files_do_not_stop_the_others(pokerdoor, tmp_path):
    saved(tmp_path, "1.phh", history(f"{DEAL}; p1 f"))
    saved(tmp_path, "2.phh", "not toml")
    saved(tmp_path, "3.phhs", f"[1]\n{WALK}[2]\nvariant = 'NT'\n[3]\n{WALK}")
    status, out, err = pokerdoor("replay", tmp_path / "absent.phh", tmp_path, "--stacks")
    assert status == 1
    assert out.splitlines() == [f"{tmp_path / '3.phhs'}[{n}]: 99 101 100" for n in (1, 3)]
    reasons = ("Can't read", "1.phh: action 4, 'p1 f': That is out of turn", "isn't TOML", "[2]: Missing")
    assert all(reason in line for reason, line in zip(reasons, err.splitlines(), strict=True))


def test_stacks_are_computed_and_a_difference_is_reported(pokerdoor, tmp_path):
    path = saved(tmp_path, "walk.phh", f"{WALK}finishing_stacks = [100, 100, 100]")
    status, out, err = pokerdoor("replay", path, "--stacks")
    assert (status, out) == (1, f"{path}: 99 101 100\n")
    assert "finishing_stacks has 100 100 100" in err


def test_exports_replay(pokerdoor, played):
    _, text, _ = pokerdoor("export")
    assert list(tomllib.loads(text)) == ["1", "2"]
    assert pokerdoor("export", "--out", played / "out")[:2] == (0, f"Wrote 2 hands to {played / 'out'}.\n")
    status, out, err = pokerdoor("replay", saved(played, "all.phhs", text), played / "out", "--stacks")
    stacks = [line.split(": ")[1] for line in out.splitlines()]
    assert (status, err, len(stacks)) == (0, "", 4)
    assert stacks[:2] == stacks[2:]


@pytest.mark.parametrize(("flags", "hidden"), [((), 10), (("--player", "ANN"), 5), (("--all-cards",), 0)])
def test_cards_never_shown_are_hidden(pokerdoor, played, flags, hidden):
    _, text, _ = pokerdoor("export", "--hand", 1, *flags)
    assert "".join(tomllib.loads(text)["actions"]).count("??") == hidden


def test_only_finished_hands_are_exported(pokerdoor, played):
    assert tomllib.loads(pokerdoor("export", "--last", 1)[1])["hand"] == 2
    sql(played, "UPDATE hands SET status = 'playing' WHERE id = 2")
    assert tomllib.loads(pokerdoor("export", "--all-cards")[1])["hand"] == 1
    status, out, err = pokerdoor("export", "--hand", 2, "--all-cards")
    assert (status, out) == (1, "")
    assert "still in play" in err


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (("--hand", 9), "no hand 9"),
        (("--player", "zed"), "no account"),
        (("--hand", 1, "--last", 1), "not both"),
    ],
)
def test_a_mistaken_export_is_refused(pokerdoor, played, flags, reason):
    status, out, err = pokerdoor("export", *flags)
    assert (status, out) == (1, "")
    assert reason in err
