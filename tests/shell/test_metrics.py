"""Prometheus metrics, scraped over a real socket."""

import asyncio
import re
import sys
from importlib import import_module

import aiohttp
import pytest

from commands.cli import _ports
from door.net._metrics_port import LONGEST_S, MOST_CONNECTIONS
from door.services.tables._steps import void
from door.settings.layers import Layers
from door.store.errors import Unavailable
from tests.calls.scenes import seated
from tests.support.postgres import on_both
from tests.support.process import ROOT, serving, shell
from tests.support.pub import settings_with

parser = pytest.importorskip("prometheus_client.parser")
metrics = import_module("commands.cli._metrics")


async def get(url, method="GET"):
    async with aiohttp.request(method, url) as response:
        return response.status, await response.text()


async def scrape(url):
    """By a sample's name without its prefix, then its label's value, if any."""
    status, page = await get(url)
    assert status == 200
    return {
        " ".join([sample.name.removeprefix("pokerdoor_"), *sample.labels.values()]): sample.value
        for family in parser.text_string_to_metric_families(page)
        for sample in family.samples
    }


@pytest.fixture
async def port(pub):
    server = await pub.serve()
    figures = metrics.NodeMetrics(server.node, pub.clock.now)
    await figures.start()
    return await server.listeners.open_metrics("127.0.0.1", 0, figures.page)


@pytest.fixture
def url(port):
    return f"http://127.0.0.1:{port}/metrics"


@on_both
async def test_callers_tables_moves_and_voids_are_counted(pub, url):
    async def spoil(live):
        return void("a test")

    alice, _ = await seated(pub, "alice", "bob")
    await (await pub.browse("carol")).do("video")
    await pub.clock.advance(metrics.TABLE_COUNT_S)
    before = await scrape(url)
    assert [before[f"callers {way}"] for way in ("telnet", "web", "ssh")] == [2, 1, 0]
    assert [before[f"tables {kind}"] for kind in pub.node.games] == [1, 1, 0, 0]
    await alice.do("buyin 50 300")
    await pub.node.tables.update((await pub.node.tables.by_number(1)).row.id, spoil)
    await pub.clock.advance(metrics.TABLE_COUNT_S)
    after = await scrape(url)
    assert after["move_seconds_count"] == before["move_seconds_count"] + 1
    assert (before["voids_total"], after["voids_total"], after["tables poker"]) == (0, 1, 0)


async def test_the_page_names_nobody_and_no_table(pub, url):
    alice = await pub.call("alice")
    await alice.do("start private")
    (row,) = await pub.node.store.tables.all_open()
    await pub.clock.advance(metrics.TABLE_COUNT_S)
    _, page = await get(url)
    assert 'pokerdoor_tables{kind="poker"} 1' in page
    assert row.code not in page and "alice" not in page
    assert set(re.findall(r'(\w+)="', page)) == {"transport", "kind", "le"}


async def test_a_stuck_writer_and_a_late_loop_show(pub, url):
    store, freed = pub.node.store, asyncio.Event()
    stuck = asyncio.create_task(store._writer.run(lambda tx: freed.wait()))
    pub.clock.settlers.remove(pub.node.tasks.idle)
    try:
        await pub.clock.advance(metrics.WRITER_CHECK_S)
        pub.clock.jump(4)
        await pub.clock.advance(0)
        figures = await scrape(url)
    finally:
        freed.set()
        pub.clock.settlers.append(pub.node.tasks.idle)
    assert figures["writes_waiting"] >= 2
    assert (figures["oldest_write_seconds"], figures["heartbeat_age_seconds"]) == (4, 5)
    lags = [figures[f"event_loop_lag_seconds_bucket {bound}"] for bound in ("0.001", "2.5", "5.0")]
    assert lags[0] == lags[1] == lags[2] - 1
    await stuck
    await pub.settle()
    figures = await scrape(url)
    assert (
        figures["writes_waiting"] == figures["oldest_write_seconds"] == figures["heartbeat_age_seconds"] == 0
    )


async def test_a_scrape_is_answered_while_the_database_is_down(pub, url):
    await (await pub.call("alice")).do("start")
    await pub.clock.advance(12)
    await pub.node.store.close()
    with pytest.raises(Unavailable):
        await pub.node.store.house.open_tables()
    await pub.clock.advance(21)
    figures = await scrape(url)
    assert [figures[name] for name in ("tables poker", "callers telnet", "heartbeat_age_seconds")] == [
        1,
        1,
        21,
    ]


async def test_the_port_has_nothing_else_and_keeps_no_idle_connection(pub, port, url):
    assert (await get(url.removesuffix("metrics")))[0] == 404
    assert (await get(url, "POST"))[0] == 405
    idle = [await asyncio.open_connection("127.0.0.1", port) for _ in range(MOST_CONNECTIONS)]
    assert await scrape(url)
    assert await idle[0][0].read() == b""
    await pub.clock.advance(LONGEST_S)
    for reader, writer in idle:
        assert await reader.read() == b""
        writer.close()


@pytest.mark.parametrize(
    ("flag", "wanted"), [(None, None), ("off", None), ("0", "127.0.0.1"), ("localhost:0", "localhost")]
)
async def test_they_are_off_unless_set_and_never_follow_the_host(pub, flag, wanted):
    server = await pub.serve()
    layers = Layers(settings_with(server={"host": "0.0.0.0"}), pub.state)
    layers.flags = _ports.metrics_flag(flag)
    server.node.settings = layers.in_force()
    url = await _ports.open_metrics(server.listeners, server.node)
    assert (url and re.fullmatch(r"http://(.*):\d+/metrics", url)[1]) == wanted
    assert (len(server.listeners._servers), len(server.node.tables.stopwatches)) == (
        (2, 1) if url else (1, 0)
    )


async def test_the_manual_lists_every_metric_and_no_other(url):
    served = set(re.findall(r"# TYPE (pokerdoor_\w+)", (await get(url))[1]))
    manual = (ROOT / "docs/metrics.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `(pokerdoor_\w+)`", manual, re.MULTILINE)) == served


@pytest.mark.slow
async def test_serve_takes_the_flag_and_nothing_else_imports_the_library(tmp_path):
    async with serving(tmp_path, "--metrics", "0") as server:
        url = re.search(r"Metrics are at (http://127\.0\.0\.1:(\d+)/metrics)", server.banner)
        assert (await scrape(url[1]))["callers ssh"] == 0
        taken = ("serve", "--state", tmp_path, "--telnet", "0", "--ssh", "off", "--metrics", url[2])
        status, _, error = await shell(*taken)
        assert status and "the metrics on 127.0.0.1" in error and "in use" in error
    code = "import sys, commands.cli.main, commands.cli.door_node; print('prometheus_client' in sys.modules)"
    assert (await shell("-c", code, program=[sys.executable]))[1] == "False\n"
