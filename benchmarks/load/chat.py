"""python -m benchmarks.load.chat [--ssh-chat BINARY]: a room beside shazow/ssh-chat's, and a crowded one."""

import asyncio
import gc
import re
import tempfile
import time
from argparse import ArgumentParser
from contextlib import asynccontextmanager
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import asyncssh
import uvloop

from benchmarks.load import crowd, servers

ROOM = 50
CIPHERS = {"aes": "aes128-gcm@openssh.com", "chacha": "chacha20-poly1305@openssh.com"}
TERMS = {"plain": None, "xterm": "xterm-256color"}  # The second gets pokerdoor's full screen.
CROWD_RATE = 50
TIMED = 50  # of the listeners. The rest only count, or the load would need more CPU than the server.
_NUMBER = re.compile(rb"number (\d+)\^")
_rng = Random(1)


class Run(NamedTuple):
    cpu_us: float  # for each line delivered
    cores: float
    median_ms: float
    p99_ms: float
    behind_ms: float  # from the sending of the last line until everyone has every line


def say(caller, text):
    if isinstance(caller, crowd.Page):
        caller.send({"type": "say", "text": text})
    else:
        caller.transport.write(f"{text}\r".encode())


async def talk(server, callers, rate, seconds):
    """Callers speak in turn, at random times. It fails unless each of them gets every line."""
    lines, sent, latencies = int(rate * seconds), [], []
    missing = lines * len(callers)
    done = asyncio.get_running_loop().create_future()
    unseen = {caller: set(range(lines)) for caller in _rng.sample(callers, min(TIMED, len(callers)))}

    def hear(caller, data):
        nonlocal missing
        if caller in unseen:
            for number in unseen[caller].intersection(map(int, _NUMBER.findall(data))):
                unseen[caller].remove(number)
                missing -= 1
                speaker, at = sent[number]
                if speaker is not caller:
                    latencies.append(time.perf_counter() - at)
        else:
            # A page's message holds the whole line, and what was said.
            missing -= data.count(b"^") / (2 if isinstance(caller, crowd.Page) else 1)
        if not missing and not done.done():
            done.set_result(time.perf_counter())

    for caller in callers:
        caller.on_data = hear
    began, cpu_s = time.perf_counter(), server.cpu_s()
    for number, due in enumerate(sorted(_rng.uniform(0, seconds) for _ in range(lines))):
        await asyncio.sleep(began + due - time.perf_counter())
        callers.append(speaker := callers.pop(0))
        sent.append((speaker, began + due))
        say(speaker, f"an ordinary line of chat, number {number}^")
    ended = await asyncio.wait_for(done, crowd.PATIENCE_S)
    cpu_s = server.cpu_s() - cpu_s
    for caller in callers:
        caller.on_data = None
    await asyncio.sleep(0.1)  # for the last speaker's own line, which their echo was taken for
    latencies.sort()
    return Run(
        cpu_s / (lines * len(callers)) * 1e6,
        cpu_s / (ended - began),
        median(latencies) * 1000,
        latencies[int(0.99 * len(latencies))] * 1000,
        (ended - sent[-1][1]) * 1000,
    )


@asynccontextmanager
async def ssh_chat(binary, folder):
    asyncssh.generate_private_key("ssh-ed25519").write_private_key(key := folder / "ssh-chat.key")
    process = await asyncio.create_subprocess_exec(
        binary, "--bind", "127.0.0.1:0", "--identity", key, stdout=asyncio.subprocess.PIPE
    )
    try:
        await asyncio.wait_for(process.stdout.readuntil(b"connections on 127.0.0.1:"), crowd.PATIENCE_S)
        port = int(await process.stdout.readline())
        yield servers.Server(process, f"telnet none 0, ssh -p {port}")
    finally:
        process.kill()
        await process.wait()


async def by_ssh(server, cipher, term, ready, number):
    caller = crowd.Caller(f"c{number}")
    caller.connection = await asyncssh.connect(
        "127.0.0.1",
        server.ssh,
        username=caller.name,
        password=servers.PASSWORD,
        encryption_algs=[CIPHERS[cipher]],
        **dict.fromkeys(("known_hosts", "config", "client_keys", "agent_path")),
    )
    screen = {"term_type": TERMS[term], "term_size": (80, 24)}
    await caller.connection.create_session(lambda: caller, encoding=None, **screen)
    await caller.ask(*ready)
    return caller


