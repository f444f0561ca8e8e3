"""The floor: our three libraries doing only a durable group commit and a broadcast for each line.

A caller's first line names their room.
"""

import asyncio
import sys
from collections import defaultdict

import aiosqlite
import asyncssh
import telnetlib3
import uvloop

rooms = defaultdict(list)
queue = []
wake = asyncio.Event()


async def commit_and_broadcast(db):
    while True:
        await wake.wait()
        wake.clear()
        batch, queue[:] = queue[:], []
        await db.execute("BEGIN IMMEDIATE")
        await db.executemany("INSERT INTO lines (room, line) VALUES (?, ?)", batch)
        await db.execute("COMMIT")
        for room, line in batch:
            for write in rooms[room]:
                write(b"somebody says " + line + b"\r\n")


async def serve(read, write):
    room, rest = None, b""
    while data := await read(4096):
        *lines, rest = (rest + data).split(b"\n")
        for line in map(bytes.strip, lines):
            if room is None:
                rooms[room := line].append(write)
                write(b"You are in " + room + b"\r\n")
            else:
                queue.append((room, line))
                wake.set()
    if room:
        rooms[room].remove(write)


class AnyPassword(asyncssh.SSHServer):
    def password_auth_supported(self):
        return True

    def validate_password(self, username, password):
        return True


async def main(path):
    db = await aiosqlite.connect(path, isolation_level=None)
    await db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE lines (room, line)"
    )
    telnet = await telnetlib3.create_server(
        "127.0.0.1",
        0,
        shell=lambda reader, writer: serve(reader.read, writer.write),
        encoding=False,
        connect_maxwait=0.05,
        timeout=0,
    )
    ssh = await asyncssh.listen(
        "127.0.0.1",
        0,
        server_factory=AnyPassword,
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        process_factory=lambda process: serve(process.stdin.read, process.stdout.write),
        encoding=None,
        line_editor=False,
    )
    print(
        f"telnet localhost {telnet.sockets[0].getsockname()[1]}\nssh -p {ssh.get_port()}\nready", flush=True
    )
    await commit_and_broadcast(db)


if __name__ == "__main__":
    uvloop.run(main(sys.argv[1]))
