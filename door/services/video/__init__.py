"""Video poker machines, and their trainer."""

from door.games.video.game import VideoPoker
from door.services.tables import GameRecord
from door.services.video._arcade import Arcade
from door.services.video._trainer import Trainer

__all__ = ["VIDEO", "Arcade", "Trainer"]

VIDEO = GameRecord(
    VideoPoker.kind,
    machine=lambda settings: VideoPoker(),
    service=lambda parts: Arcade(
        parts.store,
        parts.tables,
        parts.runner,
        Trainer(parts.store, parts.worker),
        parts.clock,
        parts.settings,
    ),
    front="door.screen.video.front:VIDEO",
    verbs="commands.verbs.holding:VERBS",
    joined="never",
    wire="door.protocol._video_view:live_view",
)
