"""Small stand-ins for what Synchronet and ENiGMA½ do to a door."""

import asyncio
import os
import socket
import sys
import threading

import pytest

from commands.cli.door import _screen_of
from door.boards.drop_file import read_drop_file
from door.net import _linger
from door.net.handover import Line, dialled_line
from tests.boards.client import EchoedClient
from tests.boards.drops import door32, write
from tests.boards.test_doors import ends_cleanly, launch  # noqa: F401
from tests.support.process import PIPE, POKERDOOR, ROOT, shell

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs ptys and inherited descriptors")

PAUSE = "Press a key to go back"


@pytest.fixture
def wire():
    """The board's end, and the door's line."""
    ours, theirs = socket.socketpair()
    with ours, theirs, theirs.makefile("rwb", buffering=0) as stream:
        ours.settimeout(30)
        yield ours, Line(stream, stream)
        ours.close()
        for thread in threading.enumerate():
            if thread.name == "linger":
                thread.join()


@pytest.mark.parametrize(
    ("ini", "expected"),
    [
        ("cols=60|rows=20|desc=syncterm|type=ANSI|chars=CP437", ("syncterm", "cp437", True, 60, 20, False)),
        ("cols=132|rows=36|desc=xterm|chars=UTF-8", ("ansi", "cp437", True, 132, 36, True)),
        ("\tCols = 40|Rows = 25 |desc=|chars=US-ASCII", ("ansi", "ascii", True, 40, 25, False)),
        ("cols=0|rows=many|\0", ("ansi", "cp437", True, 80, 24, False)),
        ("", ("ansi", "cp437", True, 80, 24, False)),
    ],
)
def test_terminal_ini_describes_the_screen(tmp_path, wire, ini, expected):
    write(tmp_path, "terminal.ini", ini.split("|"))
    drop = read_drop_file(write(tmp_path, "DOOR32.SYS", door32(ansi=1)), "B")
    assert _screen_of(drop, wire[1]) == expected


@pytest.mark.slow
async def test_synchronets_utf8_caller_gets_their_size_and_types_accents(tmp_path, launch):  # noqa: F811
    write(tmp_path / "node1", "terminal.ini", ["cols=60", "rows=20", "chars=UTF-8"])
    door = await launch("Ann", 1, "socket", ansi=1)
    other = await launch("Bob", 2)
    await other.expect("minutes left")
    door.keyboard.write("say café ♥ ok\r".encode())
    await other.expect("<Ann@OWL> cafe h ok")


def test_a_dialled_line_has_no_telnet_and_the_size_of_the_pty(monkeypatch):
    import termios

    master, slave = os.openpty()
    termios.tcsetwinsize(slave, (20, 60))
    monkeypatch.setattr("door.net.handover.STDOUT", slave)
    with socket.create_server(("127.0.0.1", 0)) as board, os.fdopen(master), os.fdopen(slave):
        line = dialled_line(board.getsockname()[1])
        with board.accept()[0] as ours, line._screen:
            ours.sendall(b"\xff\xfb")
            line.write(b"\xff")
            assert (line.read(9), ours.recv(9), line.size()) == (b"\xff\xfb", b"\xff", (60, 20))


@pytest.mark.parametrize("fault", [False, pytest.param(True, marks=pytest.mark.slow)])
async def test_connect_dials_the_board(tmp_path, fault):
    calls = asyncio.Queue()
    drop = write(tmp_path, "door32.sys", door32(link=2)[: 5 if fault else None])
    async with await asyncio.start_server(lambda *ends: calls.put_nowait(ends), "127.0.0.1", 0) as board:
        port = str(board.sockets[0].getsockname()[1])
        command = (*POKERDOOR, "door", drop, "--connect", port, "--state", tmp_path)
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=ROOT
        )
        door = EchoedClient(*await calls.get())
        await door.expect(f"line 6: missing.*\n{PAUSE}" if fault else "minutes left")
        door.send("logoff")
        out, _ = await process.communicate()
        assert (process.returncode, out) == (fault, b"")
        door.hang_up()


