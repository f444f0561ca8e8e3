import asyncio

import pytest

from door.boards.caller import BoardCaller
from door.clock import SystemClock
from door.services.accounts import BoardAccounts
from door.services.runtime import AuditTrail
from door.settings.model import Settings
from door.store.store import open_store
from tests.support.pub import Pub


def logs_in(state, name, password):
    async def attempt():
        pub = Pub(state)
        try:
            return await (await pub.serve()).node.accounts.verify(name, password, "127.0.0.1") is not None
        finally:
            await pub.close()

    return asyncio.run(attempt())


def test_add_promote_demote_and_list(pokerdoor):
    def listed():
        return [line.split() for line in pokerdoor("user", "list")[1].splitlines()]

    assert pokerdoor("user", "add", "Ann")[0] == 1  # no password
    assert pokerdoor("user", "list") == (0, "There are no accounts yet.\n", "")
    assert pokerdoor("user", "add", "Ann", stdin=b"secret\n") == (0, "Added Ann.\n", "")
    assert pokerdoor("user", "add", "Bob", "--sysop", stdin=b"secret") == (0, "Added Bob, a sysop.\n", "")
    assert listed() == [["Ann", "1000", "chips"], ["Bob", "1000", "chips", "sysop"]]
    assert pokerdoor("user", "promote", "ANN") == (0, "Ann is a sysop.\n", "")
    assert pokerdoor("user", "demote", "bob") == (0, "Bob is not a sysop.\n", "")
    assert listed() == [["Ann", "1000", "chips", "sysop"], ["Bob", "1000", "chips"]]


def test_a_new_password_replaces_the_old(pokerdoor, tmp_path):
    pokerdoor("user", "add", "Ann", stdin=b"old secret\n")
    assert logs_in(tmp_path, "Ann", "old secret")
    changed = pokerdoor("user", "password", "ann", stdin=b"\xef\xbb\xbfnew secret\r\n")
    assert changed == (0, "Ann has a new password.\n", "")
    assert logs_in(tmp_path, "Ann", "new secret")
    assert not logs_in(tmp_path, "Ann", "old secret")


@pytest.mark.parametrize(
    ("args", "stdin", "cause"),
    [
        ("add ann", b"secret\n", "is taken"),
        ("add Ànn", b"secret\n", "looks too much like Ann"),
        ("add ann --sysop", b"secret\n", "user promote ann"),
        ("add 7up", b"secret\n", "starts with a letter"),
        ("add Cat", b"", "No password"),
        ("add Cat", b"no\n", "at least 4"),
        ("password Ann", b"\n", "at least 4"),
        ("password Cat", b"secret\n", "no account named Cat"),
        ("promote Cat", b"", "no account named Cat"),
        ("demote Cat", b"", "no account named Cat"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(pokerdoor, played, args, stdin, cause):
    before = pokerdoor("user", "list")
    status, out, err = pokerdoor("user", *args.split(), stdin=stdin)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err
    assert pokerdoor("user", "list") == before


@pytest.mark.parametrize(("args", "listed"), [((), "serve"), (("user",), "promote"), (("-h",), "check")])
def test_a_bare_command_shows_help(pokerdoor, args, listed):
    status, out, err = pokerdoor(*args)
    assert (status, err) == (0, "")
    assert listed in out


@pytest.mark.parametrize("place", [0, 1, 2])
def test_state_and_config_go_before_or_after_the_subcommand(pokerdoor, tmp_path, place):
    (tmp_path / "rich.yaml").write_text("chips:\n  starting: 5000\n")
    args = ["user", "add", "Ann"]
    args[place:place] = ["--state", tmp_path / "club", "--config", tmp_path / "rich.yaml"]
    assert pokerdoor(*args, stdin=b"secret\n") == (0, "Added Ann.\n", "")
    listed = pokerdoor("--state", tmp_path / "overruled", "user", "list", "--state", tmp_path / "club")
    assert listed[1].split() == ["Ann", "5000", "chips"]


def test_the_hint_to_promote_keeps_the_state_folder(pokerdoor, played):
    assert (
        f"user promote Ann --state {played}"
        in pokerdoor("--state", played, "user", "add", "Ann", "--sysop")[2]
    )


def test_rename_and_delete(pokerdoor):
    pokerdoor("user", "add", "Ann", stdin=b"secret")
    pokerdoor("user", "add", "Bill", "--sysop", stdin=b"secret")
    for args, cause in {
        "rename Ann bill": "is taken",
        "rename Ann BiII": "looks too much like Bill",
        "rename Ann Dealer": "could be taken for",
        "rename Ann Ann": "already",
        "delete Bill --yes": "only sysop",
        "delete Ann": "Nothing was deleted",
    }.items():
        status, _, err = pokerdoor("user", *args.split())
        assert (status, cause in err) == (1, True), err
    assert pokerdoor("user", "rename", "ann", "ANN") == (0, "Ann is now ANN.\n", "")
    asked = "ANN has 1000 chips. Delete ANN for good? [y/N] Deleted ANN.\n"
    assert pokerdoor("user", "delete", "ann", stdin=b"Y\r\n") == (0, asked, "")
    assert pokerdoor("user", "list")[1].split() == ["Bill", "1000", "chips", "sysop"]
    assert pokerdoor("check", "--all")[0] == 0


def test_a_boards_alias_is_answered_with_the_accounts_name(pokerdoor, tmp_path):
    async def first_call():
        store, clock = await open_store(tmp_path / "pokerdoor.db"), SystemClock()
        accounts = BoardAccounts(store, AuditTrail(store, clock), clock, Settings)
        await accounts.account_of(BoardCaller("OWL", "Mary Ann"))
        await store.close()

    asyncio.run(first_call())
    for args in (("delete", "Mary Ann", "--yes"), ("promote", "mary_ann"), ("rename", "Mary Ann@OWL", "Zoe")):
        status, _, err = pokerdoor("user", *args)
        assert status == 1 and err.endswith(f"no account named {args[1]}. Did you mean Mary_Ann@OWL?\n")
    assert pokerdoor("user", "promote", "Zed")[2].endswith("no account named Zed.\n")
