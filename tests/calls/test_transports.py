import asyncssh
import pytest
import telnetlib3

from tests.calls.scenes import chips
from tests.support.client import PASSWORD, Client, play_out


@pytest.fixture
async def ssh(pub):
    """Connects to the pub's own SSH port, with none of this machine's keys or settings."""
    port = await (await pub.serve()).listeners.open_ssh("127.0.0.1", 0, pub.state)

    def connect(name, password=None):
        apart = {"known_hosts": None, "config": None, "client_keys": None, "agent_path": None}
        return asyncssh.connect("127.0.0.1", port, username=name, password=password, **apart)

    return connect


async def shell(connection, name):
    writer, reader, _ = await connection.open_session(term_type="dumb", encoding=None)
    return Client(reader, writer, name)


async def test_ssh_telnet_and_netcat_play_a_hand_at_one_table(pub, ssh):
    async with ssh("alice") as connection:
        alice = await shell(connection, "alice")
        for prompt, line in (("Create account", "y"), ("New password:", PASSWORD), ("Repeat", PASSWORD)):
            await alice.expect(prompt)
            alice.send(line)
        streams = await telnetlib3.open_connection(
            "127.0.0.1", pub.servers[0].port, encoding=False, term="dumb", connect_minwait=0.05
        )
        bob = Client(*streams, "bob")
        await bob.log_in()
        carol = await pub.call("carol")
        await alice.do("start")
        await bob.do("join")
        await carol.do("join")
        await alice.do("deal")
        assert "You bet 5" in await bob.do("bet 5")
        assert " wins 18 with " in await play_out(alice, bob, carol)
        assert sorted([await chips(caller) for caller in (alice, bob, carol)]) == [994, 994, 1012]
        assert "Name:" not in alice.transcript
        assert PASSWORD not in alice.transcript + bob.transcript + carol.transcript
        bob.hang_up()
    assert await pub.problems() == []


async def test_a_known_ssh_name_needs_its_password_and_is_not_asked_twice(pub, ssh):
    await pub.call("alice")
    with pytest.raises(asyncssh.PermissionDenied):
        await ssh("alice")
    async with ssh("ALICE", PASSWORD) as connection:
        assert "Password:" not in await (await shell(connection, "alice")).expect("Hello, alice")


async def test_an_unknown_ssh_name_is_no_way_round_a_password(pub, ssh):
    await pub.call("alice")
    async with ssh("stranger") as connection:
        caller = await shell(connection, "stranger")
        caller.send("n\r\nalice")
        assert "Hello" not in await caller.expect("Password:")
