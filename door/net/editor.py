"""The line being typed. Pure: keys change it here, and `input_row` works out the echo."""

import re
from collections import deque
from itertools import takewhile

from wcwidth import iter_graphemes

from door._bot_marks import holds_bot_token
from door.net.keys import Key
from door.text import clean

HISTORY_LINES = 50
_LONGEST_GRAPHEME = 32
_PASSWORD_COMMAND = re.compile(r"\s*(?:/\s*)?(?:poker\s+)?(?:[0-9]+\s+)?password", re.IGNORECASE)


class LineEditor:
    def __init__(self) -> None:
        self.text = ""
        self.cursor = 0
        self.secret = False
        self.too_long = False
        self._history: deque[str] = deque(maxlen=HISTORY_LINES)
        self._lines_back = 0
        self._draft = ""

    def begin(self, *, secret: bool) -> None:
        """Text left by an interrupted read is kept, unless it would move into or out of hiding."""
        if secret != self.secret:
            self.clear()
        self.secret = secret

    def clear(self) -> None:
        self.text = self._draft = ""
        self.cursor = self._lines_back = 0
        self.too_long = False

    def retype(self, text: str) -> None:
        self.clear()
        self._replace(0, 0, text)

    def take(self) -> str:
        """Finish the line."""
        line = clean(self.text)
        private = self.secret or _PASSWORD_COMMAND.match(line) or holds_bot_token(line)
        repeated = self._history and self._history[-1] == line
        if line.strip() and not (private or repeated or self.too_long):
            self._history.append(line)
        self.clear()
        return line

    def visible(self) -> tuple[str, int]:
        """What may be echoed, and the cursor's place in it."""
        if self.secret or not self.text:
            return "", 0
        if command := _PASSWORD_COMMAND.match(self.text):
            return command[0] + re.sub(r"\S", "*", self.text[command.end() :]), self.cursor
        return self.text, self.cursor

    def insert(self, text: str, limit_bytes: int, charset: str) -> None:
        if self.too_long:
            return
        text = clean(text)
        line = self.text + text
        if (len(line) if charset == "cp437" else len(line.encode())) > limit_bytes:
            self.too_long = True
        else:
            self._replace(self.cursor, self.cursor, text)

    def press(self, key: Key) -> None:
        match key:
            case Key.LEFT:
                self.cursor = self._previous()
            case Key.RIGHT:
                self.cursor = self._next()
            case Key.HOME:
                self.cursor = 0
            case Key.END:
                self.cursor = len(self.text)
            case Key.BACKSPACE:
                self._replace(self._previous(), self.cursor)
            case Key.DELETE | Key.END_OF_FILE:
                self._replace(self.cursor, self._next())
            case Key.KILL_TO_START:
                self._replace(0, self.cursor)
                self.too_long = self.too_long and bool(self.text)
            case Key.KILL_TO_END:
                self._replace(self.cursor, len(self.text))
            case Key.KILL_WORD:
                self._replace(self.text[: self.cursor].rstrip(" ").rfind(" ") + 1, self.cursor)
            case Key.INTERRUPT:
                self.clear()
            case Key.UP:
                self._recall(self._lines_back + 1)
            case Key.DOWN:
                self._recall(self._lines_back - 1)

    def complete(self, candidates: list[str], limit_bytes: int) -> bool:
        """Extend the word before the cursor as far as the candidates agree. False if that is no further."""
        start = self.text.rfind(" ", 0, self.cursor) + 1
        if len(candidates) == 1:
            word = candidates[0] + " "
        else:
            columns = zip(*(each.lower() for each in candidates), strict=False)
            word = candidates[0][: len(list(takewhile(lambda letters: len(set(letters)) == 1, columns)))]
            if len(word) <= self.cursor - start:
                return False
        if len((self.text[:start] + word + self.text[self.cursor :]).encode()) <= limit_bytes:
            self._replace(start, self.cursor, word)
        return True

    def _replace(self, start: int, end: int, text: str = "") -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.cursor = start + len(text)

    def _previous(self) -> int:
        before = self.text[max(0, self.cursor - _LONGEST_GRAPHEME) : self.cursor]
        if before.isascii():
            return max(0, self.cursor - 1)
        return self.cursor - len(list(iter_graphemes(before))[-1])

    def _next(self) -> int:
        after = self.text[self.cursor : self.cursor + _LONGEST_GRAPHEME]
        return self.cursor + len(next(iter_graphemes(after), ""))

    def _recall(self, lines_back: int) -> None:
        if self.secret or self.too_long or not 0 <= lines_back <= len(self._history):
            return
        if self._lines_back == 0:
            self._draft = self.text
        self._lines_back = lines_back
        self._replace(0, len(self.text), self._history[-lines_back] if lines_back else self._draft)
