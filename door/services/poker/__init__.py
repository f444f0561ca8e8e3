"""Poker tables, their AI seats and their hints."""

from door.games.poker.game import Poker
from door.services.poker._ai_seats import AiSeats
from door.services.poker._cardroom import CardRoom, style_of
from door.services.poker._codes import is_like_a_code, new_code, read_code
from door.services.poker._ledgers import night_ledger
from door.services.poker._runouts import Runouts
from door.services.tables import GameRecord

__all__ = [
    "POKER",
    "AiSeats",
    "CardRoom",
    "is_like_a_code",
    "new_code",
    "night_ledger",
    "read_code",
    "style_of",
]

POKER = GameRecord(
    Poker.kind,
    machine=lambda settings: Poker(lambda: settings().ai.pace_seconds, lambda: settings().ai.talk, settings),
    service=lambda parts: CardRoom(
        parts.store,
        parts.tables,
        parts.runner,
        parts.clock,
        parts.settings,
        AiSeats(parts.worker),
        Runouts(parts.worker),
    ),
    front="door.screen.poker.front:POKER",
    verbs="commands.verbs.playing:VERBS",
    wire="door.protocol._poker_live:live_view",
)
