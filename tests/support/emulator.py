"""A telnet caller whose screen is kept by a terminal emulator."""

import asyncio
import codecs
import re
import struct

import pyte

from tests.support.client import PASSWORD, PATIENCE_S

IAC, DO, WILL, SB, SE = b"\xff", b"\xfd", b"\xfb", b"\xfa", b"\xf0"
BINARY, ECHO, SGA, TM, TTYPE, NAWS = b"\x00", b"\x01", b"\x03", b"\x06", b"\x18", b"\x1f"
_COMMAND = re.compile(rb"\xff(?:\xff|[\xfb-\xfe].|\xfa.*?\xff\xf0)", re.DOTALL)
_PC_SUITS = str.maketrans("\x03\x04\x05\x06", "♥♦♣♠")


class SyncTermScreen(pyte.Screen):
    """In SyncTERM's window, a line feed that scrolls a region below row 1 leaves the old text in sight."""

    def index(self):
        top, bottom = self.margins or (0, self.lines - 1)
        stale = dict(self.buffer[bottom]) if top and self.cursor.y == bottom else {}
        super().index()
        self.buffer[bottom].update(stale)

    def delete_lines(self, count=None):
        for y in range(self.lines):
            self.buffer[y]  # pyte moves no row that was never touched
        super().delete_lines(count)

    def report_device_attributes(self, *_, **__):
        self.write_process_input("\x1b[=67;84;101;114;109;1;324c")


class Emulator:
    def __init__(self, reader, writer, term, charset, size, reported):
        self.screen = (SyncTermScreen if term == "syncterm" else pyte.Screen)(*size)
        self.raw = b""  # all that was sent, without telnet's commands
        self.charset = charset
        self._reader, self._writer = reader, writer
        self._term, self._reported = term, reported or size
        self._stream = pyte.Stream(self.screen)
        self._decode = codecs.getincrementaldecoder(charset)().decode
        self._marks = 0

    @classmethod
    async def connect(cls, port, term="xterm-256color", charset="utf-8", size=(80, 24), reported=None):
        return cls(*await asyncio.open_connection("127.0.0.1", port), term, charset, size, reported)

    @property
    def rows(self):
        return [row.rstrip() for row in self.screen.display]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def input_row(self):
        return self.rows[self.screen.cursor.y]

    def type(self, keys):
        self._writer.write(keys.encode(self.charset) if isinstance(keys, str) else keys)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.screen.ensure_vbounds()  # pyte would leave the cursor below a shorter screen
        self._report(columns, rows)

    def find(self, text):
        """The column and row where it first shows."""
        return next((row.index(text), y) for y, row in enumerate(self.rows) if text in row)

    def click(self, column, row):
        self.type(f"\x1b[<0;{column + 1};{row + 1}M\x1b[<0;{column + 1};{row + 1}m")

    async def until(self, pattern):
        """Wait for a regular expression to match the screen, and for the rest of that drawing."""
        await self._wait(lambda: re.search(pattern, self.text, re.MULTILINE), pattern)
        await self.sync()

    async def until_sent(self, data, since):
        await self._wait(lambda: data in self.raw[since:], data)
        await self.sync()

    async def sync(self):
        """Telnet's timing mark comes back behind whatever the server has drawn by then."""
        for _ in range(2):
            self._writer.write(IAC + DO + TM)
            await self._wait(lambda marks=self._marks: self._marks > marks, "a timing mark")

    async def do(self, line, pattern):
        self.type(f"{line}\r")
        await self.until(pattern)

    async def log_in(self, name):
        await self.until("^Name:")
        await self.do(name, r"^Password:|Create account")
        await self.do(f"y\r{PASSWORD}\r{PASSWORD}" if "Create" in self.text else PASSWORD, "Hello, ")

    async def closed(self):
        async with asyncio.timeout(PATIENCE_S):
            while await self._receive():
                pass

    def hang_up(self):
        self._writer.close()

    async def _wait(self, done, what):
        try:
            async with asyncio.timeout(PATIENCE_S):
                while not done():
                    if not await self._receive():
                        raise ConnectionError
        except (TimeoutError, ConnectionError):
            raise AssertionError(f"Never saw {what!r}, only:\n{self.text}") from None

    async def _receive(self):
        data = await self._reader.read(1 << 20)
        shown = _COMMAND.sub(self._answer, data)
        self.raw += shown
        self._stream.feed(self._decode(shown).translate(_PC_SUITS if self.charset == "cp437" else {}))
        return bool(data)

    def _answer(self, match):
        verb, option = match[0][1:2], match[0][2:3]
        if verb == DO and option in (TTYPE, NAWS, BINARY):
            self._writer.write(IAC + WILL + option)
            if option == NAWS:
                self._report(*self._reported)
        elif verb == WILL and option in (ECHO, SGA, BINARY):
            self._writer.write(IAC + DO + option)
        elif verb == SB and option == TTYPE:
            self._writer.write(IAC + SB + TTYPE + b"\0" + self._term.encode() + IAC + SE)
        self._marks += (verb, option) == (WILL, TM)
        return IAC if verb == IAC else b""

    def _report(self, columns, rows):
        self._writer.write(IAC + SB + NAWS + struct.pack(">HH", columns, rows) + IAC + SE)
