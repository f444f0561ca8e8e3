"""The process that thinks for a node. It answers one job at a time, and ends when the node does."""

import os
import pickle
import struct
import sys
import time

LENGTH = struct.Struct("!I")


def framed(value: object) -> bytes:
    data = pickle.dumps(value)
    return LENGTH.pack(len(data)) + data


def main() -> None:
    if sys.platform != "win32":
        os.nice(5)  # Callers come first.
    jobs, answers = sys.stdin.buffer, sys.stdout.buffer
    while header := jobs.read(LENGTH.size):
        began = time.process_time()
        try:
            job, args = pickle.loads(jobs.read(*LENGTH.unpack(header)))
            began = time.process_time()  # That may have imported much, which isn't the asker's doing.
            answer = (True, job(*args))
        except Exception as error:
            answer = (False, type(error).__name__)  # Its words may name hidden cards.
        answers.write(framed((*answer, time.process_time() - began)))
        answers.flush()


if __name__ == "__main__":
    main()
