import pytest

from door.net._paste import MOST_CHARACTERS, MOST_LINES, Paste
from door.net.keys import Key, KeyDecoder
from tests.support.client import Client

START, END = b"\x1b[200~", b"\x1b[201~"
ON, OFF = "\x1b[?2004h", "\x1b[?2004l"
QUESTION = r"Run the \d+ pasted lines\? \[y/N\] "


def pasted(data):
    return START + data + END


@pytest.fixture
def sit(ssh):
    async def sit(term="xterm"):
        writer, reader, _ = await (await ssh()).open_session(encoding=None, term_type=term)
        client = Client(reader, writer)
        client.type = writer.write
        await client.expect("> ")
        return client

    return sit


def test_a_paste_is_one_piece_of_text_wherever_packets_split_it():
    data = pasted("é\tb\r\n\x1b[A\x15c\r\0\x1b[M".encode()) + b"\r"
    for cut in range(len(data)):
        decoder = KeyDecoder()
        keys = decoder.feed(data[:cut], "utf-8") + decoder.feed(data[cut:], "utf-8")
        assert keys == ["é b\nc\n", Key.ENTER]
        assert isinstance(keys[0], Paste)


def test_an_endless_paste_is_not_kept():
    decoder = KeyDecoder()
    for packet in (START, *[b"x" * 4096] * 100):
        assert decoder.feed(packet, "utf-8") == []
    assert len(decoder.feed(END, "utf-8")[0]) <= MOST_CHARACTERS + 4096


@pytest.mark.parametrize(
    ("term", "times"), [("xterm", 1), ("syncterm", 1), ("ansi", 0), ("dumb", 0), (None, 0)]
)
async def test_the_mode_is_on_for_the_visit_where_the_terminal_has_it(host, sit, term, times):
    client = await sit(term)
    assert client.transcript.count(ON) == times
    host.terminals[0].ansi = False  # as on a plain screen
    host.terminals[0].close()
    await client.closed()
    assert client.transcript.count(OFF) == times


@pytest.mark.parametrize("text", [b"fold", b"fold\r", b"\r\nfold\r\n\r\n", b"fo\x03\x04ld"])
async def test_one_pasted_line_is_only_typed(host, sit, text):
    client = await sit()
    client.type(b"say " + pasted(text) + b" now\r")
    await client.expect("got <")
    assert host.lines == ["say fold now"]


@pytest.mark.parametrize("answer", [b"\r", b"n\r", b"call\r", b"y\x03", b"\x04", pasted(b"y\ry\r") + b"\r"])
async def test_several_lines_are_dropped_without_a_yes(host, sit, answer):
    client = await sit()
    client.type(b"draft" + pasted(b"allin\rfold\r"))
    await client.expect(QUESTION)
    client.type(answer + b"!\r")
    assert "The paste was dropped." in await client.expect("got <")
    assert host.lines == ["draft!"]


async def test_a_yes_runs_each_line_under_its_own_prompt(host, sit):
    client = await sit()
    client.type(b"say " + pasted(b"one\r\rhide\rsesame\rlast"))
    await client.expect("Run the 4 pasted lines")
    assert host.lines == []
    client.type(b"Y\r" + b"\x1b[A" * 9 + b"!\r")
    await client.expect("got <say one!>")
    assert host.lines == ["say one", "hide", "sesame", "last", "say one!"]
    assert "sesame" not in client.transcript


async def test_a_paste_at_a_password_prompt_is_never_shown(host, sit):
    client = await sit()
    client.type(b"hide\r" + pasted(b"sesame\rsesame\r"))
    await client.expect("several lines, and a password is one")
    client.type(pasted(b"sesame\r") + b"\rnext\r")
    await client.expect("got <next>")
    assert host.lines == ["hide", "sesame", "next"]
    assert "sesame" not in client.transcript


@pytest.mark.parametrize("text", [b"a\r" * (MOST_LINES + 1), b"x" * MOST_CHARACTERS + b"\rfold\r"], ids=len)
async def test_too_large_a_paste_is_dropped_whole(host, sit, text):
    client = await sit()
    client.type(pasted(text) + b"y\r")
    assert "the limit is 100 lines and 65,536 characters" in await client.expect("got <")
    assert host.lines == ["y"]


def test_ctrl_c_leaves_a_paste_that_never_ends():
    decoder = KeyDecoder()
    packets = (START + b"allin\r", b"\x03", b"who\r")
    assert [key for packet in packets for key in decoder.feed(packet, "utf-8")] == ["who", Key.ENTER]


async def test_a_script_is_never_asked(host, call):
    client, _ = await call(pasted(b"one\ntwo\n") + b"three\n")
    await client.expect("got <three>")
    assert host.lines == ["one", "two", "three"]
    assert "\x1b" not in client.transcript
