import logging
import os
import sys

import pytest

from commands import _wording
from commands._table_reading import TableReading
from tests.support.postgres import empty_database
from tests.support.pub import Pub
from tests.support.shortcuts import take_shortcuts


def pytest_configure(config):
    config.addinivalue_line("markers", "full_cost: real password hashing, syncs and parsing of data files")
    # Where this is set, as in many containers, each process that a test starts compiles the project anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


@pytest.fixture(autouse=True)
def _shortcuts(request):
    with pytest.MonkeyPatch.context() as monkeypatch:
        if not request.node.get_closest_marker("full_cost"):
            take_shortcuts(monkeypatch)
        yield


@pytest.fixture
async def database(request):
    """None for SQLite. `on_both` runs a test on PostgreSQL too, and so does --postgres, for all."""
    chosen = getattr(request, "param", "postgres" if request.config.getoption("postgres") else "sqlite")
    return await empty_database() if chosen == "postgres" else None


def pytest_addoption(parser):
    parser.addoption(
        "--postgres", action="store_true", help="run every call on PostgreSQL in place of SQLite"
    )


@pytest.fixture
def wording_is_fairly_shared():
    """Fails the test if a reader is handed others' words for an event, and their own would differ."""
    told, wrong = TableReading.told, []

    def checked(reading, news):
        earlier = [words for _, words in (news.memo or {}).values()]
        words = told(reading, news)
        if any(words is each for each in earlier):
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(_wording, "_wordings", lambda event: ([], {}))
                if words != (own := reading._tell(news.events, tutored=False)):
                    wrong.append((words, own))
        return words

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TableReading, "told", checked)
        yield
    assert not wrong


@pytest.fixture
async def pub(tmp_path, database, caplog, wording_is_fairly_shared):
    """Fails the test if anything raised behind the callers' backs."""
    pub = Pub(tmp_path, database)
    yield pub
    await pub.close()
    records = caplog.get_records("call") + caplog.records
    assert not [record for record in records if record.exc_info and record.levelno >= logging.ERROR]
