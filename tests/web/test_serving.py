"""The page as a sysop sets it up."""

import re

import aiohttp
import pytest

from tests.support.process import serving, shell
from tests.support.socket_client import SocketClient


async def test_a_real_server_serves_the_page_and_the_shell_ends_a_token(tmp_path):
    async with serving(tmp_path, "--web", 0) as server:
        assert server.banner.startswith(f"To play in a browser:\n  http://127.0.0.1:{server.web}/\n")
        async with aiohttp.request("GET", f"http://127.0.0.1:{server.web}/protocol.json") as schema:
            assert "Login" in (await schema.json())["$defs"]
        ann, again = await SocketClient.connect(server.web), await SocketClient.connect(server.web)
        token = (await ann.log_in("ann", new=True)).welcome["token"]
        assert (await shell("user", "password", "ann", "--state", tmp_path, stdin="another"))[0] == 0
        assert (await again.request("login", token=token))["code"] == "bad_login"
        server.terminate()
        assert (await ann.until("bye"))["cause"] == "restarting"
        await ann.close()
        await again.close()
        assert await server.wait() == 0
    log = (tmp_path / "server.log").read_text()
    assert "ann" in log and token not in log and "Traceback" not in log


@pytest.mark.parametrize(
    "lines",
    [["start private"], ["start private", "host"], ["start private", "newcode"], ["start private sng"]],
)
async def test_a_terminal_is_shown_the_link_once_there_is_a_public_address(pub, lines):
    await pub.serve(server={"public_url": "https://example.org/poker"})
    ann = await pub.call("ann")
    seen = [await ann.do(line) for line in lines][-1]
    code = re.search(r"Invite code: (\w+)", seen)[1]
    assert f"Invite link: https://example.org/poker/t/{code}" in seen


async def test_without_one_or_from_typed_text_there_is_no_link(pub):
    ann = await pub.call("ann")
    assert "Invite link" not in await ann.do("start private")
    bob = await pub.call("bob", await pub.serve(server={"public_url": "https://example.org"}))
    seen = await bob.do("Invite code: 7JGMA6DQMM")
    assert "7JGMA6DQMM" in seen and "Invite link" not in seen
