"""The log: one line an event."""

import logging
import traceback
from pathlib import Path

from door.store.errors import Unavailable
from door.text import clean

LOG_FILE = "pokerdoor.log"
_OUTAGE_REPEAT_S = 10


class OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = record.getMessage()
        if record.exc_info and (error := record.exc_info[1]):
            # Its kind and its path through the code. Its own words may quote a card or a password.
            frames = reversed(traceback.extract_tb(error.__traceback__))
            path = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
            text += f": {type(error).__name__} at {path}"
        return f"{self.formatTime(record)} {record.levelname} {clean(' '.join(text.splitlines()))}"


class OutageOnce(logging.Filter):
    """Every table and caller meets the same outage, which would bury the rest of the log."""

    _logged_at = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if not any(isinstance(value, Unavailable) for value in record.args or ()):
            return True
        if record.levelno > logging.WARNING or abs(record.created - self._logged_at) >= _OUTAGE_REPEAT_S:
            self._logged_at = record.created
            return True
        return False


def log_to(handler: logging.Handler) -> None:
    handler.setFormatter(OneLine())
    handler.addFilter(OutageOnce())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for package in ("door", "commands"):
        logging.getLogger(package).setLevel(logging.INFO)
