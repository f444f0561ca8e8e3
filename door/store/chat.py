"""Channels, profiles, ignores and waiting whispers."""

from door.store.driver import Reader
from door.store.writer import Writer


class Chat:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer
