"""The kinds of move by which shown hands are counted."""

from collections.abc import Iterator, Sequence

from door.games.poker.rules import Rules, streets_of
from door.games.poker.state import Act

STAGES = ("first", "middle", "last")
PAT = "pat"
FAIR, STRONG = 0.45, 0.8  # the standings at which a hand stops being weak, and fair


def lines(rules: Rules, history: Sequence[Act]) -> Iterator[tuple[Act, str | None]]:
    """Each move's line: PAT, or a stage and a deed, like "last bet". To raise a forced bet is to bet."""
    last, opened = len(streets_of(rules)) - 1, set()
    for act in history:
        stage = "last" if act.street == last else "middle" if act.street else "first"
        if act.deed in ("bet", "raise"):
            yield act, f"{stage} {'raise' if act.street in opened else 'bet'}"
            opened.add(act.street)
        elif act.deed in ("check", "call"):
            yield act, f"{stage} {act.deed}"
        else:
            yield act, PAT if act.deed == "draw" and not act.amount else None