async def compare_rooms(folder, args):
    state = await servers.install(folder / "room", ROOM)
    for cipher, term in product(args.ciphers, args.terms):
        async with ssh_chat(args.ssh_chat, folder) as peer, servers.pokerdoor(state) as ours:
            rooms = {
                server: await crowd.each(partial(by_ssh, server, cipher, term, ready), range(ROOM))
                for server, ready in ((peer, ("/uptime", r"-> \S*\d")), (ours, ("balance", "Chips: ")))
            }
            rounds = [
                [await talk(server, callers, args.rate, args.seconds) for server, callers in rooms.items()]
                for _ in range(args.rounds)
            ]
            for caller in rooms[peer] + rooms[ours]:
                caller.hang_up()
        base, run = (Run(*map(median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True))
        print(
            f"{ROOM} by SSH, {cipher}, {term}, {args.rate:g} lines a second. CPU us for each line delivered: "
            f"ssh-chat {base.cpu_us:.0f}, pokerdoor {run.cpu_us:.0f}, {run.cpu_us / base.cpu_us:.2f}x "
            f"(target: 1.5). Median ms to arrive: {base.median_ms:.1f} and {run.median_ms:.1f}. Rounds: "
            + ", ".join(f"{theirs.cpu_us:.0f}/{mine.cpu_us:.0f}" for theirs, mine in rounds)
        )


async def fill_channel(folder, args, kind, log_in):
    async with servers.pokerdoor(await servers.install(folder / kind, args.callers), "--web", 0) as server:
        callers = await crowd.each(partial(log_in, server), range(args.callers))
        for rate, seconds in ((1, 4), (CROWD_RATE, args.crowd_seconds)):
            run = await talk(server, callers, rate, seconds)
            print(
                f"{args.callers:,} {kind}, {rate} a second for {seconds:g} s: {run.cores:.2f} cores, "
                f"{run.cpu_us:.1f} us for each line delivered. Ms to arrive: median {run.median_ms:.0f}, "
                f"p99 {run.p99_ms:.0f}. All had all {run.behind_ms:.0f} ms after the last was sent."
            )
        print(f"Target: keeps up with {CROWD_RATE} a second, so under one core, and soon done.")
        for caller in callers:
            caller.hang_up()


def main():
    parser = ArgumentParser(description="Chats over real sockets on loopback.")
    parser.add_argument("part", nargs="?", choices=("both", "room", "crowd"), default="both")
    parser.add_argument("--ssh-chat", type=Path, metavar="BINARY", help="of github.com/shazow/ssh-chat")
    parser.add_argument("--ciphers", nargs="+", choices=CIPHERS, default=list(CIPHERS))
    parser.add_argument("--terms", nargs="+", choices=TERMS, default=list(TERMS))
    parser.add_argument("--rate", type=float, default=30, help="in the room. ssh-chat refuses much more")
    parser.add_argument("--seconds", type=float, default=2, help="of each round in the room")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--callers", type=int, default=2000, help="in the crowd")
    parser.add_argument("--crowd-seconds", type=float, default=10)
    args = parser.parse_args()
    if args.ssh_chat and not args.ssh_chat.is_file():
        parser.error(f"there is no file {args.ssh_chat}")
    gc.disable()  # The load's own pauses would be charged to the servers.
    with tempfile.TemporaryDirectory() as scratch:
        if args.part != "crowd" and args.ssh_chat:
            uvloop.run(compare_rooms(Path(scratch), args))
        elif args.part != "crowd":
            print("The room is skipped: it needs ssh-chat's binary, named by --ssh-chat.")
        if args.part != "room":
            for kind, log_in in (("terminals", crowd.log_in), ("pages", crowd.log_in_by_page)):
                uvloop.run(fill_channel(Path(scratch), args, kind, log_in))


if __name__ == "__main__":
    main()
