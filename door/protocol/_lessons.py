"""What the room teaches, on the wire."""

from door.protocol._tables import Message


class Lessons(Message, tag="lessons"):
    pass
