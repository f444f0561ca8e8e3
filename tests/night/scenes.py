"""Steps that the tests of private tables share."""

import re

from tests.support.client import Client


def code_in(text):
    return re.search(r"Invite code: (\w+)", text)[1]


async def come_as_guest(client, code, *, named=True):
    """Leaves the greeting in `welcome`, and the personal code in `code`."""
    client.send(code)
    if named:
        await client.expect("Nickname:")
        client.send(client.name)
    client.welcome = await client.news()
    if named:
        client.code = re.search(r"personal code: (\w+)", client.welcome)[1]
    return client


async def guest(pub, name, code) -> Client:
    return await come_as_guest(await pub.connect(name), code)


def ledger_in(text):
    """Bought, cashed, stack and net, by name."""
    rows = re.findall(r"(?m)^  (\S+) +(\d+) +(\d+) +(\d+) +([-+]?\d+)$", text)
    assert "Total: 0" in text
    assert sum(int(row[4]) for row in rows) == 0
    assert all(int(stack) + int(cashed) - int(bought) == int(net) for _, bought, cashed, stack, net in rows)
    return {name: tuple(map(int, figures)) for name, *figures in rows}


async def confirmed(host, line):
    host.send(line)
    await host.expect(r"\[y/N\]")
    return await host.do("y")
