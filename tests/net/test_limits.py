import asyncio
from unittest.mock import Mock

import asyncssh
import pytest

from door.errors import Refusal
from door.net.switchboard import Switchboard
from door.net.wire import CLOSE_WAIT_S, INPUT_BURST_BYTES
from door.settings.model import Limits


async def test_a_line_over_the_limit_in_bytes_is_discarded_whole(host, call):
    longest = "é" * 512
    client, _ = await call(f"{longest}\n{longest}x\n{'x' * 50_000}\nfold\n".encode())
    assert (await client.expect("got <fold>")).count("the limit is 1,024 bytes") == 2
    assert host.lines == [longest, "fold"]


async def test_fast_lines_are_slowed_and_none_is_dropped(host, call):
    host.limits = Limits(input_burst=3, input_per_second=1)
    client, _ = await call(b"1\n2\n3\n4\n5\n6\n")
    await client.expect("a burst of 3 lines, then 1 a second")
    other, _ = await call(b"other\n")
    await other.expect("got <other>")
    for number in "456":
        assert number not in host.lines
        await host.clock.advance(1)
        await client.expect(f"got <{number}>")
    assert host.lines == ["1", "2", "3", "other", "4", "5", "6"]
    assert client.transcript.count("Slowing") == 1


async def test_fast_bytes_are_slowed_too(host, call):
    client, _ = await call(b"\n" + b"x" * (INPUT_BURST_BYTES + 16_384) + b"\nfold\n")
    await client.expect("32,768 bytes a second")
    assert "fold" not in host.lines
    await host.clock.advance(60)
    await client.expect("got <fold>")


async def test_a_caller_who_stops_reading_is_hung_up_and_the_place_is_freed(host, call, transport):
    host.limits = Limits(connections=2)
    client, writer = await call(b"hello\n")
    await client.expect("got <hello>")
    other, _ = await call(b"other\n")
    await other.expect("got <other>")
    (writer.channel if transport == "ssh" else writer.transport).pause_reading()
    for _ in range(1000):
        host.terminals[0].write_line("x" * 32_768)
        await asyncio.sleep(0)
        if not host.departures.empty():
            break
    assert host.departures.get_nowait() is host.terminals[0]
    await host.clock.advance(CLOSE_WAIT_S)
    other.send("still here")
    await other.expect("got <still here>")
    newcomer, _ = await call(b"\n")
    await newcomer.expect("Welcome")


async def test_the_connection_limit_counts_both_transports_and_is_named_on_both(host, telnet, ssh):
    host.limits = Limits(connections=2, connections_per_address=1)  # Loopback is exempt from the second.
    await ssh()
    admitted, _ = await telnet(b"\n")
    await admitted.expect("Welcome")
    refused, _ = await telnet(b"typed ahead\n")
    assert "the limit is 2 connections" in await refused.closed()
    with pytest.raises(asyncssh.DisconnectError, match="the limit is 2 connections"):
        await ssh()


def test_one_address_has_a_limit_of_its_own(host):
    host.limits = Limits(connections_per_address=2)
    switchboard = Switchboard(host)
    first, second, third = (Mock(address="192.0.2.1", speaks_for_many=lambda: False) for _ in range(3))
    for call in (first, second, Mock(address="192.0.2.2")):
        switchboard.admit(call)
    for _ in range(2):  # A refused call that ends frees no place.
        with pytest.raises(Refusal, match="your address: the limit is 2"):
            switchboard.admit(third)
        switchboard.release(third)
    switchboard.release(first)
    switchboard.admit(third)


async def test_a_piped_script_runs_to_its_unfinished_last_line(host, call):
    lines = [f"{number} {'x' * 500}" for number in range(30)]
    client, writer = await call("\r\n".join(lines).encode())
    writer.write_eof()
    assert f"got <{lines[-1]}>" in await client.closed()
    assert host.lines == lines
