"""Channels, profiles, ignores and waiting whispers."""

from door.store._mail import Mail
from door.store.channels import Channels
from door.store.driver import Reader
from door.store.profiles import Profiles
from door.store.whispers import Whispers
from door.store.writer import Writer


class Chat:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self.channels = Channels(db, writer)
        self.profiles = Profiles(db, writer)
        self.whispers = Whispers(db, writer)
        self.mail = Mail(db, writer)