@pytest.mark.slow
async def test_mistakes_in_connect(tmp_path):
    drop = write(tmp_path, "door32.sys", door32())
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        for flags, fault in (
            ((port,), f"127.0.0.1:{port}: connection refused"),
            ((port, "--stdio"), "either --connect or --stdio"),
            *(((bad,), "needs a port") for bad in ("-1", "0", "65536", "{srvPort}", f"127.0.0.1:{port}")),
        ):
            status, out, err = await shell("door", drop, "--state", tmp_path, "--connect", *flags)
            assert (status, out, fault in err) == (1, "", True)


def test_keys_typed_ahead_do_not_end_the_pause_but_a_later_one_does(wire, monkeypatch):
    board, line = wire
    monkeypatch.setattr(_linger, "TYPING_S", 0.05)
    monkeypatch.setattr(_linger, "READING_S", 600)
    board.sendall(b"half a sente")
    pause = threading.Thread(target=_linger.linger, args=(line, b"Why. "), daemon=True)
    pause.start()
    seen = b""
    while not seen.endswith(b"board."):
        seen += board.recv(99)
    pause.join(0.05)
    assert (seen, pause.is_alive()) == (b"Why. Press a key to go back to the board.", True)
    board.sendall(b" ")
    assert board.recv(99) == b"\r\n"


def test_the_pause_has_a_limit(wire, monkeypatch):
    monkeypatch.setattr(_linger, "TYPING_S", 0)
    monkeypatch.setattr(_linger, "READING_S", 0)
    _linger.linger(wire[1])
    assert wire[0].recv(99) == b"Press a key to go back to the board.\r\n"


def test_there_is_no_pause_after_a_hang_up(wire):
    board, line = wire
    board.shutdown(socket.SHUT_WR)
    _linger.linger(line)
    line.write(b"nothing before this")
    assert board.recv(99) == b"nothing before this"


@pytest.mark.slow
@pytest.mark.parametrize("over", ["pipes", "pty", "socket"])
async def test_last_words_wait_for_a_key(tmp_path, launch, over):  # noqa: F811
    async def waits(door, words, status=0):
        await door.expect(f"(?s){words}.*{PAUSE}")
        assert door.process.returncode is None
        door.keyboard.write(b" ")
        await door.expect("\n")
        assert await door.process.wait() == status

    await waits(await launch("Late", 1, over, minutes=0), "no time left")
    settings = write(tmp_path / "state", "pokerdoor.yaml", ["chps: 1"])
    await waits(await launch("Early", 2, over), "chps", status=1)
    settings.write_text("boards: [{id: owl, addresses: [127.0.0.2], name_field: 2, sysop_level: 50}]")
    boss = await launch("Boss", 3, over)
    await boss.expect("minutes left")
    settings.write_text("")
    pest = await launch("Pest", 4, over, node=2)
    await pest.expect("minutes left")
    await boss.do("/ban Pest")
    await waits(pest, "banned")
    await waits(await launch("Pest", 4, over, node=2), "banned")


@pytest.mark.slow
async def test_the_end_of_the_time_waits_for_a_key(launch, monkeypatch):  # noqa: F811
    # The door believes that it began a minute ago, so its one minute is up as the caller arrives.
    late = (
        "import runpy, time, types, commands.cli.door as door;"
        "door.time = types.SimpleNamespace(time=lambda: time.time() - 60);"
        f"runpy.run_module({POKERDOOR[-1]!r}, run_name='__main__')"
    )
    monkeypatch.setattr("tests.boards.test_doors.POKERDOOR", (sys.executable, "-c", late))
    door = await launch("Ann", 1, minutes=1)
    await door.expect(f"(?s)time on the board is up.*{PAUSE}")
    assert door.process.returncode is None
    door.keyboard.write(b" ")
    await ends_cleanly(door)


@pytest.mark.slow
@pytest.mark.parametrize("leaving", [b"logoff\r", b"\x04", "signal", "hang-up"])
async def test_nobody_who_leaves_is_kept(launch, leaving):  # noqa: F811
    door = await launch("Ann", 1)
    await door.expect("minutes left")
    if leaving == "signal":
        door.process.terminate()
    elif leaving == "hang-up":
        door.keyboard.close()
    else:
        door.keyboard.write(leaving)
    assert PAUSE.encode() not in await door.process.stdout.read()
    await ends_cleanly(door)
