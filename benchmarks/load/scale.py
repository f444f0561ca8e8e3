"""What a move, a login and STATS cost with ten times the tables, and with a million stored hands."""

import asyncio
import sqlite3
from contextlib import closing
from functools import partial
from statistics import median

from benchmarks.load import crowd, servers, traffic
from door.services.node import DATABASE

SPARE = 120
RATE = 300
WARM_S = 12


async def compare(folder, count, seconds, hands):
    small, large = (
        await servers.install(folder / "a", count + SPARE),
        await servers.install(folder / "b", count + SPARE),
    )
    base = await _costs(small, count // 10, count, seconds)
    more_tables = await _costs(large, count, count, seconds)
    _multiply_hands(small / DATABASE, hands)
    more_hands = await _costs(small, count // 10, count, seconds, seated=True)
    heads = (f"{count // 6} tables", f"{hands:,} hands")
    print(f"{'Server CPU, us':<16}{f'{count // 60} tables':>12}{heads[0]:>20}{heads[1]:>20}")
    for what, cost in base.items():
        others = "".join(
            f"{f'{each[what]:.0f} ({each[what] / cost:.2f}x)':>20}" for each in (more_tables, more_hands)
        )
        print(f"{what:<16}{cost:>12.0f}{others}")


async def _costs(state, count, first_spare, seconds, *, seated=False):
    async with servers.pokerdoor(state) as server:
        callers = await crowd.each(partial(crowd.log_in, server), range(count))
        if seated:
            await crowd.each(lambda caller: caller.ask("quit all\r\nbalance", "Chips: "), callers)
        tables = await traffic.seat(callers)
        await traffic.flat_out(None, tables, WARM_S)  # so that every table has finished hands
        rounds = []
        for _ in range(3):
            costs = {"A move": (await traffic.open_loop(server, tables, RATE, seconds)).cpu_us}
            cpu_s = server.cpu_s()
            numbers = [number for number in range(first_spare, first_spare + SPARE) if number % 6 != 5]
            guests = [await crowd.log_in(server, number) for number in numbers]
            costs["A login"] = (server.cpu_s() - cpu_s) / len(guests) * 1e6
            cpu_s = server.cpu_s()
            for caller in callers[:SPARE] * 3:
                await caller.ask("stats", "Leaders")
            costs["STATS"] = (server.cpu_s() - cpu_s) / (3 * len(callers[:SPARE])) * 1e6
            rounds.append(costs)
            for guest in guests:
                guest.hang_up()
            await asyncio.sleep(1)
        for caller in callers:
            caller.hang_up()
    return {what: median(costs[what] for costs in rounds) for what in rounds[0]}


def _multiply_hands(path, hands):
    """Copies of the hands that were played, with their players, moves and a transfer each way."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        [(first,)] = db.execute("SELECT value + 1 FROM counters WHERE name = 'hand'")
        db.executescript(f"""
            PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000; BEGIN;
            CREATE TEMP TABLE models (id INTEGER PRIMARY KEY, hand);
            INSERT INTO models (hand) SELECT id FROM hands WHERE status = 'settled' LIMIT 500;
            CREATE TEMP TABLE copies AS
                WITH RECURSIVE ids(id) AS (SELECT {first} UNION ALL SELECT id + 1 FROM ids LIMIT {hands})
                SELECT ids.id, m.hand FROM ids
                CROSS JOIN models m ON m.id = ids.id % (SELECT MAX(id) FROM models) + 1;
            INSERT INTO hands
                SELECT c.id, table_id, status, started_at, ended_at, setup, checksum, review, note
                FROM copies c CROSS JOIN hands h ON h.id = c.hand;
            INSERT INTO hand_players SELECT c.id, player, opening_stack
                FROM copies c CROSS JOIN hand_players ON hand_id = c.hand;
            INSERT INTO hand_log SELECT c.id, seq, at, move
                FROM copies c CROSS JOIN hand_log ON hand_id = c.hand;
            INSERT INTO transfers SELECT NULL, 0, way, 0, 3 - way, 0, 1, 'hand', id
                FROM copies CROSS JOIN (SELECT 1 AS way UNION ALL SELECT 2);
            UPDATE counters SET value = value + {hands} WHERE name IN ('hand', 'store.hands');
            COMMIT; PRAGMA journal_mode = WAL;
        """)
