import stat
import subprocess
import sys

import asyncssh
import pytest

from door.errors import SetupError
from door.net.host_keys import load_host_keys
from tests.support.client import PASSWORD, Client


async def shell(connection):
    writer, reader, _ = await connection.open_session(term_type="xterm", term_size=(100, 40), encoding=None)
    client = Client(reader, writer)
    await client.expect("Welcome")
    return client, writer


@pytest.mark.parametrize(("name", "verified"), [("alice", True), ("stranger", False)])
async def test_only_a_checked_password_verifies_a_name(host, ssh, name, verified):
    await shell(await ssh(name, password=PASSWORD))
    assert (host.terminals[0].claimed_name, host.terminals[0].verified) == (name, verified)


async def test_wrong_passwords_end_the_connection(ssh):
    guesses = ["one", "two", "three", PASSWORD]

    class Guesser(asyncssh.SSHClient):
        def password_auth_requested(self):
            return guesses.pop(0)

    with pytest.raises(asyncssh.PermissionDenied, match="the limit is 3 a connection"):
        await ssh("alice", client_factory=Guesser, preferred_auth="password")


async def test_a_resize_or_a_bad_byte_does_not_end_the_call(host, ssh):
    client, writer = await shell(await ssh())
    assert host.terminals[0].columns == 100
    writer.channel.change_terminal_size(60, 20)
    writer.write(b"a\xffb\r\n")
    await client.expect("got <a\ufffdb>")
    assert (host.terminals[0].columns, host.terminals[0].rows) == (60, 20)


@pytest.mark.parametrize("wanted", [{"command": "who"}, {"subsystem": "sftp"}, {"subsystem": "other"}])
async def test_commands_and_subsystems_are_refused(host, ssh, wanted):
    with pytest.raises(asyncssh.ChannelOpenError):
        await (await ssh()).open_session(**wanted)
    assert host.terminals == []


async def test_more_channels_are_refused_and_the_shell_goes_on(ssh):
    connection = await ssh()
    client, _ = await shell(connection)
    with pytest.raises(asyncssh.ChannelOpenError, match="one session a connection"):
        await connection.open_session()
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_connection(*connection.get_extra_info("peername"))
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.start_server(print, "127.0.0.1", 0)
    client.send("fold")
    await client.expect("got <fold>")


async def test_a_connection_that_opens_no_shell_runs_out_of_time(host, ssh):
    idle = await ssh()
    client, _ = await shell(await ssh())
    await host.clock.advance(host.limits.login_seconds)
    await idle.wait_closed()
    client.send("fold")
    await client.expect("got <fold>")


@pytest.mark.parametrize("algorithm", ["ssh-ed25519", "rsa-sha2-256"])
async def test_the_saved_host_keys_are_served_with_a_cipher_that_syncterm_has(ssh, key_dir, algorithm):
    saved = [key.public_data for key in load_host_keys(key_dir)]
    connection = await ssh(
        server_host_key_algs=[algorithm], encryption_algs=["aes256-ctr"], mac_algs=["hmac-sha2-256"]
    )
    assert connection.get_server_host_key().public_data in saved


def test_host_keys_are_for_the_owner_only(key_dir):
    assert stat.S_IMODE(key_dir.stat().st_mode) == 0o700
    assert [stat.S_IMODE(path.stat().st_mode) for path in key_dir.iterdir()] == [0o600, 0o600]


@pytest.mark.parametrize("damage", [b"", b"not a key"])
def test_a_damaged_host_key_is_reported_and_left_alone(tmp_path, damage):
    path = tmp_path / "ssh_host_ed25519_key"
    path.write_bytes(damage)
    with pytest.raises(SetupError, match="ssh_host_ed25519_key is damaged"):
        load_host_keys(tmp_path)
    assert path.read_bytes() == damage


def test_loading_the_ssh_library_prints_nothing(pytestconfig):
    command = [sys.executable, "-c", "import door.net.ssh"]
    assert subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, check=True).stderr == b""


async def test_no_cipher_is_offered_that_needs_an_empty_packet_before_each_write(ssh):
    with pytest.raises(asyncssh.KeyExchangeFailed):
        await ssh(encryption_algs="*cbc*")


async def test_a_write_is_one_packet_and_keys_can_still_be_changed(ssh, monkeypatch):
    connection = await ssh(rekey_bytes=1)
    client, writer = await shell(connection)
    kinds = []
    monkeypatch.setattr(connection, "log_received_packet", lambda kind, *_: kinds.append(kind))
    for word in ("one", "two", "three"):
        writer.write(f"{word}\r".encode())
        await client.expect(f"got <{word}>")
    assert asyncssh.constants.MSG_NEWKEYS in kinds
    assert asyncssh.constants.MSG_IGNORE not in kinds
