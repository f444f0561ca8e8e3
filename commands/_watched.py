"""One version of a table as those who only watch it see it, drawn once for them all.

It is drawn from the view of a watcher who is nobody, on a stage with nothing of a caller's but their look.
So whoever is handed it, it holds no secret.
"""

from dataclasses import fields
from operator import attrgetter
from weakref import WeakValueDictionary

from commands._drawing import Drawing
from commands._wording import front_of
from door.screen.front import Front
from door.screen.look import Look
from door.screen.scene import Scene, Stage
from door.services.node import Node
from door.services.tables import Live

WATCHER = 0  # no player's id
_MOST_KEPT = 256  # A window that is dragged about takes many sizes.
_fields_of = attrgetter(*[field.name for field in fields(Scene)])  # `replace` is slow


class Watched:
    def __init__(self, live: Live, front: Front, before: "Watched | None") -> None:
        self.live = live
        self.drawings: dict[tuple[object, ...], Drawing] = {}
        self._front = front
        self._view = live.view(WATCHER) if front.involved else None
        self._involved = frozenset(front.involved(self._view)) if front.involved else None
        self._scenes: dict[tuple[int, int, Look], Scene] = {}
        self._earlier = before._scenes if before else {}

    def serves(self, player: int) -> bool:
        """Whether its scene is the one that they would be drawn."""
        return self._involved is not None and player not in self._involved

    def keep(self, key: tuple[object, ...], drawing: Drawing) -> None:
        if len(self.drawings) >= _MOST_KEPT:
            self.drawings.clear()
        self.drawings[key] = drawing

    def scene(self, stage: Stage) -> Scene:
        """A copy, whose fields may be set. Its rows and lists are shared."""
        key = (*self._front.room_used(stage), stage.look)
        if (scene := self._scenes.get(key)) is None:
            if len(self._scenes) >= _MOST_KEPT:
                self._scenes.clear()
            scene = self._scenes[key] = self._front.scene(self._view, Stage(*key, WATCHER))
            if (earlier := self._earlier.get(key)) and len(earlier.body) == len(scene.body):
                # A row that is the same object needn't be compared again at each size.
                scene.body = [
                    old if old == new else new for old, new in zip(earlier.body, scene.body, strict=True)
                ]
        return Scene(*_fields_of(scene))


_on_screens: WeakValueDictionary[int, Watched] = WeakValueDictionary()


def watched(live: Live, node: Node, before: Watched | None) -> Watched:
    """It lasts for as long as some screen shows that version."""
    if (known := _on_screens.get(id(live))) is None:
        known = _on_screens[id(live)] = Watched(live, front_of(node.games[live.row.kind]), before)
    return known
