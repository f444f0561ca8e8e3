"""Plays hands against an installed program: python -m tests.smoke PATH/TO/pokerdoor"""

import asyncio
import re
import sys
import tempfile
from pathlib import Path

import aiohttp

from tests.support.client import Client, play_out
from tests.support.process import serving, shell
from tests.support.socket_client import SocketClient


async def fetch_the_page(port):
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}", raise_for_status=True) as http:
        page = await (await http.get("/")).text()
        parts = re.findall(r'(?:src|href)="([^"#:]+\.(?:js|css))"', page)
        assert parts, page
        for part in parts:
            assert await (await http.get(part)).read()


async def play_by_socket(port):
    bob = await (await SocketClient.connect(port)).log_in("bob", new=True)
    await bob.do("start holdem")
    await bob.do("deal")
    [number] = bob.views
    while not (view := bob.views[number])["over"]:
        if view["moves"]:
            [line] = [move["line"] for move in view["moves"] if move["line"] in ("check", "call")]
            await bob.do(line, table=number, turn=view["turn"])
        else:
            await bob.until("view")
    if not any(event["name"] == "poker.won" for event in bob.got("event")):
        await bob.until("event", name="poker.won")
    await bob.close()


async def main(program):
    with tempfile.TemporaryDirectory() as folder:
        state = Path(folder)
        async with serving(state, "--web", 0, program=program, cwd=state) as server:
            alice = await Client.connect(server.telnet, "alice")
            await alice.log_in()
            assert "Table 1" in await alice.do("start")
            alice.send("deal")
            seen = await play_out(alice)
            assert "Your hand:" in seen and " wins " in seen, seen
            alice.hang_up()
            await fetch_the_page(server.web)
            await play_by_socket(server.web)
        assert server.returncode == 0
        status, out, err = await shell("check", "--state", state, program=program, cwd=state)
        assert status == 0 and "2 hands" in out, out + err
    print("The installed program served the page and played two hands, and its database is sound.")


if __name__ == "__main__":
    asyncio.run(main((str(Path(sys.argv[1]).absolute()),)))
