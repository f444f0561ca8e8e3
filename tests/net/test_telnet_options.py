import asyncio
import re

import pytest
from telnetlib3.telopt import (
    BINARY,
    CMD_EOR,
    DO,
    DONT,
    EC,
    ECHO,
    EL,
    EOR,
    GA,
    IAC,
    IS,
    NAWS,
    SB,
    SE,
    SGA,
    TM,
    TTYPE,
    WILL,
    WONT,
)

from tests.support.client import PATIENCE_S

OPTION = re.compile(rb"\xff([\xfb-\xfe])(.)", re.DOTALL)
AGREEMENT = {WILL: DO, WONT: DONT, DO: WILL, DONT: WONT}
TERMINAL = IAC + DO + SGA + IAC + DO + ECHO
SIZE = IAC + WILL + NAWS + IAC + SB + NAWS + bytes([0, 80, 0, 24]) + IAC + SE


def named(term):
    return IAC + WILL + TTYPE + IAC + WONT + NAWS + IAC + SB + TTYPE + IS + term + IAC + SE


class Caller:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    async def say(self, data, until=b""):
        """All that comes back, as far as a timing mark sent once `until` has come."""
        self.writer.write(data)
        async with asyncio.timeout(PATIENCE_S):
            heard = await self.reader.readuntil(until) if until else b""
            self.writer.write(IAC + DO + TM)
            return heard + (await self.reader.readuntil(IAC + WILL + TM))[:-3]

    async def agree_to_all(self, heard):
        """Answers even an answer. Gives what was said until the server fell silent."""
        said = []
        for _ in range(100):
            if not (options := OPTION.findall(heard)):
                return said
            said += options
            heard = await self.say(b"".join(IAC + AGREEMENT[verb] + option for verb, option in options))
        raise AssertionError("The negotiation loops.")


@pytest.fixture
async def dial(listeners):
    port = await listeners.open_telnet("127.0.0.1", 0)
    caller = Caller(*await asyncio.open_connection("127.0.0.1", port))

    async def negotiate(opening, answers=b""):
        caller.greeting = await caller.say(opening) + await caller.say(answers + b"hi\r\n", b"got <hi>")
        return caller

    yield negotiate
    caller.writer.transport.abort()


@pytest.mark.parametrize(
    ("opening", "answers", "mark"),
    [
        (named(b"Mudlet"), IAC + DO + EOR, IAC + CMD_EOR),
        (named(b"Mudlet"), IAC + DONT + EOR, IAC + GA),
        (named(b"TinTin++"), b"", IAC + GA),
        (named(b"TinTin++"), IAC + DO + SGA, b""),
        (named(b"unlisted"), IAC + DONT + SGA + IAC + DONT + ECHO, IAC + GA),
        (named(b"xterm"), TERMINAL + IAC + DO + EOR, IAC + CMD_EOR),
        (named(b"xterm"), TERMINAL, b""),
        (IAC + WONT + TTYPE + IAC + WONT + NAWS, IAC + DONT + SGA + IAC + DONT + ECHO, b""),  # nc -t
    ],
)
async def test_a_prompt_is_marked_for_a_client_that_looks_for_it(host, dial, opening, answers, mark):
    caller = await dial(opening, answers)
    heard = await caller.say(b"one\r\n", b"got <one>")
    assert heard.endswith(b"\r\n> " + mark)
    assert heard.count(IAC) == bool(mark)
    host.terminals[0].write_line("news")
    assert (await caller.say(b"", b"news")).endswith(b"news\r\n> " + mark)
    host.terminals[0].ring()
    assert await caller.say(b"", b"\a") == b"\a"
    assert (IAC + WILL + EOR in caller.greeting) == (
        b"Mudlet" in opening or b"TinTin" in opening or EOR in answers
    )


async def test_netcat_gets_no_command_but_the_first(dial):
    caller = await dial(b"")
    heard = caller.greeting + await caller.say(b"hide\nsesame\nlast\n", b"got <last>")
    assert heard.startswith(IAC + DO + TTYPE)
    assert heard[3:].isascii()


@pytest.mark.parametrize(
    ("verb", "option"),
    [(DONT, ECHO), (DONT, SGA), (DONT, BINARY), (WONT, BINARY), (WONT, TTYPE), (WONT, NAWS)],
)
async def test_turning_an_option_off_is_acknowledged_once(host, dial, verb, option):
    caller = await dial(named(b"xterm"), TERMINAL + IAC + DO + BINARY + IAC + WILL + BINARY + SIZE)
    assert await caller.say(IAC + verb + option) == IAC + AGREEMENT[verb] + option
    assert await caller.say(IAC + verb + option) == b""
    assert host.terminals[0].echoes == (option != ECHO)


async def test_a_refusal_gets_no_answer(dial):
    caller = await dial(named(b"xterm"), TERMINAL)
    assert (
        await caller.say(
            b"".join(IAC + verb + option for verb in (DONT, WONT) for option in (BINARY, EOR, TM))
        )
        == b""
    )


async def test_a_client_that_answers_every_answer_starts_no_loop(dial):
    caller = await dial(named(b"xterm"), TERMINAL)
    said = await caller.agree_to_all(await caller.say(IAC + DONT + SGA + IAC + DO + SGA))
    assert said[-1] == (WILL, SGA)


async def test_answers_that_cross_the_next_password_leave_it_hidden(dial):
    caller = await dial(named(b"Mudlet"))
    heard = await caller.say(b"hide\r\nsesame\r\nhide\r\n", b"got <hide>")
    assert await caller.agree_to_all(heard) == [(WILL, ECHO), (WONT, ECHO), (WILL, ECHO)]


@pytest.mark.parametrize(
    ("opening", "answers"), [(named(b"xterm"), TERMINAL), (named(b"Mudlet"), b""), (b"", b"")]
)
async def test_erase_character_and_erase_line_edit_the_line(host, dial, opening, answers):
    caller = await dial(opening, answers)
    erase = IAC + EC
    typed = erase + "bet 10é0".encode() + erase * 2 + b"\r\nallin\x1b[D" + IAC + EL + b"fold\r\n"
    await caller.say(typed, b"got <fold")
    assert host.lines == ["hi", "bet 10", "fold"]
