import os
import select
import signal
import subprocess
import sys

import pytest

from tests.support.client import PATIENCE_S

termios = pytest.importorskip("termios")
PARROT = [sys.executable, "-m", "tests.net.host"]


def read_until(descriptor, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([descriptor], [], [], PATIENCE_S)[0], seen
        seen += os.read(descriptor, 4096)


@pytest.mark.parametrize("ending", [b"\x04", b"crash\r", signal.SIGTERM], ids=["ctrl-d", "bug", "killed"])
def test_the_terminal_is_raw_for_the_visit_and_restored_after_it(pytestconfig, ending):
    keyboard, tty = os.openpty()
    before = termios.tcgetattr(tty)
    process = subprocess.Popen(PARROT, cwd=pytestconfig.rootpath, stdin=tty, stdout=tty)
    try:
        read_until(keyboard, b"Welcome")
        assert not termios.tcgetattr(tty)[3] & (termios.ECHO | termios.ICANON)
        os.write(keyboard, b"fld\x1b[D\x1b[Do\r")
        read_until(keyboard, b"got <fold>\r\n")
        if isinstance(ending, bytes):
            os.write(keyboard, ending)
        else:
            process.send_signal(ending)
        assert process.wait(PATIENCE_S) == 0
        assert termios.tcgetattr(tty) == before
    finally:
        process.kill()
        os.close(keyboard)
        os.close(tty)


def test_a_script_saved_on_windows_runs_through_a_pipe(pytestconfig):
    script = "one\r\nhide\r\nsesame\r\ntwo".encode("utf-8-sig")
    shown = subprocess.check_output(PARROT, cwd=pytestconfig.rootpath, input=script, timeout=PATIENCE_S)
    assert b"got <one>\n" in shown
    assert b"got <two>\n" in shown
    assert b"sesame" not in shown
