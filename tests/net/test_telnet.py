import zlib

import pytest
from telnetlib3.telopt import DO, ECHO, IAC, IS, NAWS, SB, SE, TTYPE, WILL

from door.errors import SetupError

MCCP3 = bytes([87])


def subnegotiation(body):
    return IAC + SB + body + IAC + SE


async def negotiated(telnet, term):
    offers = IAC + WILL + TTYPE + IAC + WILL + NAWS
    answers = subnegotiation(TTYPE + IS + term) + subnegotiation(NAWS + bytes([0, 100, 0, 40]))
    client, writer = await telnet(offers + answers)
    await client.expect("\ufffd")  # The request for the terminal type, which is not UTF-8.
    writer.write(IAC + DO + ECHO)
    await client.expect("Welcome")
    return client, writer


async def test_a_client_is_known_by_its_type_and_size(host, telnet):
    client, writer = await negotiated(telnet, b"SyncTERM")
    terminal = host.terminals[0]
    assert (terminal.charset, terminal.echoes, terminal.columns, terminal.rows) == ("cp437", True, 100, 40)
    writer.write(b"caf" + subnegotiation(NAWS + bytes([0, 255, 255, 0, 50])) + b"\x82\r\0")
    await client.expect("got <caf")
    assert (host.lines, terminal.columns, terminal.rows) == (["café"], 255, 50)


async def test_a_line_end_split_across_packets_is_one_line_end(host, telnet):
    client, writer = await telnet(b"zero\n")
    for packet, line in ((b"one\r", "one"), (b"\ntwo\r" + IAC, "two"), (b"\xf1\0three\n", "three")):
        writer.write(packet)
        await client.expect(f"got <{line}>")
    assert host.lines == ["zero", "one", "two", "three"]


async def test_a_secret_typed_ahead_is_neither_echoed_nor_recalled(host, telnet):
    client, writer = await negotiated(telnet, b"xterm")
    writer.write(b"shown\rhide\rsesame\r\x1b[A\x1b[A again\r")
    await client.expect("got <shown again>")
    assert "sesame" in host.lines
    assert "> shown" in client.transcript
    assert "sesame" not in client.transcript


async def test_half_a_typed_line_is_not_played_when_the_caller_goes(host, telnet):
    client, writer = await negotiated(telnet, b"xterm")
    writer.write(b"bet 10")
    writer.write_eof()
    await client.closed()
    assert host.lines == []


async def test_compressed_input_is_never_inflated(host, telnet):
    client, writer = await telnet(b"\n" + IAC + WILL + MCCP3 + IAC + DO + MCCP3 + subnegotiation(MCCP3))
    await client.expect("Welcome")
    writer.write(zlib.compress(b"allin\n" * 20).replace(IAC, IAC + IAC) + b"\nplain\n")
    await client.expect("got <plain>")
    assert "allin" not in host.lines


@pytest.mark.parametrize("body", [b"", NAWS, NAWS + b"\1", TTYPE, TTYPE + IS + b"\xe9", b"\xc9" + b"x" * 900])
async def test_a_malformed_or_unknown_option_is_skipped(host, telnet, body):
    client, _ = await telnet(subnegotiation(body) + b"fold\n")
    await client.expect("got <.*>")
    assert host.lines == ["fold"]


@pytest.mark.parametrize("filler", [b"x", IAC + IAC])
async def test_a_huge_subnegotiation_ends_the_call_with_the_reason(host, telnet, filler):
    client, _ = await telnet(IAC + SB + TTYPE + IS + filler * 1500)
    assert "limited to 1,024 bytes" in await client.closed()
    assert host.lines == []


async def test_a_bug_is_logged_and_the_caller_is_told(telnet, caplog):
    client, _ = await telnet(b"crash\n")
    assert "Something went wrong on our side" in await client.closed()
    assert "RuntimeError: a bug" in caplog.text
    caplog.clear()


async def test_a_port_in_use_is_explained(listeners):
    port = await listeners.open_telnet("127.0.0.1", 0)
    with pytest.raises(SetupError, match=f"port {port}: the port is in use"):
        await listeners.open_telnet("127.0.0.1", port)
