"""Channels, whispers, actions, and who hears what."""

from door.services.chat._actions import ACTIONS_FILE, Action
from door.services.chat._audience import Room, channel_stream, talk_stream
from door.services.chat._chat import Chat
from door.services.chat._people import Whereabouts

__all__ = ["ACTIONS_FILE", "Action", "Chat", "Room", "Whereabouts", "channel_stream", "talk_stream"]
