"""How soon a door shows its first screen and its prompt, and its memory: python -m benchmarks.door"""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 15
DROP_FILE = "0\r\n-1\r\n38400\r\nBenchmark\r\n1\r\nA Caller\r\nA Caller\r\n10\r\n30\r\n1\r\n1\r\n"


def bare_python_s() -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import asyncio, sqlite3"], check=True)
    return time.perf_counter() - began


def launch(folder: Path) -> tuple[float, float, float]:
    """Seconds to the whole welcome screen and to the prompt, and the peak resident MB by then (Linux)."""
    command = [sys.executable, "-m", "commands.cli", "door", str(folder), "--state", str(folder)]
    began = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as door:
        assert door.stdout
        screen, times = b"", []
        for sign in (rb"Pull up a chair", rb"(?s)minutes left.*> "):
            while not re.search(sign, screen):
                if not (more := door.stdout.read(65536)):
                    raise SystemExit(f"The door ended early: {screen[-200:]!r}")
                screen += more
            times.append(time.perf_counter() - began)
        status = Path(f"/proc/{door.pid}/status").read_text()
        door.communicate(b"logoff\r")
    return times[0], times[1], int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "DOOR32.SYS").write_bytes(DROP_FILE.encode())
        launch(folder)  # makes the database
        runs = [(bare_python_s(), *launch(folder)) for _ in range(RUNS)]
    bare, first, prompt, resident = map(statistics.median, zip(*runs, strict=True))
    print(f"import asyncio, sqlite3: {bare * 1000:.0f} ms (medians of {RUNS} runs)")
    print(f"First screen: {first * 1000:.0f} ms, {first / bare:.1f}x (target: 4x)")
    print(f"Prompt: {prompt * 1000:.0f} ms, {prompt / bare:.1f}x")
    print(f"Peak resident at the prompt: {resident:.1f} MB (target: 45)")


if __name__ == "__main__":
    main()
