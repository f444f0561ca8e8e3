"""This process's own terminal, handing over each key as it is pressed."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

if sys.platform == "win32":
    import ctypes
    import msvcrt

    _COOKED_INPUT = 0x0001 | 0x0002 | 0x0004  # processed, line and echo input
    _VT_INPUT = 0x0200
    _VT_OUTPUT = 0x0001 | 0x0004

    @contextmanager
    def _console_mode(descriptor: int, on: int, off: int) -> Iterator[None]:
        kernel = ctypes.windll.kernel32
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        saved = ctypes.c_ulong()
        if not kernel.GetConsoleMode(handle, ctypes.byref(saved)):
            yield
            return
        kernel.SetConsoleMode(handle, (saved.value | on) & ~off)
        try:
            yield
        finally:
            kernel.SetConsoleMode(handle, saved.value)

    @contextmanager
    def raw_mode(keyboard: int, screen: int) -> Iterator[None]:
        with _console_mode(keyboard, _VT_INPUT, _COOKED_INPUT), _console_mode(screen, _VT_OUTPUT, 0):
            yield

else:
    import termios
    import tty

    @contextmanager
    def raw_mode(keyboard: int, screen: int) -> Iterator[None]:
        saved = termios.tcgetattr(keyboard)
        tty.setraw(keyboard, termios.TCSANOW)  # The default would discard what was typed ahead.
        try:
            yield
        finally:
            with suppress(termios.error):  # The window may have been closed.
                termios.tcsetattr(keyboard, termios.TCSANOW, saved)
