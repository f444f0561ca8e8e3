import logging

import asyncssh
import pytest

from commands.cli.log import OneLine, OutageOnce
from door.store.errors import Unavailable, Undecided
from tests.calls.scenes import held
from tests.support.client import PASSWORD


async def change(client, *answers):
    for line in ("/password", *answers):
        client.send(line)
    return await client.news()


async def test_a_password_changes_only_at_the_hidden_prompts(room):
    assert "not sent" in await room.bob.do("/password hunter2")
    assert "didn't match" in await change(room.bob, PASSWORD, "hunter2", "hunter3")
    assert "at least" in await change(room.bob, PASSWORD, "h2", "h2")
    assert "is changed" in await change(room.bob, PASSWORD, "hunter2", "hunter2")
    assert await room.east.node.accounts.verify("bob", "hunter2", "")
    assert "isn't your old password" in await change(room.bob, PASSWORD, "hunter4", "hunter4")
    await room.news(room.ann)
    assert "hunter" not in room.ann.transcript + room.bob.transcript


async def test_a_key_logs_in_its_owner_until_it_is_removed(room, ssh):
    key, other = (asyncssh.generate_private_key("ssh-ed25519", comment="my laptop") for _ in range(2))
    line = key.export_public_key().decode().strip()
    assert "isn't a whole" in await room.bob.do(f"/key add {line[:40]}")
    assert "private key" in await room.bob.do("/key add -----BEGIN OPENSSH PRIVATE KEY-----")
    assert "Key added" in await room.bob.do(f"/key add {line}")
    assert "already" in await room.bob.do(f"/key {line}")
    assert f"1. ssh-ed25519 {key.get_fingerprint()} my laptop" in await room.bob.do("/key")

    async def denied(name, key):
        with pytest.raises(asyncssh.PermissionDenied):
            async with ssh(name, client_keys=[key]):
                pass

    await denied("ann", key)
    await denied("bob", other)
    async with ssh("BOB", client_keys=[key]) as bob:
        assert "Password" not in await bob.expect("Hello, Bob")
        assert "Key removed" in await bob.do("/key remove 1")
    await denied("bob", key)


async def test_the_log_is_one_line_an_event_with_no_secret(room, caplog):
    caplog.set_level(logging.INFO, "door")
    caplog.set_level(logging.INFO, "commands")
    await room.deal()
    cards = held(await room.news(room.bob))
    await room.bob.do("/password hunter2")
    await room.bob.do("whisper ann hunter3")
    await change(room.bob, PASSWORD, "hunter4", "hunter4")
    await change(room.bob, "hunter5", "hunter6", "hunter6")
    await room.do(room.ann, "kill 1")
    try:
        raise ValueError(f"hunter7\n{cards}")
    except ValueError as error:
        fault = logging.makeLogRecord({"msg": "two\nlines", "exc_info": (ValueError, error, None)})
    lines = [OneLine().format(record) for record in (*caplog.records, fault)]
    log = "\n".join(lines)
    assert len(log.splitlines()) == len(lines)
    for event in (
        "Bob changed their password",
        "wrong password for Bob",
        "Ann killed table 1",
        "ValueError at",
    ):
        assert event in log
    assert not [secret for secret in ("hunter", PASSWORD, *cards) if secret in log]


def test_an_outage_is_logged_every_ten_seconds_and_hides_nothing_else():
    once, locked = OutageOnce(), Unavailable("locked")

    def shown(at, cause, words="unavailable: %s"):
        return once.filter(logging.makeLogRecord({"msg": words, "args": (cause,), "created": at}))

    assert [at for at in range(25) if shown(at, locked)] == [0, 10, 20]
    assert shown(25, Unavailable("full"))
    assert shown(25, locked, "Can't hear other nodes: %s")
    assert all(shown(25, cause) for cause in ("Bob", "Bob", Undecided("lost"), Undecided("lost")))
