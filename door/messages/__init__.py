"""Events of the pub, as opposed to a game's."""

from door.games.contract import Event
from door.messages import chat, house

ALL: tuple[type[Event], ...] = (*chat.ALL, *house.ALL)
