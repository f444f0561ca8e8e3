import pytest


@pytest.mark.parametrize("screen", ["full", "plain"])
async def test_a_paste_plays_nothing_until_the_caller_agrees(pub, dial, screen):
    alice = await dial("alice")
    await alice.do(f"/set screen {screen}", f"SCREEN is now {screen}")
    account = await pub.node.accounts.require("alice")
    alice.type("\x1b[200~/video\r/say done\r\x1b[201~")
    await alice.until(r"^Run the 2 pasted lines\? \[y/N\]$")
    assert await pub.node.tables.of_caller(account.id) == []
    await alice.do("y", "<alice> done")
    assert len(await pub.node.tables.of_caller(account.id)) == 1
    alice.type("\x1b[200~1 d h\r\x1b[201~")  # each a key of the machine
    await alice.until("^> 1 d h$")
