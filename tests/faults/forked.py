"""`pokerdoor serve` in a process of its own, forked from one that has done its imports."""

import asyncio
import multiprocessing
import os
import re
import sys

from commands.cli.entry import main

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.faults.preloaded"])


def _serve(arguments, database, log, banner):
    os.dup2(banner.fileno(), 1)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    banner.close()
    sys.stdout, sys.stderr = (os.fdopen(number, "w", buffering=1, closefd=False) for number in (1, 2))
    os.environ.pop("POKERDOOR_DATABASE", None)  # never the one that the developer's shell names
    os.environ.update({"POKERDOOR_DATABASE": database} if database else {})
    sys.argv = ["pokerdoor", "serve", *arguments]
    main()


async def _readable(descriptor):
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(descriptor, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(descriptor)


class ForkedNode:
    def __init__(self, name, state, database, log):
        self.name, self._log = name, log
        self.telnet = self.web = None  # its ports, once it is ready
        arguments = ["--state", str(state), "--node", name, "--telnet", "0", "--web", "0", "--ssh", "off"]
        self._output, banner = _FORKS.Pipe(duplex=False)
        with banner:
            self._process = _FORKS.Process(
                target=_serve, args=(arguments, database, log, banner), daemon=True
            )
            self._process.start()
        self.pid = self._process.pid

    async def ready(self):
        banner = b""
        async with asyncio.timeout(60):
            while b" ready" not in banner:
                await _readable(self._output.fileno())
                more = os.read(self._output.fileno(), 65536)
                assert more, f"{self.name} didn't start:\n{self._log.read_text()[-2000:]}"
                banner += more
        self.telnet = int(re.search(rb"telnet \S+ (\d+)", banner)[1])
        self.web = int(re.search(rb"http://\S+:(\d+)/", banner)[1])

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    async def wait(self):
        if self.returncode is None:
            await _readable(self._process.sentinel)
        self._process.join()
        self._output.close()
        return self.returncode
