"""A node's figures, for Prometheus. A scrape reads only memory, so it answers while the database doesn't."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress

from prometheus_client import (
    CollectorRegistry,
    Histogram,
    Metric,
    ProcessCollector,
    disable_created_metrics,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from door.services.node import Node
from door.store.errors import Unavailable

LAG_CHECK_S = 0.1
WRITER_CHECK_S = 1
TABLE_COUNT_S = 10
_TRANSPORTS = ("telnet", "tls", "ssh", "rlogin", "web")
_BUCKETS_S = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)


class NodeMetrics(Collector):
    def __init__(self, node: Node, stopwatch: Callable[[], float] = time.perf_counter) -> None:
        """The node's own clock may be set back or on, so it times nothing."""
        self._node = node
        self._stopwatch = stopwatch
        self._tables: dict[str, int] = {}
        self._in_line_since: float | None = None
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self._registry = CollectorRegistry()
        self._registry.register(self)
        self._moves = self._histogram("move", "From an action reaching its table to its commit")
        self._lag = self._histogram("event_loop_lag", "How late a timer fires")
        ProcessCollector(registry=self._registry)

    def _histogram(self, name: str, about: str) -> Histogram:
        return Histogram(f"pokerdoor_{name}_seconds", about, buckets=_BUCKETS_S, registry=self._registry)

    async def start(self) -> None:
        self._node.tables.stopwatches.append(self._moves.observe)
        await self._count_tables()
        self._node.tasks.every(TABLE_COUNT_S, self._count_tables)
        self._node.tasks.every(WRITER_CHECK_S, self._time_the_writer)
        self._time_the_loop()

    def page(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        node, since = self._node, self._in_line_since
        callers = dict.fromkeys(_TRANSPORTS, 0) | Counter(login.transport for login in node.presence.here)
        yield _labelled("callers", "Callers logged in on this node", "transport", callers)
        tables = dict.fromkeys(node.games, 0) | self._tables
        yield _labelled("tables", "Open tables on all nodes", "kind", tables)
        yield _gauge("writes_waiting", "Writes queued or being committed", node.store.writes_waiting)
        waited_s = 0 if since is None else self._stopwatch() - since
        yield _gauge("oldest_write_seconds", "How long the oldest write has waited, at least", waited_s)
        silent_s = max(0, node.clock.now() - node.presence.beat_at)
        yield _gauge("heartbeat_age_seconds", "Since this node last committed a heartbeat", silent_s)
        yield _gauge("worker_jobs_waiting", "Jobs that the worker has yet to answer", node.worker.backlog)
        yield CounterMetricFamily("pokerdoor_voids", "Tables that this node has voided", node.tables.voids)

    async def _count_tables(self) -> None:
        with suppress(Unavailable):  # The last count stands.
            self._tables = await self._node.store.house.open_tables()

    async def _time_the_writer(self) -> None:
        """Writes are made in order, so the oldest has waited at least as long as one that joins the line."""
        if self._node.store.writes_waiting:
            self._in_line_since = self._stopwatch()
            try:
                with suppress(Unavailable):
                    await self._node.store.house.wait_in_line()
            finally:
                self._in_line_since = None

    def _time_the_loop(self) -> None:
        due, clock = self._stopwatch() + LAG_CHECK_S, self._node.clock

        def fired() -> None:
            self._lag.observe(max(0, self._stopwatch() - due))
            if not self._node.tasks.stopped:
                self._time_the_loop()

        clock.call_at(clock.now() + LAG_CHECK_S, fired)


def _gauge(name: str, about: str, value: float) -> Metric:
    return GaugeMetricFamily(f"pokerdoor_{name}", about, value)


def _labelled(name: str, about: str, label: str, values: dict[str, int]) -> Metric:
    family = GaugeMetricFamily(f"pokerdoor_{name}", about, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
