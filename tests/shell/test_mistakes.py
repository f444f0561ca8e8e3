"""Whatever stops the command is told in one line."""

import os
import socket

import pytest

from door.services.node import DATABASE
from tests.nodes.database import sql
from tests.support.process import shell

SERVE = ("serve", "--telnet", 0, "--ssh", 0)
COMMANDS = pytest.mark.parametrize("command", [SERVE, ("play",), ("check",), ("user", "list")], ids=str)


def complaint(result):
    status, out, err = result
    assert status != 0
    assert (out, err.count("\n")) == ("", 1)
    assert err.startswith("pokerdoor: ")
    return err


def wreck_pages(state, table):
    [(page,)] = sql(state, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    [(page_bytes,)] = sql(state, "PRAGMA page_size")
    with (state / DATABASE).open("r+b") as file:
        file.seek((page - 1) * page_bytes)
        file.write(b"\xa5" * page_bytes)


@pytest.mark.parametrize("flag", ["--telnet", "--ssh"])
@pytest.mark.slow
async def test_a_port_in_use(tmp_path, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = complaint(await shell(*SERVE, flag, port, "--state", tmp_path))
    assert f"port {port}: the port is in use" in line


@COMMANDS
def test_a_state_folder_that_cannot_be_made(pokerdoor, tmp_path, command):
    (tmp_path / "file").touch()
    assert "as the state folder" in complaint(pokerdoor(*command, "--state", tmp_path / "file" / "state"))


@pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid() == 0, reason="permissions don't bind this user"
)
def test_a_read_only_state_folder(pokerdoor, tmp_path):
    (tmp_path / "state").mkdir(mode=0o500)
    assert "permission denied" in complaint(pokerdoor(*SERVE, "--state", tmp_path / "state"))


@COMMANDS
def test_a_damaged_header(pokerdoor, played, command):
    database = played / DATABASE
    damaged = b"\xa5" * 100 + database.read_bytes()[100:]
    database.write_bytes(damaged)
    assert "is damaged" in complaint(pokerdoor(*command))
    assert database.read_bytes() == damaged


@pytest.mark.parametrize("table", ["counters", "accounts", "tables", "hand_log", "transfers", "logins"])
def test_damaged_pages_stop_the_server_and_fail_the_check(pokerdoor, played, table):
    wreck_pages(played, table)
    assert "is damaged" in complaint(pokerdoor(*SERVE))
    status, out, err = pokerdoor("check")
    assert status == 1
    assert "damaged" in out + err or "Integrity check" in out


@COMMANDS
def test_a_missing_sql_table(pokerdoor, played, command):
    for table in ("counters", "accounts"):
        sql(played, f"DROP TABLE {table}")
    assert "is damaged" in complaint(pokerdoor(*command))


@COMMANDS
def test_a_newer_database(pokerdoor, played, command):
    sql(played, "PRAGMA user_version = 999")
    assert "from a newer pokerdoor" in complaint(pokerdoor(*command))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("limits: [", "line"),
        ("limits:\n  tabels: 3\n", "tabels"),
        ("poker:\n  wait_seconds: 1\n", "wait_seconds"),
    ],
)
def test_a_bad_settings_file(pokerdoor, tmp_path, text, cause):
    (tmp_path / "pokerdoor.yaml").write_text(text)
    line = complaint(pokerdoor(*SERVE))
    assert "pokerdoor.yaml" in line
    assert cause in line


@COMMANDS
def test_a_missing_config(pokerdoor, tmp_path, command):
    assert "absent.yaml" in complaint(pokerdoor(*command, "--config", tmp_path / "absent.yaml"))


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("serv",), "Did you mean 'serve'"),
        (("zzz",), "serve, play"),
        (("serve", "--telent", 1), "--telent"),
        (("serve", "--telnet", "many"), "many"),
        (("serve", "--telnet"), "--telnet"),
        ((*SERVE, "--telnet", 70000), "0 to 65535"),
        ((*SERVE, "--ssh", -1), "0 to 65535"),
        (("serve", "--host", "", "--state", os.devnull), "--host needs an address"),
        (("user", "add"), "NAME"),
        (("user", "remove"), "remove"),
        (("user", "zzz"), "add, promote, demote, password, list"),
        (("check", "two\nlines"), "two"),
    ],
)
def test_bad_flags(pokerdoor, args, cause):
    assert cause in complaint(pokerdoor(*args))


@pytest.mark.parametrize(
    "command", ["check", "user list", "user promote Ann", "user demote Ann", "user password Ann"]
)
def test_a_mistyped_state_folder_is_not_made_or_filled(pokerdoor, tmp_path, command):
    assert "doesn't exist" in complaint(pokerdoor(*command.split(), "--state", tmp_path / "tpyo"))
    assert "There is no database" in complaint(pokerdoor(*command.split(), "--state", tmp_path))
    assert list(tmp_path.iterdir()) == []
