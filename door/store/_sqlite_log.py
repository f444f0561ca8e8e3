"""When SQLite's write-ahead log is due to be copied into the database."""

from pathlib import Path

# Each open table keeps a few pages hot, so a long log saves copying them out again and again.
LIMIT_BYTES = 24 * 2**20
RETRIES_PER_LIMIT = 16


class LogGauge:
    """Goes by the file's size, which `journal_size_limit` cuts back whenever any node starts the log over."""

    def __init__(self, database: Path) -> None:
        self._log = Path(f"{database.resolve()}-wal")
        self._last_due_at = 0

    def is_due(self) -> bool:
        try:
            size = self._log.stat().st_size
        except OSError:
            return False  # The write that follows will say what is wrong.
        if size <= LIMIT_BYTES:
            self._last_due_at = 0
            return False
        # A backup or a check pins the log while it reads, and trying at every commit would slow play.
        if abs(size - self._last_due_at) < LIMIT_BYTES // RETRIES_PER_LIMIT:
            return False
        self._last_due_at = size
        return True
