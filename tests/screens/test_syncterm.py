"""SyncTERM's window, and terminals that are asked about themselves behind a board."""

import asyncio
import codecs
import sys

import pytest

from door.net._probe import QUESTIONS, Answers, Probe
from tests.boards.conftest import greeting
from tests.boards.drops import door32, write
from tests.support.emulator import Emulator
from tests.support.process import PIPE, POKERDOOR, ROOT

SYNCTERM = ("syncterm", "cp437")
BOARD = "boards: [{id: GOLD, addresses: [127.0.0.1], name_field: 2, secret: sesame}]"


class BehindABoard(Emulator):
    """No telnet: all that the door can learn, it learns by asking."""

    def __init__(self, streams, term, charset, size, *, answers=True):
        super().__init__(*streams, term, charset, size, None)
        self._decode = codecs.getincrementaldecoder(charset)("replace").decode
        # pyte knows only DEC's way to save the cursor.
        self._stream.feed = lambda text, feed=self._stream.feed: feed(
            text.replace("\x1b[s", "\x1b7").replace("\x1b[u", "\x1b8")
        )
        if answers:
            self.screen.write_process_input = self.type

    async def sync(self):
        """There is no timing mark, so each pattern names the last thing that its test needs."""


@pytest.fixture
async def rlogin(pub):
    (pub.state / "pokerdoor.yaml").write_text(BOARD)
    port = await (await pub.serve()).listeners.open_rlogin("127.0.0.1", 0)
    callers = []

    async def rlogin(*client, secret="sesame", named="", **options):
        streams = await asyncio.open_connection("127.0.0.1", port)
        callers.append(caller := BehindABoard(streams, *client, **options))
        caller.type(greeting(secret, "Ann", named))
        return caller

    yield rlogin
    for caller in callers:
        caller.hang_up()


@pytest.mark.parametrize("size", [(80, 24), (60, 20)], ids=str)
async def test_chat_leaves_no_old_text(pub, dial, size):
    alice, bob = await dial("alice", *SYNCTERM, size), await pub.call("bob")
    await alice.do("start", "Table 1 is open")
    await bob.do("join 1")
    alice.type("half a li")
    await alice.until("^> half a li$")
    for line in ("a line that is longer than the next", "short"):
        await bob.do(f"say {line}")
    await alice.do("ne", "<alice> half")
    assert [row.split("<")[-1] for row in alice.rows[-4:]] == [
        "bob> a line that is longer than the next",
        "bob> short",
        "alice> half a line",
        ">",
    ]


async def test_a_reply_taller_than_the_screen_reads_as_it_does_elsewhere(dial):
    screens = []
    for name, term in (("alice", "syncterm"), ("bob", "ansi")):
        caller = await dial(name, term, "cp437", (60, 16))
        since = len(caller.raw)
        caller.type("help glossary\r")
        await caller.until_sent(b"\r\n", since)
        screens.append(caller.rows[2:])
    assert screens[0] == screens[1]


@pytest.mark.parametrize(("client", "left"), [(SYNCTERM, "> abd"), (("xterm", "utf-8"), "> acd")])
async def test_del_is_the_delete_key_only_in_syncterm(dial, client, left):
    caller = await dial("alice", *client)
    caller.type("abcde\b\x1b[D\x1b[D\x7f")
    await caller.until(f"^{left}$")


@pytest.mark.parametrize(
    ("client", "size"), [(SYNCTERM, (60, 20)), (("xterm", "utf-8"), (132, 36))], ids=["SyncTERM", "UTF-8"]
)
async def test_an_rlogin_caller_gets_its_own_size_and_characters(rlogin, client, size):
    caller = await rlogin(*client, size)
    await caller.until("Hello, Ann")
    await caller.do("say olé\rstart\rdeal", r"[♥♦♣♠](?s:.*)Your turn to bet(?s:.*)^>\Z")
    await caller.do("say voilà", r"<Ann@GOLD> voilà\n>\Z")
    assert caller.rows[0].startswith(" Table 1")
    assert caller.screen.margins.bottom == size[1] - 1
    assert "\ufffd" not in caller.text
    assert (b"\x1b[?1000h" in caller.raw) == (client == SYNCTERM)


async def test_a_welcome_sent_in_the_wrong_characters_is_sent_again(rlogin):
    caller = await rlogin("xterm", "utf-8", (80, 24), secret="")
    await caller.until("█▀▀▄(?s:.*)Create account")
    assert "\ufffd" not in caller.text
    assert caller.text.count("Welcome to") == 1


async def test_a_terminal_that_never_answers_is_neither_held_up_nor_marked(rlogin):
    caller = await rlogin("ansi", "cp437", (80, 24), secret="", answers=False)
    await caller.until("█▀▀▄(?s:.*)Create account")  # though the clock stands still
    assert QUESTIONS in caller.raw
    assert "ä".encode().decode("cp437") not in caller.text
    assert "█" in "".join(caller.rows[:3])


@pytest.mark.parametrize("keys", ["cp437", "utf-8"])
async def test_a_board_may_translate_the_screen_and_not_the_keys(rlogin, keys):
    caller = await rlogin("ansi", "cp437", (80, 24))
    await caller.until("Hello, Ann")
    caller.type("say olé, Straße\r".encode(keys))
    await caller.until("<Ann@GOLD> olé, Straße$")


async def test_a_dumb_terminal_is_not_asked(rlogin):
    caller = await rlogin("dumb", "ascii", (80, 24), named="dumb/9600")
    await caller.until("Hello, Ann")
    assert b"\x1b" not in caller.raw


async def test_a_choice_made_for_the_boards_terminal_type_still_holds(rlogin):
    silent = await rlogin("ansi", "cp437", (80, 24), answers=False)
    await silent.do("set charset ascii\rsay done", "<Ann@GOLD> done")
    caller = await rlogin(*SYNCTERM, (80, 24))
    await caller.until("Hello, Ann")
    await caller.do("say olé", "<Ann@GOLD> ole")


def test_answers_may_be_split_anywhere_and_mixed_with_typing():
    probe = Probe()
    heard = b"hi\x1b[=67;84;101;114;109;1;324c\r\x1b[7;3Rx\x1b[20;60R"
    *early, last = (probe.feed(bytes([byte])) for byte in heard)
    assert (any(early), last) == (False, Answers(syncterm=True, utf8=False, columns=60, rows=20))


def test_shift_f3_is_no_answer():
    assert Probe().feed(b"\x1b[1;2R" * 3) is None


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="doors are launched as on Unix")
async def test_under_a_door_syncterm_gets_its_size_suits_and_mouse(tmp_path):
    drop = write(tmp_path, "door32.sys", door32(ansi=1))
    command = (*POKERDOOR, "door", drop, "--state", tmp_path)
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, cwd=ROOT)
    try:
        caller = BehindABoard((process.stdout, process.stdin), *SYNCTERM, (60, 20))
        await caller.until("minutes left")
        await caller.do("start", "DEAL  ")
        caller.click(*caller.find("DEAL  "))
        await caller.until("[♥♦♣♠]")
        assert b"\x1b[?1000h" in caller.raw
        assert caller.screen.margins.bottom == 19
    finally:
        process.terminate()
        await process.communicate()
