"""Arbitrary bytes, through a real socket, the line editor and the grammar."""

import re
from random import Random

import pytest

from commands.vocabulary import GRAMMAR
from tests.support.emulator import IAC

ENDS_THE_CALL_OR_ASKS = {"LOGOFF", "QUIT", "PASSWORD", "KEY"}
WORDS = [
    f"{slash}{verb.name} "
    for verb in GRAMMAR.verbs
    if verb.name not in ENDS_THE_CALL_OR_ASKS
    for slash in ("", "/")
]
PIECES = [
    *(
        "\x1b[2J",
        "\x1b[31m",
        "\x1b]0;title\x07",
        "\x9b31m",
        "\x1b[<0;30;12M",
        "\x1b[5~",
        "\x1b[A",
        "\x1b[",
        "\x1b",
    ),
    *(
        "\u202e",
        "\u2066",
        "\ue003",
        "\ue101",
        "\ue00b",
        "\u0301" * 9,
        "好",
        "👩‍👩‍👧",
        "\t",
        "\x7f",
        "\x17",
        "\x07",
    ),
    *("bob ", "bob ", "#room ", "1 ", "20 ", "9" * 30, "As ", "all ", "%s{0}"),
]


def noise(rng):
    parts = [rng.choice(WORDS).encode()] if rng.random() < 0.7 else []
    for _ in range(rng.randint(0, 5)):
        parts.append(rng.choice(PIECES).encode() if rng.random() < 0.7 else rng.randbytes(rng.randint(1, 6)))
    # Ctrl-C and Ctrl-D hang up, and telnet needs its escape doubled.
    return b"".join(parts).translate(None, b"\x03\x04").replace(IAC, IAC + IAC) + b"\r"


@pytest.mark.parametrize("client", [("xterm", "utf-8"), ("syncterm", "cp437"), ("dumb", "ascii")], ids=str)
async def test_nothing_crashes_and_no_control_reaches_another_caller(pub, dial, client):
    rng = Random(client[0])
    alice, bob = await dial("alice", *client), await dial("bob")
    await alice.do("start", "Table 1 is open")
    await bob.do("/set screen plain\rjoin 1", "You join table 1")
    before = len(bob.raw)
    for batch in range(10):
        alice.type(b"".join(noise(rng) for _ in range(40)))
        alice.type(f"\r\x15/join #main\r/say batch{batch}\r")
        await bob.until(f"batch{batch}")
    heard = bob.raw[before:].decode()
    assert heard.count("alice") > 40
    assert not re.search("[\0-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ue000-\uf8ff]", heard)
    assert await pub.problems() == []
