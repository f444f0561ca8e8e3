import logging

import pytest

from tests.support.pub import Pub


@pytest.fixture
async def pub(tmp_path, caplog):
    """Fails the test if anything raised behind the callers' backs."""
    pub = Pub(tmp_path)
    yield pub
    await pub.close()
    records = caplog.get_records("call") + caplog.records
    assert not [record for record in records if record.exc_info and record.levelno >= logging.ERROR]
