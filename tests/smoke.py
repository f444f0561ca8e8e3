"""Plays a hand against an installed program: python -m tests.smoke PATH/TO/pokerdoor"""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.support.client import Client, play_out
from tests.support.process import serving, shell


async def main(program):
    with tempfile.TemporaryDirectory() as folder:
        state = Path(folder)
        async with serving(state, program=program, cwd=state) as server:
            alice = await Client.connect(server.telnet, "alice")
            await alice.log_in()
            assert "Table 1" in await alice.do("start")
            alice.send("deal")
            seen = await play_out(alice)
            assert "Your hand:" in seen and " wins " in seen, seen
            alice.hang_up()
        assert server.returncode == 0
        status, out, err = await shell("check", "--state", state, program=program, cwd=state)
        assert status == 0 and "1 hand" in out, out + err
    print("The installed program played a hand, and its database is sound.")


if __name__ == "__main__":
    asyncio.run(main((str(Path(sys.argv[1]).absolute()),)))
