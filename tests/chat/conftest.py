import pytest


class Bar:
    """Two nodes: ann calls east, and bob and cat call west."""

    def __init__(self, pub, east, west):
        self.pub, self.east, self.west = pub, east, west

    async def call(self, name, server=None, **options):
        caller = await self.pub.call(name, server or self.west, **options)
        await self.pub.settle()
        return caller

    async def do(self, caller, line):
        """The reply, once every node has done all that follows."""
        reply = await caller.do(line)
        await self.pub.settle()
        return f"{reply}\n{await caller.news()}".strip()

    async def log_off(self, caller):
        caller.send("logoff")
        await caller.closed()
        while any(login.name == caller.name for login in await self.east.node.presence.online()):
            await self.pub.settle()
        await self.pub.settle()

    async def hush(self, *callers):
        await self.pub.settle()
        for caller in callers:
            await caller.news()


@pytest.fixture
async def bar(pub):
    return Bar(pub, await pub.serve("east"), await pub.serve("west"))


@pytest.fixture
async def trio(bar):
    callers = [await bar.call("ann", bar.east), await bar.call("bob"), await bar.call("cat")]
    await bar.hush(*callers)
    return callers
