from tests.calls.test_transports import shell, ssh  # noqa: F401 (a fixture)
from tests.support.client import PASSWORD


async def test_a_look_alike_is_refused_with_the_cause(pub):
    await pub.call("Bill")
    caller = await pub.connect()
    for name in ("Bìll", "BiII", "Bi11"):
        caller.send(name)
        await caller.expect("looks too much like Bill, which is taken. Choose another.")
    assert "Create account" not in caller.transcript


async def test_a_look_alike_is_refused_by_ssh(pub, ssh):  # noqa: F811
    await pub.call("Bill")
    async with ssh("BiII") as connection:
        caller = await shell(connection, "BiII")
        assert "Create account" not in await caller.expect("The name BiII looks too much like Bill")


async def test_a_look_taken_during_a_sign_up_is_refused(pub):
    await pub.serve()
    caller = await pub.connect()
    caller.send(f"BiII\r\ny\r\n{PASSWORD}")
    await caller.expect("Repeat password")
    await pub.call("Bill")
    caller.send(PASSWORD)
    await caller.expect("The name BiII looks too much like Bill")
    assert [account.name for account in await pub.node.accounts.all()] == ["Bill"]


async def test_older_look_alikes_log_in(pub):
    await pub.call("Bill")
    await pub.node.store._writer.run(
        lambda tx: tx.execute(
            "INSERT INTO accounts (name, name_key, password_hash, sysop, address, created_at)"
            " SELECT 'BiII', 'biii', password_hash, sysop, address, created_at FROM accounts"
        )
    )
    await pub.call("Ann")
    for name in ("BiII", "Bill"):
        assert f"Hello, {name}" in (await pub.call(name)).welcome
