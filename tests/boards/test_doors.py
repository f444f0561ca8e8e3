"""`pokerdoor door`, launched as a board would."""

import asyncio
import os
import re
import signal
import socket
import sys
from types import SimpleNamespace

import pytest

from tests.boards.client import EchoedClient
from tests.boards.drops import door32, write
from tests.support.client import Client, play_out
from tests.support.process import PIPE, POKERDOOR, QUICK_SETTINGS, ROOT, serving, shell

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs ptys and inherited descriptors")


async def _streams(master):
    reader = asyncio.StreamReader()
    pipe = os.fdopen(master, "rb", 0)
    transport, _ = await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(reader), pipe
    )
    return reader, SimpleNamespace(write=lambda data: os.write(master, data), close=transport.close)


@pytest.fixture
async def launch(tmp_path):
    doors = []

    async def launch(alias, number, over="pipes", **fields):
        files = {"stdin": PIPE, "stdout": PIPE}
        if over == "pty":
            master, slave = os.openpty()
            files = {"stdin": slave, "stdout": slave}
        elif over == "socket":
            ours, theirs = socket.socketpair()
            fields |= {"link": 2, "handle": theirs.fileno()}
            files["pass_fds"] = [theirs.fileno()]
        drop = write(tmp_path / f"node{number}", "DOOR32.SYS", door32(alias, number, **fields))
        command = (*POKERDOOR, "door", drop.parent, "--state", tmp_path / "state", "--board", "owl")
        process = await asyncio.create_subprocess_exec(*command, stderr=PIPE, cwd=ROOT, **files)
        streams = process.stdout, process.stdin
        if over == "pty":
            os.close(slave)
            streams = await _streams(master)
        elif over == "socket":
            streams = await asyncio.open_connection(sock=ours)
        door = EchoedClient(*streams, alias)
        door.process, door.keyboard, door.board_end = process, streams[1], over == "socket" and theirs
        doors.append(door)
        return door

    yield launch
    for door in doors:
        door.hang_up()
        if door.board_end:
            door.board_end.close()
        if door.process.returncode is None:
            door.process.kill()
        await door.process.communicate()


async def ends_cleanly(door):
    assert (await door.process.wait(), await door.process.stderr.read()) == (0, b"")


@pytest.mark.slow
async def test_three_doors_play_with_a_telnet_caller_and_one_is_killed(tmp_path, launch):
    state = tmp_path / "state"
    state.mkdir()
    (state / "pokerdoor.yaml").write_text(f"{QUICK_SETTINGS}audit:\n  deadline_seconds: 0.2\n")
    doors = piped, pty, sock = [
        await launch(f"By {over}", number, over, node=number)
        for number, over in enumerate(("pipes", "pty", "socket"), 1)
    ]
    async with serving(state) as server:
        tel = await Client.connect(server.telnet, "tel")
        await tel.log_in()
        for door in doors:
            await door.expect("minutes left")
        pty.send("say once")
        await tel.expect("<By_pty@OWL> once")
        await pty.news()
        assert pty.transcript.count("say once") == 1
        sock.keyboard.write(b"say a\xff\xfb\x01b\xff\xfa\x1f\0\xff\xff\0\x18\xff\xf0\x82\r\0")
        await tel.expect("<By_socket@OWL> abe")

        await tel.do("start")
        await tel.do("delay 600")
        for door in doors:
            await door.do("join 1")
        await tel.do("deal")
        assert " wins " in await play_out(tel, *doors)
        await tel.do("wait 4")
        for door in doors:
            await door.expect("You sit out")  # as a shorter turn needs their consent
            await door.do("sitin")
        await tel.do("deal")
        await piped.expect("Your hand:")
        piped.process.kill()
        assert " wins " in await play_out(tel, pty, sock, most_moves=2000)

        pty.process.send_signal(signal.SIGHUP)
        sock.send("logoff")
        for door in (pty, sock):
            await ends_cleanly(door)
        sock.board_end.send(b"the board again")
        await sock.expect("the board again")
        assert await sock.process.stdout.read() == b""
        assert not any(re.search("(?<!\r)\n|\r\r\n", door.transcript) for door in doors)
        tel.hang_up()
    assert (await shell("check", "--all", "--state", state))[0] == 0


@pytest.mark.slow
async def test_ten_at_once_on_an_empty_folder(launch):
    doors = [await launch(f"Guest {number}", number) for number in range(1, 11)]
    for door in doors:
        await door.expect("minutes left")
    who = await doors[0].do("who")
    assert "10 callers" in who
    assert len(set(re.findall(r"OWL:1\S*", who))) == 10
    for door in doors[1:5]:
        door.process.terminate()
    for door in doors[5:]:
        door.hang_up()
    for door in doors[1:]:
        await ends_cleanly(door)
    assert "1 caller online" in await doors[0].do("who")


async def test_a_door_loads_no_heavy_library(tmp_path):
    drop = write(tmp_path, "door32.sys", door32(ansi=1))
    command = (sys.executable, "-X", "importtime", *POKERDOOR[1:], "door", drop, "--state", tmp_path)
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=ROOT)
    screen, imports = await process.communicate(b"logoff\r")
    assert "█▀▀▄".encode("cp437") in screen
    assert b"Hello, Mary_Ann@BBS" in screen
    imports += (tmp_path / "pokerdoor.log").read_bytes()
    assert b"aiosqlite" in imports
    assert not re.findall(rb"\| +(typer|rich|asyncssh|cryptography|telnetlib3|argon2|numpy)\b", imports)


async def test_mistakes_get_one_line(tmp_path):
    drop = write(tmp_path, "DOOR32.SYS", door32(link=2, handle=77))
    for args, fault in (((drop,), "line 2: handle 77"), ((tmp_path / "DOOR.SYS",), "DOOR.SYS: no such file")):
        status, out, err = await shell("door", *args, "--state", tmp_path)
        assert (status, out, err.count("\n")) == (1, "", 1)
        assert fault in err
    write(tmp_path, "DOOR32.SYS", door32(minutes=0))
    assert await shell("door", drop, "--state", tmp_path) == (
        0,
        "You have no time left on the board.\r\n",
        "",
    )
