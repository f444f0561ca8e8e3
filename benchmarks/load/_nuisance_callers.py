"""Callers who make a nuisance of themselves, each for as long as its context lasts."""

import asyncio
import json
import os
import socket
import sqlite3
import struct
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, nullcontext, suppress
from itertools import cycle

import aiohttp
from msgspec.json import encode

from benchmarks.load import crowd
from benchmarks.load.servers import PASSWORD
from door.games.poker import record
from door.games.poker.hand import begin, play
from door.games.poker.moves import Fold, RaiseBy
from door.services.node import DATABASE

SILENT = 500
HUGE_HAND_MOVES = 8000
TABLES_SCANNED = 400
SEATS = 4
JUNK_BYTES = 21_000_000
POUR_S = 0.01
SLOWED = b"ms of the server's work"
_XTERM = b"\xff\xfb\x18\xff\xfa\x18\x00xterm-256color\xff\xf0\xff\xfb\x1f"
_ECHO = b"\xff\xfd\x01\xff\xfd\x03"


def _size(columns):
    return b"\xff\xfa\x1f" + struct.pack(">HH", columns, 24) + b"\xff\xf0"


@asynccontextmanager
async def _meanwhile(work):
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        if not task.cancel():
            task.result()


@contextmanager
def _opened(state):
    with closing(sqlite3.connect(state / DATABASE)) as db, db:
        db.execute("PRAGMA wal_autocheckpoint = 0")
        yield db


class Pest:
    """One account, kept from round to round, so that it has a burst only once."""

    def __init__(self, server, state, number):
        self.server, self.state, self.number, self.name = server, state, number, f"c{number}"
        self.slowed = False
        self.hand = None

    def _hear(self, caller, data):
        self.slowed |= SLOWED in data

    @asynccontextmanager
    async def call(self, *, full_screen=False):
        caller = await crowd.connect(self.server, self.number, by_ssh=False)
        caller.on_data = self._hear
        try:
            if full_screen:
                caller.transport.write(_XTERM + _size(80))
                await asyncio.sleep(0.05)
                caller.transport.write(_ECHO)
            await caller.ask(
                f"{self.name}\r\n{PASSWORD}", r"(?s)\[\?1049h.*Hello" if full_screen else "Hello"
            )
            yield caller
        finally:
            reset = struct.pack("ii", 1, 0)
            with suppress(OSError):
                caller.transport.get_extra_info("socket").setsockopt(
                    socket.SOL_SOCKET, socket.SO_LINGER, reset
                )
            caller.hang_up()

    @asynccontextmanager
    async def flood(self, data, first=b"", *, full_screen=False, every_s=POUR_S):
        async def pour(transport):
            transport.write(first)
            while not transport.is_closing():
                if not transport.get_write_buffer_size():
                    transport.write(data)
                await asyncio.sleep(every_s)
            raise ConnectionError("The nuisance was hung up on, so this round measured nothing.")

        async with self.call(full_screen=full_screen) as caller, _meanwhile(pour(caller.transport)):
            yield


def nobody(pest):
    """Shows how far two calm rounds differ."""
    return nullcontext()


def page_up(pest):
    """64 KB of it, with a full backlog to scroll."""
    return pest.flood(b"", b"help all\r" + b"\x1b[5~" * 16_384, full_screen=True)


def ctrl_l(pest):
    return pest.flood(b"\x0c" * 8, full_screen=True, every_s=0.002)


def resizes(pest):
    return pest.flood((_size(81) + _size(80)) * 3 + _size(82), full_screen=True, every_s=0.002)


@asynccontextmanager
async def resize_bursts(pest):
    """64 KB of them in one write, on a new call each second."""

    async def burst_again_and_again():
        while True:
            async with pest.call(full_screen=True) as caller:
                caller.transport.write((_size(81) + _size(80)) * 3640)
                await asyncio.sleep(1)

    async with _meanwhile(burst_again_and_again()):
        yield


@asynccontextmanager
async def ssh_resizes(pest):
    async def drag(channel):
        for columns in cycle((81, 80, 82)):
            channel.change_terminal_size(columns, 24)
            await asyncio.sleep(0.001)

    caller = await crowd.connect(pest.server, pest.number, by_ssh=True, term="xterm-256color")
    await caller.ask("balance", "Chips: ")
    async with _meanwhile(drag(caller.transport)):
        yield
    caller.hang_up()


@asynccontextmanager
async def redial(pest):
    """Each call leaves cycles for the collector."""

    async def call_again_and_again():
        while True:
            async with pest.call():
                pass

    async with _meanwhile(call_again_and_again()):
        yield


