"""A logged-in person, whatever their client: what they follow, and what they may see."""

from door.session._chat import SessionChat
from door.session._news import Ended, FollowedTable, News, Sink, TableEvents, TableShown
from door.session._session import Session
from door.session._tables import SessionTables

__all__ = [
    "Ended",
    "FollowedTable",
    "News",
    "Session",
    "SessionChat",
    "SessionTables",
    "Sink",
    "TableEvents",
    "TableShown",
]
