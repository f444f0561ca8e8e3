"""The casino's games, and a player's record at them, on the wire."""

from door.protocol._tables import Message


class Casino(Message, tag="casino"):
    pass


class VideoHands(Message, tag="video_hands"):
    pass
