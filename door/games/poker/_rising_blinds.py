"""A private table's forced bets, which can rise on a timer."""

from door.errors import Refusal
from door.games.contract import Outcome
from door.games.poker import _night_events as ev
from door.games.poker import actions as act
from door.games.poker._night import Night
from door.games.poker._stakes import scaled, size_of
from door.games.poker.rules import faults
from door.games.poker.table import Table

LONGEST_LEVEL_S = 86_400
_RISES = (2, 1.5, 4 / 3, 1.25)  # so 1, 2, 3, 4, 5, 10, 15, 20, 25, 50...


def set_levels(out: Outcome, night: Night, action: act.SetLevels, now: float) -> None:
    if not (action.seconds or night.level_s):
        raise Refusal("The forced bets aren't rising. BLINDS UP 20 raises them every 20 minutes.")
    if action.seconds > LONGEST_LEVEL_S:
        raise Refusal("Give the minutes between rises, from 1 to 1,440, as in BLINDS UP 20.")
    night.level_s, night.next_level_at = action.seconds, (night.paused_at or now) + action.seconds
    out.events.append(ev.LevelsSet(action.by, action.seconds))


def raise_level(table: Table, out: Outcome, now: float) -> None:
    """As a hand is dealt."""
    night = table.night
    if night is None or not night.level_s or now < night.next_level_at:
        return
    night.next_level_at = now + night.level_s
    rules = scaled(table.rules, _RISES[night.levels % len(_RISES)])
    if size_of(rules) == size_of(table.rules):  # Small stakes can round back to themselves.
        rules = scaled(table.rules, 2)
    if not any(faults(rules)):
        night.levels += 1
        night.rise *= size_of(rules) / size_of(table.rules)
        table.rules = rules
        out.events.append(ev.LevelRose(rules))
