"""A site's own card backs and sounds, on the wire."""

from door.protocol._tables import Message


class Decor(Message, tag="decor"):
    pass
