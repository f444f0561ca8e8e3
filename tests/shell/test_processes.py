"""Real server processes, on the real clock."""

import json
import re
import shlex
import signal
import stat
from contextlib import AsyncExitStack

import pytest

from door.services.node import DATABASE
from tests.nodes.database import sql
from tests.support.client import PASSWORD, Client, play_out
from tests.support.process import QUICK_SETTINGS, serving, shell

OUR_LINE = re.compile(r"\d{4}-\d\d-\d\d [\d:,]+ INFO .*")


@pytest.fixture
def state(tmp_path):
    """Deadlines so far off that a slow machine can't meet one."""
    patient = "poker:\n  delay_seconds: 600\n  wait_seconds: 600\naudit:\n  deadline_seconds: 600\n"
    (tmp_path / "pokerdoor.yaml").write_text(QUICK_SETTINGS + patient)
    return tmp_path


@pytest.fixture
async def call():
    async with AsyncExitStack() as lines:

        async def call(server, name):
            client = await Client.connect(server.telnet, name)
            lines.callback(client.hang_up)
            client.welcome = await client.log_in()
            return client

        yield call


async def deal_and_bet(ann, bob):
    await ann.do("start")
    await bob.do("join 1")
    await ann.do("deal")
    await bob.expect("Your turn to bet")
    assert "You bet 5" in await bob.do("bet 5")


async def cards(client):
    return re.findall(r"Your hand: .*", await client.do("hand"))[-1]


@pytest.mark.slow
async def test_a_hand_across_two_servers(state, call):
    async with serving(state, "--node", "east") as east, serving(state, "--node", "west") as west:
        ann, bob = await call(east, "Ann"), await call(west, "Bob")
        assert re.search(r"Bob.*west", await ann.do("who"))
        await deal_and_bet(ann, bob)
        assert " wins " in await play_out(ann, bob)
        assert (await shell("check", "--state", state))[0] == 0
    [(checksum, review)] = sql(state, "SELECT checksum, review FROM hands WHERE status = 'settled'")
    assert list(json.loads(review).values()) == [checksum, checksum]


async def test_after_kill_9_the_hand_goes_on_with_the_same_cards(state, call):
    async with serving(state) as server:
        ann, bob = await call(server, "Ann"), await call(server, "Bob")
        await deal_and_bet(ann, bob)
        before = await cards(ann), await cards(bob)
        server.kill()
    async with serving(state) as server:
        ann, bob = await call(server, "Ann"), await call(server, "Bob")
        assert before[0] in ann.welcome
        assert before[1] in bob.welcome
        assert "You call 5" in await ann.do("call")
        assert " wins " in await play_out(ann, bob)
    assert sql(state, "SELECT id, status FROM hands") == [(1, "settled")]
    assert (await shell("check", "--state", state))[0] == 0


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
async def test_a_signal_stops_the_server_cleanly_mid_hand(state, call, stop):
    async with serving(state) as server:
        ann, bob = await call(server, "Ann"), await call(server, "Bob")
        await deal_and_bet(ann, bob)
        stranger = await Client.connect(server.telnet)
        await stranger.expect("Name:")
        server.send_signal(stop)
        for client in (ann, bob, stranger):
            assert "The door is closing" in await client.closed()
            client.hang_up()
        assert (await server.stdout.read()).endswith(b"pokerdoor has stopped.\n")
        assert await server.wait() == 0
    log = (state / "server.log").read_text().splitlines()
    assert log
    assert [line for line in log if not OUR_LINE.fullmatch(line)] == []
    assert sql(state, "SELECT status FROM hands") == [("playing",)]
    assert sql(state, "SELECT * FROM logins") == []


@pytest.mark.slow
async def test_the_banner_tells_how_to_call_and_how_to_make_the_first_sysop(state):
    async with serving(state) as server:
        assert f"telnet 127.0.0.1 {server.telnet}" in server.banner
        assert f"ssh -p {server.ssh} " in server.banner
        assert "serve --host 0.0.0.0" in server.banner
        assert f"user add NAME --sysop --state {state}" in server.banner
        assert stat.S_IMODE((state / DATABASE).stat().st_mode) == 0o600
        added = await shell("user", "add", "Sam", "--sysop", "--state", state, stdin=PASSWORD)
        assert added == (0, "Added Sam, a sysop.\n", "")
    async with serving(state) as server:
        assert "--sysop" not in server.banner


async def test_play_over_a_pipe(state):
    typed = ["Ann", "y", PASSWORD, PASSWORD, "start", "deal", "hand", "balance"]
    status, out, err = await shell("play", "--state", state, stdin="\n".join(typed) + "\n")
    assert (status, err) == (0, "")
    assert "[AI] joins table 1" in out
    assert "Your hand: 1:" in out
    assert "800 in your wallet" in out
    assert PASSWORD not in out
    assert sql(state, "SELECT * FROM logins") == []


@pytest.mark.slow
async def test_the_banners_hints_keep_the_flags_that_were_given(state):
    config = state / "friday night.yaml"
    config.write_text(QUICK_SETTINGS)
    async with serving(state, "--config", config, "--node", "east") as server:
        hints = [shlex.split(line)[1:] for line in server.banner.splitlines() if "--" in line]
    site = ["--state", str(state), "--config", str(config)]
    assert hints == [
        ["serve", "--host", "0.0.0.0", "--telnet", "0", "--ssh", "0", "--node", "east", *site],
        ["user", "add", "NAME", "--sysop", *site],
    ]


@pytest.mark.slow
async def test_a_board_with_no_secret_is_warned_of_at_start(state):
    (state / "pokerdoor.yaml").write_text(
        "boards:\n"
        "  - {id: OPEN, addresses: [127.0.0.1], name_field: 1}\n"
        "  - {id: SAFE, addresses: [127.0.0.2], name_field: 1, secret: sesame}\n"
        "  - {id: DOOR, sysop_level: 90}\n"
    )
    async with serving(state, "--rlogin", "0"):
        log = (state / "server.log").read_text()
    assert re.findall(r"WARNING The board (\w+) has no secret", log) == ["OPEN"]
