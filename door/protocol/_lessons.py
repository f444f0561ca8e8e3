"""What the room teaches, on the wire."""

from msgspec import Struct

from door.protocol._tables import Message


class LessonPart(Struct):
    """Any of these may be empty."""

    title: str
    cards: list[str]
    marked: list[str]  # those that make the hand, or are held
    text: str
    rows: list[list[str]]  # a table, with its heads first


class Lesson(Struct):
    name: str  # as HELP takes it
    title: str
    parts: list[LessonPart]


class GlossaryTerm(Struct):
    title: str
    also: list[str]
    subject: str
    meaning: str


class Lessons(Message, tag="lessons"):
    lessons: list[Lesson]
    glossary: list[GlossaryTerm]
