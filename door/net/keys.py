"""Bytes from a keyboard, split into packets anywhere, become keys and runs of text."""

import codecs
import re
from enum import Enum, auto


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
    "K": Key.END,  # SyncTERM
}
_BY_NUMBER = {"1": Key.HOME, "7": Key.HOME, "3": Key.DELETE, "4": Key.END, "8": Key.END}

# No sequence takes in a line end, so a broken one can't swallow the next command.
_TOKEN = re.compile(
    r"""
      (?P<text> [^\x00-\x1f\x7f]+ )
    | (?P<unfinished> \x1b (?: \[ [0-?]{0,32} [ -/]{0,2} | \[\[ | [O()] )? \Z )
    | \x1b \[\[ [A-E]  # F1 to F5 on the Linux console, which end as the arrows do
    | \x1b [\[O] (?P<number> [0-9]* ) [0-?]*+ [ -/]* (?P<final> [@-~]? )
    | \x1b [\]PX^_] [^\x00-\x1f]* (?: \x07 | \x1b\\ )
    | \x1b [()] [0-~]
    | (?P<control> [\x00-\x1f\x7f] )
    """,
    re.VERBOSE,
)


class KeyDecoder:
    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfinished = ""
        self._after_cr = False

    def feed(self, data: bytes, charset: str) -> list[Key | str]:
        # A client that names no character set and sends accents all the same is sending UTF-8.
        text = self._unfinished + (data.decode("cp437") if charset == "cp437" else self._utf8.decode(data))
        self._unfinished = ""
        keys: list[Key | str] = []
        for token in _TOKEN.finditer(text):
            control = token["control"]
            if control == "\0":
                continue
            after_cr, self._after_cr = self._after_cr, control == "\r"
            if control == "\n" and after_cr:
                continue
            self._unfinished = token["unfinished"] or ""
            key = token["text"] or _CONTROLS.get(control) or _named_key(token["number"], token["final"])
            if key:
                keys.append(key)
        return keys


def _named_key(number: str, final: str) -> Key | None:
    return _BY_NUMBER.get(number) if final == "~" else _BY_LETTER.get(final)
