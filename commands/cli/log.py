"""The log: one line an event."""

import logging
import traceback
from pathlib import Path

from door.text import clean

LOG_FILE = "pokerdoor.log"


class OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = record.getMessage()
        if record.exc_info and (error := record.exc_info[1]):
            # Its kind and its path through the code. Its own words may quote a card or a password.
            frames = reversed(traceback.extract_tb(error.__traceback__))
            path = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
            text += f": {type(error).__name__} at {path}"
        return f"{self.formatTime(record)} {record.levelname} {clean(' '.join(text.splitlines()))}"


def log_to(handler: logging.Handler) -> None:
    handler.setFormatter(OneLine())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for package in ("door", "commands"):
        logging.getLogger(package).setLevel(logging.INFO)
