"""Which lessons one caller gets at one table."""

from door.games.contract import Event
from door.games.poker import events as ev
from door.screen.poker.tutor import lessons, tutor_line


class Tutor:
    def __init__(self) -> None:
        self.offered = False  # by the table's game, as in classic
        self._told: set[str] = set()  # in this hand

    def is_on(self, preference: str) -> bool:
        return preference == "on" or (preference == "auto" and self.offered)

    def explain(self, event: Event, reader: int, preference: str) -> str:
        if isinstance(event, ev.HandBegan):
            self._told.clear()
            self.offered = event.tutor
        if not self.is_on(preference):
            return ""
        fresh = {topic: words for topic, words in lessons(event, reader) if topic not in self._told}
        self._told.update(fresh)
        return tutor_line(" ".join(fresh.values()))
