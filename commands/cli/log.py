"""The log: one line an event."""

import logging
import traceback
from pathlib import Path

from door.store.errors import Unavailable, Undecided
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

    def __init__(self) -> None:
        super().__init__()
        self._logged_at: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        # Each commit whose fate is unknown is news.
        if not any(
            isinstance(each, Unavailable) and not isinstance(each, Undecided) for each in record.args or ()
        ):
            return True
        now, text = record.created, record.getMessage()
        self._logged_at = {old: at for old, at in self._logged_at.items() if 0 <= now - at < _OUTAGE_REPEAT_S}
        if text in self._logged_at:
            return False
        self._logged_at[text] = now
        return True


def log_to(handler: logging.Handler) -> None:
    handler.setFormatter(OneLine())
    handler.addFilter(OutageOnce())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(True)
    for package in ("door", "commands"):
        logging.getLogger(package).setLevel(logging.INFO)
