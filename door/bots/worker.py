"""The process that thinks for a node. It answers one job at a time, and ends when the node does."""

import os
import pickle
import struct
import sys

LENGTH = struct.Struct("!I")


def framed(value: object) -> bytes:
    data = pickle.dumps(value)
    return LENGTH.pack(len(data)) + data


def main() -> None:
    if sys.platform != "win32":
        os.nice(5)  # Callers come first.
    jobs, answers = sys.stdin.buffer, sys.stdout.buffer
    while header := jobs.read(LENGTH.size):
        try:
            job, args = pickle.loads(jobs.read(*LENGTH.unpack(header)))
            answer = (True, job(*args))
        except Exception as error:
            answer = (False, type(error).__name__)  # Its words may name hidden cards.
        answers.write(framed(answer))
        answers.flush()


if __name__ == "__main__":
    main()
