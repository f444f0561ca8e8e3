"""The client in the protocol's manual."""

import asyncio
import re
import sys
from pathlib import Path
from typing import get_args

from msgspec import structs

from door.errors import Code
from door.protocol._messages import AnyMessage
from door.protocol._requests import AnyRequest, Ask
from tests.support.client import PASSWORD, PATIENCE_S

MANUAL = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")


async def test_it_plays_a_hand_and_logs_off(pub):
    [source] = re.findall(r"(?s)```python\n(.*?)```", MANUAL)
    port = await (await pub.serve()).open_web()
    client = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", source, f"ws://127.0.0.1:{port}/ws", "robin", PASSWORD),
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(PATIENCE_S):
            while client.returncode is None:
                await pub.clock.advance(0.05)  # for a runout's pauses
                await asyncio.sleep(0.01)
    finally:
        if client.returncode is None:
            client.kill()
        told, _ = await client.communicate()
    assert client.returncode == 0
    assert re.search(r"(?s)Your hand: .*You (call|check).* wins \d+", told.decode())
    assert await pub.node.presence.online() == []


def test_the_manual_names_every_message_ask_and_code():
    tags = [kind.__struct_config__.tag for kind in get_args(AnyRequest | AnyMessage)]
    asks = get_args(next(field.type for field in structs.fields(Ask) if field.name == "what"))
    assert [name for name in (*tags, *asks, *Code) if f"`{name}`" not in MANUAL] == []