@asynccontextmanager
async def junk_file(pest, size_bytes=JUNK_BYTES):
    """A sysop reloads the files again and again, with a junk GAM file among them."""
    junk = pest.state / "junk.gam"
    junk.write_bytes(b"x\n" * 125_000)
    os.truncate(junk, size_bytes)
    with _opened(pest.state) as db:
        db.execute("UPDATE accounts SET sysop = TRUE WHERE name = ?", (pest.name,))

    async def reload(caller):
        while True:
            await caller.ask("config reload", "junk.gam")
            await asyncio.sleep(0.5)

    async with pest.call() as caller, _meanwhile(reload(caller)):
        yield
    junk.unlink()


def replay(pest):
    return pest.flood(b"", f"replay {pest.hand}\r\n".encode() * 100)


def scan(pest):
    return pest.flood(b"scan\r\n" * 10)


def chat_flood(pest):
    return pest.flood(b"flood flood flood flood flood\r\n" * 200, b"join #noise\r\n")


@asynccontextmanager
async def practice(pest):
    async with pest.call() as caller:
        numbers = []
        for _ in range(SEATS):
            numbers.append(number := int((await caller.ask("start classic", r"able (\d+) is open"))[1]))
            await caller.ask(f"{number} cycles 0\r\n{number} minai 3\r\n{number} delay 0", "Hand \\d+ at")
        yield
        await caller.ask("".join(f"{number} quit\r\n" for number in numbers) + "balance", "Chips: ")


@asynccontextmanager
async def socket_flood(pest):
    """Dear requests, sent without waiting for the replies."""

    async def pour(frames):
        asks = [
            json.dumps({"type": "ask", "id": 1, "what": what}) for what in ("lessons", "history", "games")
        ]
        while True:
            for ask in asks * 3:
                await frames.send_str(ask)
            await asyncio.sleep(POUR_S)

    async def read(frames):
        async for frame in frames:
            pest.slowed |= SLOWED.decode() in frame.data[:200]

    async with aiohttp.ClientSession() as http:
        frames = await http.ws_connect(f"http://127.0.0.1:{pest.server.web}/ws")
        await frames.send_json({"type": "login", "id": 0, "name": pest.name, "password": PASSWORD})
        while (await frames.receive_json())["type"] != "welcome":
            pass
        async with _meanwhile(pour(frames)), _meanwhile(read(frames)):
            yield


@asynccontextmanager
async def never_reads(pest):
    """Asks for long replies, until the limit on unread output ends the call."""
    async with pest.call() as caller:
        caller.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        caller.transport.pause_reading()
        caller.transport.write(b"help all\r\n" * 1000)
        yield


@asynccontextmanager
async def silent(pest):
    with ExitStack() as sockets:
        for _ in range(SILENT):
            sockets.enter_context(socket.create_connection(("127.0.0.1", pest.server.telnet)))
            await asyncio.sleep(0)
        await asyncio.sleep(0.5)  # They are greeted, and then say nothing.
        yield
    await asyncio.sleep(4)  # Freeing their calls mustn't count against the next calm round.


async def store_huge_hand(state, dealer, other):
    """Returns its number. Playing it out would take minutes, so a short hand's log is replaced."""
    number = int((await dealer.ask("start holdem 1000000", r"Table (\d+) is open"))[1])
    await other.ask(f"join {number} 1000000", "You join table")
    hand_id = int((await dealer.ask("maxai 0\r\nrounds unlim\r\ndeal", r"Hand (\d+) at table"))[1])
    await other.ask("quit", "wallet")
    await dealer.ask("quit", "wallet")
    with _opened(state) as db:
        [stored] = db.execute("SELECT setup FROM hands WHERE id = ?", (hand_id,)).fetchone()
        setup, stacks = record.decode_setup(stored), [1_000_000] * 2
        hand, log = begin(setup, stacks, paced=True)[0], []
        for seq, move in enumerate([RaiseBy(2)] * (HUGE_HAND_MOVES - 1) + [Fold()], 1):
            log.append((hand_id, seq, encode(record.Entry(hand.queue[0], move)).decode()))
            play(hand, hand.queue[0], move, paced=True)
        db.execute("DELETE FROM hand_log WHERE hand_id = ?", (hand_id,))
        db.executemany("INSERT INTO hand_log VALUES (?, ?, 0, ?)", log)
        checksum = record.claim_of(hand, stacks).checksum
        db.execute("UPDATE hands SET checksum = ? WHERE id = ?", (checksum, hand_id))
    await dealer.ask(f"replay {hand_id}", "folds?")
    return hand_id


async def open_tables(callers):
    async def fill_seats(caller):
        for _ in range(SEATS):
            await caller.ask("start", r"able \d+ is open")

    await crowd.each(fill_seats, callers)
