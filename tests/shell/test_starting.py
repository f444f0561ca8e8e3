"""Coming back after a reboot, when PostgreSQL may be later than its nodes."""

import asyncio
import configparser
import re
import signal
from contextlib import asynccontextmanager

import pytest
import yaml

from commands.cli import serve
from tests.boards.drops import door32, write
from tests.support.postgres import cluster_or_skip
from tests.support.process import PIPE, POKERDOOR, ROOT

SERVE = ("serve", "--telnet", "0", "--ssh", "0")


@pytest.fixture(scope="module")
def server():
    with cluster_or_skip("fsync=off") as cluster:
        yield cluster


@pytest.fixture
def stopped(server):
    server.stop()
    return server


@asynccontextmanager
async def running(state, cluster, *args):
    command = (*POKERDOOR, *args, "--state", state, "--database", cluster.url)
    node = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=ROOT)
    try:
        yield node
    finally:
        if node.returncode is None:
            node.terminate()
        await node.communicate()


@pytest.mark.slow
async def test_a_server_waits_and_says_so(tmp_path, stopped):
    async with running(tmp_path, stopped, *SERVE) as node:
        assert b"Waiting up to 120 seconds for it to start." in await node.stderr.readline()
        stopped.start()
        assert b"telnet" in await node.stdout.readuntil(b"is ready")


@pytest.mark.slow
async def test_a_server_waits_through_recovery(tmp_path, stopped):
    """A standby that takes no reads answers as a server does while it replays its log."""
    stopped.put("standby.signal", b"")
    stopped.put("postgresql.auto.conf", b"hot_standby = off\n")
    stopped.start()
    async with running(tmp_path, stopped, *SERVE) as node:
        assert re.search(b"the database system is .* Waiting up to", await node.stderr.readline())
        stopped._run("pg_ctl", "promote")
        assert b"telnet" in await node.stdout.readuntil(b"is ready")


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_ends_the_wait(tmp_path, stopped, number):
    async with running(tmp_path, stopped, *SERVE) as node:
        assert b"Waiting" in await node.stderr.readline()
        node.send_signal(number)
        assert await node.communicate() == (b"pokerdoor has stopped.\n", b"")
        assert node.returncode == 0


@pytest.mark.slow
async def test_a_door_tells_its_caller_and_stops_on_a_signal(tmp_path, stopped):
    async with running(tmp_path, stopped, "door", write(tmp_path, "DOOR32.SYS", door32())) as node:
        assert b"postgresql" not in await node.stdout.readuntil(b"Waiting for the database")
        node.terminate()
        assert await node.wait() == 0
    assert "can't be reached" in (tmp_path / "pokerdoor.log").read_text()


@pytest.mark.slow
def test_the_wait_is_bounded_and_other_commands_have_none(pokerdoor, stopped, monkeypatch):
    monkeypatch.setattr(serve, "CALLER_WAIT_S", 1)
    status, _, error = pokerdoor("play", "--database", stopped.url)
    assert (status, error.count("Waiting"), "Gave up after 1 second." in error) == (1, 1, True)
    status, _, error = pokerdoor("check", "--database", stopped.url)
    assert (status, "Waiting" in error, "can't be reached" in error) == (1, False, True)


def test_docker_starts_every_service_again():
    """It doesn't start an `on-failure` one when the daemon restarts."""
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    assert {service["restart"] for service in services.values()} == {"unless-stopped"}


def test_the_systemd_unit_waits_for_the_network_and_never_gives_up():
    unit = configparser.ConfigParser()
    unit.read_string(re.search(r"\[Unit\][^`]*", (ROOT / "docs/boards.md").read_text(encoding="utf-8"))[0])
    assert set(unit["Unit"]["After"].split()) == {"network-online.target", "postgresql.service"}
    assert (unit["Unit"]["Wants"], unit["Unit"]["StartLimitIntervalSec"]) == ("network-online.target", "0")
    assert (unit["Service"]["Restart"], unit["Install"]["WantedBy"]) == ("on-failure", "multi-user.target")
