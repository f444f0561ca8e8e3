"""Two nodes on one database: Ann calls east, and Bob calls west."""

from dataclasses import dataclass

from tests.nodes.database import sql
from tests.support.client import Client
from tests.support.pub import Pub, Server


@dataclass
class Room:
    pub: Pub
    east: Server
    west: Server
    ann: Client
    bob: Client

    async def do(self, client, line):
        """Type a line, and return the news once both nodes have done all that follows from it."""
        reply = await client.do(line)
        return f"{reply}\n{await self.news(client)}"

    async def news(self, client):
        await self.pub.settle()
        return await client.news()

    async def deal(self, number=1):
        """Ann opens a table and has the button, so Bob is first to act."""
        await self.do(self.ann, "start")
        await self.do(self.bob, f"join {number}")
        assert "Your hand:" in await self.do(self.ann, "deal")

    async def play_to_last_move(self):
        """Bob bets 5 and is called. Ann's CHECK then ends the hand, with 12 in the pot."""
        for client, line in zip(
            [self.bob, self.ann] * 3, ["bet 5", "call", "stand", "stand", "check"], strict=False
        ):
            await self.do(client, line)

    async def chips(self):
        accounts = self.east.node.accounts
        return [await accounts.chips((await accounts.require(name)).id) for name in ("Ann", "Bob")]

    def sql(self, statement, *params):
        return sql(self.pub.state, statement, *params)


async def freeze(server):
    """As if its process had died: it no longer beats, sweeps, audits or hears."""
    await server.node.tasks.stop()


async def deafen(server):
    """It gets no more hints from other nodes."""
    await server.node.store.streams.close()
