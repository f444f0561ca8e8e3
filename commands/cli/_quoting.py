"""A command line as this system's shell reads it."""

import re
import shlex
import subprocess
import sys
from collections.abc import Iterable

_WINDOWS = sys.platform == "win32"
_SPECIAL_ON_WINDOWS = re.compile(r"[\s&|<>^(),;='`{}@#]")  # to cmd or PowerShell


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_windows_word, words)) if _WINDOWS else shlex.join(words)


def _windows_word(word: str) -> str:
    if not _SPECIAL_ON_WINDOWS.search(word):
        return subprocess.list2cmdline([word])
    # The library quotes only a word with a space, so one is lent to it.
    return '"' + subprocess.list2cmdline([f" {word}"])[2:]
