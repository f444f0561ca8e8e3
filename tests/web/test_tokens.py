"""Login tokens: how long they last, and what ends them."""

import pytest

from door.services.accounts._tokens import LIFETIME_S, MOST_TOKENS
from door.services.node import TIDY_S
from tests.support.client import PASSWORD
from tests.support.postgres import on_both

pytestmark = on_both


@pytest.fixture
async def node(pub):
    return (await pub.serve()).node


async def member(node, name):
    account = await node.accounts.create(name, PASSWORD, "127.0.0.1")
    return account, await node.tokens.issue(account.id)


async def stored(node):
    return await node.store._driver.fetch("SELECT * FROM tokens")


async def test_a_token_works_on_any_node_until_it_is_revoked_and_is_not_stored(pub, node):
    ann, token = await member(node, "ann")
    second, other = await node.tokens.issue(ann.id), (await pub.serve()).node
    assert await other.tokens.redeem(token) == await node.tokens.redeem(token) == ann
    cells = [str(cell) for row in await stored(node) for cell in row]
    assert not any(token in cell for cell in cells)
    for wrong in ("", token[:-1], "\ud800\0", *cells):
        assert await node.tokens.redeem(wrong) is None
    await other.tokens.revoke(token)
    assert (await node.tokens.redeem(token), await node.tokens.redeem(second)) == (None, ann)


async def test_a_token_expires_and_is_tidied(pub, node):
    ann, token = await member(node, "ann")
    pub.clock.jump(LIFETIME_S - 1)
    newer = await node.tokens.issue(ann.id)
    assert await node.tokens.redeem(token) == ann
    pub.clock.jump(1)
    assert await node.tokens.redeem(token) is None
    await pub.clock.advance(TIDY_S)
    assert len(await stored(node)) == 1 and await node.tokens.redeem(newer) == ann


async def test_an_account_keeps_only_its_newest(node):
    (bob, bobs), (ann, oldest) = await member(node, "bob"), await member(node, "ann")
    kept = [await node.tokens.issue(ann.id) for _ in range(MOST_TOKENS)]
    holders = [await node.tokens.redeem(token) for token in (oldest, bobs, *kept)]
    assert holders == [None, bob, *[ann] * MOST_TOKENS]


@pytest.mark.parametrize("cause", ["password", "ban"])
async def test_a_new_password_or_a_ban_ends_all_of_one_accounts(node, cause):
    (bob, bobs), (ann, first) = await member(node, "bob"), await member(node, "ann")
    second = await node.tokens.issue(ann.id)
    await node.moderation.mute(bob, "ann", None, "")
    assert await node.tokens.redeem(first) == ann
    if cause == "ban":
        await node.moderation.ban(bob, "ann", None, "")
        await node.moderation.lift(bob, "ban", "ann")
    else:
        await node.accounts.set_password(ann, "another")
    assert [await node.tokens.redeem(token) for token in (first, second, bobs)] == [None, None, bob]
