import asyncio

import pytest

from door.chips import BANK
from door.store.copying import copy_to_postgres
from door.store.errors import NameTaken
from door.store.migrating import scripts_for
from door.store.store import open_store
from tests.store.builders import sign_up
from tests.support.postgres import empty_database, on_both

ALIKE = [
    *(
        ("Bill", new)
        for new in ("Bìll", "BiII", "Bi11", "bi1I", "B\u0131ll", "Biłł", "\u0412ill", "Bi\uff29l")
    ),
    *(("BILL", new) for new in ("Bi11", "B1LL", "bìll")),
    *(("Tom", "T0m"), ("Tom", "Torn"), ("Ian", "lan"), ("Bjørn", "Bjorn"), ("Fred", "\u017fred")),
]


@pytest.mark.parametrize("pair", ALIKE, ids=ascii)
@pytest.mark.parametrize("step", [1, -1])
async def test_the_second_of_two_look_alikes_is_refused(store, pair, step):
    old, new = pair[::step]
    await sign_up(store, old)
    assert await store.accounts.look_alike(new) == old
    with pytest.raises(NameTaken):
        await sign_up(store, new)


async def test_names_that_can_be_told_apart_are_free(store):
    for name in ("Kai", "Kal", "Bill", "Bili", "Bill2", "Bill_", "Bi.ll", "Bill@OWL", "Will"):
        assert await store.accounts.look_alike(name) is None
        await sign_up(store, name)


@on_both
async def test_a_look_goes_to_one_of_two_nodes(store, other):
    for number in range(10):
        race = sign_up(store, f"Bill{number}x"), sign_up(other, f"BiII{number}x")
        assert set(map(type, await asyncio.gather(*race, return_exceptions=True))) == {int, NameTaken}
    assert await store.ledger.balance(BANK) == -10_000


@pytest.fixture
def as_released(monkeypatch):
    """Makes a database with 0.1.0's schema, and a pair of look-alikes in it."""

    async def make(place):
        with monkeypatch.context() as patch:
            for engine, count in (("sqlite", 5), ("postgres", 1)):
                scripts = scripts_for(engine)[:count]
                patch.setattr(f"door.store.{engine}_setup.scripts_for", lambda _, scripts=scripts: scripts)
            store = await open_store(place)
        await store._writer.run(
            lambda tx: tx.executemany(
                "INSERT INTO accounts (name, name_key, password_hash, sysop, address, created_at)"
                " VALUES (?, ?, 'hash', FALSE, 'here', 0)",
                [("Bill", "bill"), ("BiII", "biii")],
            )
        )
        await store.close()

    return make


async def assert_the_pair_stays_alone(place):
    store = await open_store(place)
    try:
        with pytest.raises(NameTaken):
            await sign_up(store, "Bi11")
        assert await store.accounts.look_alike("Bi11") == "Bill"
        assert [(await store.accounts.find(key)).name for key in ("bill", "biii")] == ["Bill", "BiII"]
        assert await store.problems() == []
    finally:
        await store.close()


@on_both
async def test_older_look_alikes_stay_and_are_backed_up(as_released, database, path, connect, tmp_path):
    await as_released(database or path)
    await (await connect()).back_up(tmp_path / "backup.db")
    await assert_the_pair_stays_alone(database or path)
    await assert_the_pair_stays_alone(tmp_path / "backup.db")


async def test_older_look_alikes_are_copied(as_released, path):
    url = await empty_database()
    await as_released(path)
    await copy_to_postgres(path, url, lambda: None)
    await assert_the_pair_stays_alone(url)


async def test_a_sign_up_reads_accounts_by_index(store, outsider, monkeypatch):
    plans, fetch = [], store._driver.fetch

    async def explained(sql, params=()):
        plans.extend(row[-1] for row in outsider.execute(f"EXPLAIN QUERY PLAN {sql}", params))
        return await fetch(sql, params)

    monkeypatch.setattr(store._driver, "fetch", explained)
    await store.accounts.look_alike("Bill")
    assert plans and not [step for step in plans if step.startswith("SCAN")]
