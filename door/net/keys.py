"""Bytes from a keyboard, split into packets anywhere, become keys and runs of text."""

import codecs
import re
from enum import Enum, auto
from typing import NamedTuple

from door.boards.caller import board_text
from door.net._paste import MOST_CHARACTERS, Paste


class Key(Enum):
    ENTER = auto()
    BACKSPACE = auto()
    DELETE = auto()
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    HOME = auto()
    END = auto()
    TAB = auto()
    KILL_TO_START = auto()
    KILL_TO_END = auto()
    KILL_WORD = auto()
    INTERRUPT = auto()
    END_OF_FILE = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()
    WHEEL_UP = auto()
    WHEEL_DOWN = auto()
    REDRAW = auto()


class Click(NamedTuple):
    column: int  # from 0
    row: int


_CONTROLS = {
    "\r": Key.ENTER,
    "\n": Key.ENTER,
    "\x08": Key.BACKSPACE,
    "\x7f": Key.BACKSPACE,
    "\t": Key.TAB,
    "\x01": Key.HOME,
    "\x02": Key.LEFT,
    "\x03": Key.INTERRUPT,
    "\x04": Key.END_OF_FILE,
    "\x05": Key.END,
    "\x06": Key.RIGHT,
    "\x0b": Key.KILL_TO_END,
    "\x0c": Key.REDRAW,
    "\x0e": Key.DOWN,
    "\x10": Key.UP,
    "\x15": Key.KILL_TO_START,
    "\x17": Key.KILL_WORD,
}
_BY_LETTER = {
    "A": Key.UP,
    "B": Key.DOWN,
    "C": Key.RIGHT,
    "D": Key.LEFT,
    "H": Key.HOME,
    "F": Key.END,
    "K": Key.END,  # SyncTERM, as are the next two
    "V": Key.PAGE_UP,
    "U": Key.PAGE_DOWN,
}
_BY_NUMBER = {"1": Key.HOME, "7": Key.HOME, "3": Key.DELETE, "4": Key.END, "8": Key.END}
_BY_NUMBER |= {"5": Key.PAGE_UP, "6": Key.PAGE_DOWN}
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_PASTED: dict[object, str] = {Key.ENTER: "\n", Key.TAB: " "}
_WHEEL = {"64": Key.WHEEL_UP, "65": Key.WHEEL_DOWN}

_PLAIN_TEXT = re.compile(r"([^\x00-\x1f\x7f]+)(\r\n?|\n|)")  # most packets, which need no tokens
# No sequence takes in a line end, so a broken one can't swallow the next command.
_TOKEN = re.compile(
    r"""
      (?P<text> [^\x00-\x1f\x7f]+ )
    | (?P<unfinished> \x1b (?: \[ [0-?]{0,64} [ -/]{0,2} | \[\[ | [O()] )? \Z )
    | \x1b \[\[ [A-E]  # F1 to F5 on the Linux console, which end as the arrows do
    | \x1b \[< (?P<button> [0-9]{1,3} ) ; (?P<column> [0-9]{1,4} ) ; (?P<row> [0-9]{1,4} ) M
    | \x1b \[M [^\r\n\x1b]{3}  # a click as older terminals report it, which would otherwise be typed
    | \x1b [\[O] (?P<number> [0-9]* ) [0-?]*+ [ -/]* (?P<final> [@-~]? )
    | \x1b [\]PX^_] [^\x00-\x1f]* (?: \x07 | \x1b\\ )
    | \x1b [()] [0-~]
    | (?P<control> [\x00-\x1f\x7f] )
    """,
    re.VERBOSE,
)


def _as_cp437(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp437"), error.end


codecs.register_error("cp437", _as_cp437)


class KeyDecoder:
    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfinished = ""
        self._after_cr = False
        self._paste: str | None = None  # what has come, while its end is awaited
        self.gathers_pastes = True
        self.del_is_delete = False  # Most terminals send DEL for Backspace.

    def expect_dos_text(self) -> None:
        """What isn't UTF-8 is CP437, as a board's caller types it even on a plain screen."""
        self._utf8.errors = "cp437"

    def feed(self, data: bytes, charset: str) -> list[Key | Click | str]:
        text = self._unfinished + self._decode(data, charset)
        self._unfinished = ""
        if self._paste is None and (typed := _PLAIN_TEXT.fullmatch(text)):
            self._after_cr = typed[2] == "\r"
            return [typed[1], Key.ENTER] if typed[2] else [typed[1]]
        if text == "\x03" and self._paste is not None:  # Ctrl-C is the way out of a paste that lost its end.
            self._paste = None
            return []
        keys: list[Key | Click | str] = []
        for token in _TOKEN.finditer(text):
            control = token["control"]
            if control == "\0":
                continue
            after_cr, self._after_cr = self._after_cr, control == "\r"
            if control == "\n" and after_cr:
                continue
            self._unfinished = token["unfinished"] or ""
            key = token["text"] or _CONTROLS.get(control) or _named_key(token["number"], token["final"])
            if control == "\x7f" and self.del_is_delete:
                key = Key.DELETE
            if self._paste is not None:
                if token[0] == _PASTE_END:
                    keys.append(Paste(self._paste))
                    self._paste = None
                elif len(self._paste) <= MOST_CHARACTERS:
                    self._paste += token["text"] or _PASTED.get(key, "")
            elif token[0] == _PASTE_START and self.gathers_pastes:
                self._paste = ""
            elif token["button"] == "0":
                keys.append(Click(int(token["column"]) - 1, int(token["row"]) - 1))
            elif key := key or _WHEEL.get(token["button"]):
                keys.append(key)
        return keys

    def _decode(self, data: bytes, charset: str) -> str:
        if charset != "cp437":
            # A client that names no character set and sends accents all the same is sending UTF-8.
            return self._utf8.decode(data)
        # A board that turns our CP437 into UTF-8 for its caller hands over their keys as typed.
        return board_text(data) if self._utf8.errors == "cp437" else data.decode("cp437")


def _named_key(number: str, final: str) -> Key | None:
    return _BY_NUMBER.get(number) if final == "~" else _BY_LETTER.get(final)
