"""A site's own card backs and sounds, on the wire."""

from msgspec import Struct

from door.protocol._tables import Message


class SiteFile(Struct):
    """`file` is its path in the state folder, and `url` is relative to the page."""

    name: str
    file: str
    url: str


class Decor(Message, tag="decor"):
    """Each of the `problems` begins with a file that was left out."""

    version: str
    backs: list[SiteFile]
    sounds: list[SiteFile]
    problems: list[str]
