"""libpq's options in the address, and the server's own defaults."""

import asyncio
import socket
from urllib.parse import urlsplit

import pytest

from door.errors import SetupError
from door.store.store import open_store
from tests.store.builders import sign_up

asyncpg = pytest.importorskip("asyncpg")
from door.store import copying, postgres_setup  # noqa: E402
from door.store._postgres_url import read_address  # noqa: E402
from door.store.postgres_connection import Connection  # noqa: E402

pytestmark = pytest.mark.parametrize("database", ["postgres"], indirect=True)


def plus(url, options):
    return f"{url}{'&' if '?' in url else '?'}{options}"


@pytest.fixture
async def make_database(database):
    admin = await asyncpg.connect(database)
    name = f"{urlsplit(database).path[1:]}_odd"

    async def make(encoding="UTF8", setting=None):
        await admin.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
        if setting:
            await admin.execute(f"ALTER DATABASE {name} SET {setting}")
        return urlsplit(database)._replace(path=f"/{name}").geturl()

    yield make
    await admin.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
    await admin.close()


async def test_the_usual_options_are_taken(database):
    options = (
        "connect_timeout=10&channel_binding=prefer&gssencmode=disable&sslcompression=0&sslsni=1"
        "&keepalives=1&keepalives_idle=31&keepalives_interval=7&keepalives_count=4&tcp_user_timeout=9000"
        "&target_session_attrs=read-write&client_encoding=LATIN1&fallback_application_name=spare"
        "&application_name=card%20room&options=-c%20work_mem%3D5MB%20-c%20search_path%3Dpublic"
    )
    db = await Connection.open(plus(database, options), 5)
    names = ("application_name", "work_mem", "search_path", "client_encoding")
    values = [(await db.fetch(f"SHOW {name}"))[0][0] for name in names]
    line = db.raw._transport.get_extra_info("socket")
    assert line.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
    assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL) == 7
    assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPCNT) == 4
    db.drop()
    assert values == ["card room", "5MB", "pokerdoor", "UTF8"]


def test_a_port_may_be_an_option(database):
    assert urlsplit(read_address("postgresql://ann@example/x?port=6432").dsn).netloc == "ann@example:6432"


async def test_connect_timeout_bounds_a_silent_server(database, monkeypatch):
    monkeypatch.setattr("door.store.postgres_connection.CONNECT_S", 3600)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(SetupError, match="no answer"):
        await open_store(f"postgresql://ann@127.0.0.1:{silent.getsockname()[1]}/x?connect_timeout=1")


@pytest.mark.parametrize(
    ("option", "reason"),
    [
        ("channel_binding=require", "can't give what channel_binding"),
        ("gssencmode=require", "can't give what gssencmode"),
        ("require_auth=scram-sha-256", "can't give what require_auth"),
        ("requirepeer=postgres", "can't give what requirepeer"),
        ("sslcertmode=require", "can't give what sslcertmode"),
        ("sslcrldir=revoked", "can't give what sslcrldir"),
        ("sslmode=verify", "sslmode must be one of"),
        ("sslmod=verify-full", 'unrecognized configuration parameter "sslmod"'),
        ("connect_timeout=soon", "connect_timeout must be a whole number"),
        ("hostaddr=127.0.0.1", "both a host and a hostaddr"),
    ],
)
async def test_an_option_that_cannot_be_met_is_refused_by_name(database, option, reason):
    with pytest.raises(SetupError, match=reason):
        await open_store(plus(database, option))


async def test_the_environment_and_a_service_file_are_held_to_the_same(database, monkeypatch, tmp_path):
    (tmp_path / "services").write_text("[room]\ngssencmode=require\n")
    monkeypatch.setenv("PGSERVICEFILE", str(tmp_path / "services"))
    with pytest.raises(SetupError, match="can't give what gssencmode"):
        await open_store(plus(database, "service=room"))
    with pytest.raises(SetupError, match="the service hall can't be read"):
        await open_store(plus(database, "service=hall"))
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    with pytest.raises(SetupError, match="PGCHANNELBINDING"):
        await open_store(database)
    await (await open_store(plus(database, "service=room&gssencmode=prefer&channel_binding=prefer"))).close()


@pytest.mark.parametrize("level", ["serializable", "repeatable read"])
async def test_the_servers_isolation_level_makes_no_difference(make_database, level):
    url = await make_database(setting=f"default_transaction_isolation = '{level}'")
    stores = await asyncio.gather(open_store(url), open_store(url))

    async def count(store):
        async with store._driver.transaction() as tx:
            assert await tx.fetch("SHOW transaction_isolation") == [("read committed",)]
        return [await store.next_id("hand") for _ in range(20)]

    east, west = await asyncio.gather(*map(count, stores))
    await asyncio.gather(*(store.close() for store in stores))
    assert sorted(east + west) == list(range(1, 41))


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
async def test_a_new_room_needs_utf8(make_database, encoding):
    with pytest.raises(SetupError, match=f"encoded in {encoding}.*createdb --encoding UTF8"):
        await open_store(await make_database(encoding))


async def test_a_room_already_in_another_encoding_opens_and_can_be_moved(
    make_database, database, monkeypatch, caplog, tmp_path
):
    async def unchecked(*args, **options):
        """As in 0.1.0."""

    url = await make_database("LATIN1")
    with monkeypatch.context() as patch:
        patch.setattr(postgres_setup, "_check_encoding", unchecked)
        await (await open_store(url)).close()
    store = await open_store(url)
    await sign_up(store, "Zoë")
    await sign_up(store, "Guðrún")  # ð looks like ∂, which LATIN1 lacks.
    assert await store.accounts.look_alike("Guðrun") == "Guðrún"
    await store.back_up(tmp_path / "copy.db")
    await store.close()
    assert "encoded in LATIN1" in caplog.text
    await copying.copy_to_postgres(tmp_path / "copy.db", database, lambda: None)
    moved = await open_store(database)
    assert await moved._driver.fetch("SELECT name FROM accounts ORDER BY id") == [("Zoë",), ("Guðrún",)]
    await moved.close()
