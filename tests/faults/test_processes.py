"""The short version of `python -m tests.faults.processes`."""

import sys
from random import Random

import pytest

if sys.platform != "linux":
    pytest.skip("needs Linux's /proc and prlimit", allow_module_level=True)

from tests.faults import plants
from tests.faults.mishaps import small_disk
from tests.faults.processes import full_disk, upsets
from tests.support.postgres import Cluster, require_postgres

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]


@pytest.fixture(params=["sqlite", "postgres"])
def cluster(request):
    if request.param == "sqlite":
        yield None
    else:
        require_postgres()
        with Cluster() as cluster:
            yield cluster


async def test_nothing_is_lost_to_kills_a_pause_a_lock_or_a_restart(tmp_path, cluster):
    site = await upsets(tmp_path, cluster, Random(1), kills=4, pause_s=3)
    assert site.orphans
    for plant, complaint in plants.COMPLAINTS.items():  # on this run's records, which spares another
        with pytest.raises(AssertionError, match=complaint):
            plants.judge_with(plant, site)


async def test_nothing_is_lost_to_a_full_disk(tmp_path, cluster):
    disk = (cluster.folder if cluster else tmp_path) / "disk"
    with small_disk(disk) as mounted:
        if cluster and not mounted:
            pytest.skip("needs the right to mount a tmpfs")
        site = await full_disk(tmp_path, cluster, Random(1), disk if mounted else None, seconds=1)
    assert site.receipts.count
