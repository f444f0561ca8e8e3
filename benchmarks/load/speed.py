"""Saturation, latency and memory against the floor."""

from functools import partial
from statistics import median

from benchmarks.load import crowd, servers, traffic

ROUNDS = 3


async def compare(folder, count, seconds):
    state = await servers.install(folder / "state", count)
    async with servers.floor(folder) as floor, servers.pokerdoor(state) as ours:
        bare = await crowd.each(partial(crowd.enter_floor, floor), range(count))
        rooms = [traffic.Table(six, real=False) for six in crowd.in_sixes(bare)]
        empty_kb = ours.resident_kb()
        callers = await crowd.each(partial(crowd.log_in, ours), range(count))
        print(f"Memory for each idle caller: {(ours.resident_kb() - empty_kb) / count:.1f} KB (target: 80)")
        tables = await traffic.seat(callers)

        async def in_turns(run):
            """The two servers take turns, so that both meet the same moods of the machine."""
            runs = [(await run(floor, rooms), await run(ours, tables)) for _ in range(ROUNDS)]
            return zip(*runs, strict=True)

        floors, reals = await in_turns(partial(traffic.flat_out, seconds=seconds))
        top = report(
            "Moves a second", [run.rate for run in floors], [run.rate for run in reals], "0.35 or more"
        )
        report("CPU us a move", [run.cpu_us for run in floors], [run.cpu_us for run in reals], "none")
        floors, reals = await in_turns(partial(traffic.open_loop, rate=top / 4, seconds=seconds))
        report(
            f"p99 ms at {top / 4:.0f} a second", [r.p99_ms for r in floors], [r.p99_ms for r in reals], "5"
        )
        for caller in bare + callers:
            caller.hang_up()


def report(what, bases, figures, target):
    base, figure = median(bases), median(figures)
    runs = ", ".join(f"{first:.1f}/{second:.1f}" for first, second in zip(bases, figures, strict=True))
    print(f"{what}: {base:,.1f} against {figure:,.1f}, {figure / base:.2f}x (target: {target}). Runs: {runs}")
    return base
