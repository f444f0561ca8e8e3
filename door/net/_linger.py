"""A board clears the screen as its door exits, so the door stays while its last words are read."""

import threading
from contextlib import suppress

from door.net.handover import Line

HANG_UP_S = 0.1  # long enough to find that the line is dead
TYPING_S = 1.0  # Keys that come sooner were typed before the words were seen.
READING_S = 10.0


def linger(line: Line, words: bytes = b"") -> None:
    """Until a key, a hang-up or the limit. One who has gone already is sent nothing."""
    gone, done = threading.Event(), threading.Event()

    def listen() -> None:
        with suppress(OSError):
            while line.read(4096):
                pass
        gone.set()
        done.set()

    threading.Thread(target=listen, name="linger", daemon=True).start()
    with suppress(OSError):
        if gone.wait(HANG_UP_S):
            return
        line.write(words)
        if gone.wait(TYPING_S):
            return
        line.on_keys = done.set  # The visit's own thread may still be reading, and get the key.
        line.write(b"Press a key to go back to the board.")
        done.wait(READING_S)
        if not gone.is_set():
            line.write(b"\r\n")
