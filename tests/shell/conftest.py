import asyncio
import io
import logging
import shutil
import sys

import pytest

from commands.cli.main import main
from tests.support.client import play_out
from tests.support.pub import Pub


@pytest.fixture
def pokerdoor(tmp_path, monkeypatch, capsys):
    """Runs the entry point in this process, which saves starting Python: status, output and errors."""
    monkeypatch.setenv("POKERDOOR_STATE", str(tmp_path))
    monkeypatch.setattr(logging.root, "handlers", list(logging.root.handlers))

    def run(*args, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["pokerdoor", *map(str, args)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as exit_:
            main()
        return exit_.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def _played(tmp_path_factory):
    async def play(state):
        pub = Pub(state)
        try:
            ann, bob = await pub.call("Ann"), await pub.call("Bob")
            for client, line in (
                (ann, "start"),
                (bob, "join 1"),
                (ann, "deal"),
                (bob, "bet 5"),
                (ann, "fold"),
            ):
                await client.do(line)
            await ann.do("deal")
            await ann.do("bet 7")
            await bob.do("call")
            await ann.news()
            await play_out(ann, bob)
        finally:
            await pub.close()

    state = tmp_path_factory.mktemp("played")
    asyncio.run(play(state))
    return state


@pytest.fixture
def played(_played, tmp_path):
    """A state folder with two settled hands, and their table still open."""
    return shutil.copytree(_played, tmp_path, dirs_exist_ok=True)
