"""Which lessons one caller gets at one table."""

from door.games.contract import Event
from door.games.poker import events as ev
from door.games.poker.rules import Rules
from door.screen.poker.tutor import lessons, tutor_line

_NEW_HAND = frozenset[type[Event]]({ev.HandBegan})
_DEALT_IN = _NEW_HAND | {ev.YourTurn}


class Tutor:
    def __init__(self) -> None:
        self.offered = False  # by the table's game, as in classic
        self._told: set[str] = set()  # in this hand
        self._dealt = False
        self._rules: Rules | None = None  # of this hand
        self._since_move: list[str] = []
        self._for_turn: list[str] = []

    def is_on(self, preference: str) -> bool:
        return preference == "on" or (preference == "auto" and self.offered)

    def is_idle(self, preference: str) -> bool:
        """Whether `explain` would do nothing with events that it doesn't heed."""
        return not (self._for_turn or preference == "on" or (self.offered and preference == "auto"))

    def heeds(self, events: list[Event]) -> bool:
        """Whether it must see them even when it is off."""
        return not (_NEW_HAND if self._dealt else _DEALT_IN).isdisjoint(map(type, events))

    def standing(self, preference: str) -> tuple[str, ...] | None:
        """The lessons since the learner last moved, with the one for their turn last. None if it is off."""
        return (*self._since_move, *self._for_turn) if self._dealt and self.is_on(preference) else None

    def explain(self, event: Event, reader: int, preference: str) -> str:
        if isinstance(event, ev.HandBegan):
            self._told.clear()
            self.offered, self._rules = event.tutor, event.rules
            self._since_move, self._dealt = [], True
        self._dealt = self._dealt or isinstance(event, ev.YourTurn)
        if self._for_turn and event.ends_turn(reader):
            self._since_move, self._for_turn = [], []
        if not self.is_on(preference):
            return ""
        taught = lessons(event, reader, self._rules)
        fresh = {topic: words for topic, words in taught if topic not in self._told}
        if isinstance(event, ev.YourTurn):
            self._for_turn = [words for _, words in taught]
        else:
            self._since_move += fresh.values()
        self._told.update(fresh)
        return tutor_line(" ".join(fresh.values()))
