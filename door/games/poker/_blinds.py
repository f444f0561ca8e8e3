"""Who has the button and the blinds. The big blind moves on by one player a hand, and the rest follow it."""

from typing import NamedTuple

from door.games.poker.table import BigBlind, Chair, Table


class Lineup(NamedTuple):
    chairs: list[Chair]  # from the button's left
    dead_small_blind: bool = False
    posts: tuple[tuple[int, int], ...] = ()


def owed(table: Table, chair: Chair) -> int:
    """What they post to be dealt in, where three or more play."""
    return {None: 0, "small": table.rules.small_blind, "big": table.rules.big_blind}[chair.owes]


def _clockwise(chairs: list[Chair], after: int) -> list[Chair]:
    return sorted(chairs, key=lambda chair: (chair.place <= after, chair.place))


def next_big_blind(table: Table, chairs: list[Chair], *, heads_up: bool) -> Chair | None:
    """None where the button decides it."""
    last, rules = table.big_blind, table.rules
    if last is None or not rules.big_blind or rules.winner_takes_button:
        return None
    due = [chair for chair in _clockwise(chairs, last.place) if chair.player.id != last.player]
    if heads_up:  # Nobody posts, so one who owes the big blind takes it.
        due.sort(key=lambda chair: chair.owes != "big")
    return due[0] if due else None


def line_up(table: Table, dealt: list[Chair], big: Chair | None = None) -> Lineup:
    """Move the button and the blinds on. `big` has waited for the big blind, and its turn has come."""
    last, dead = table.big_blind, False
    big = big or next_big_blind(table, dealt, heads_up=len(dealt) == 2)
    if big is None or last is None:
        if opener := _lone_opener(table, dealt):
            table.button = _clockwise(dealt, opener.place)[-3].place - 1
        chairs = _clockwise(dealt, _clockwise(dealt, table.button)[0].place)
        big = chairs[0 if len(chairs) == 2 else 1]
    else:
        _note_missed(table, dealt, last, big)
        rest = _clockwise(dealt, big.place)[:-1]
        small = [chair for chair in rest if chair.player.id == last.player and len(rest) > 1]
        chairs = [*small, big, *(chair for chair in rest if chair not in small)]
        dead = not small and len(rest) > 1
    table.button = chairs[-1].place
    table.big_blind = BigBlind(big.player.id, big.place) if table.rules.big_blind else None
    posts = tuple(
        (seat, chips) for seat, chair in enumerate(chairs) if (chips := _post(table, chair, big, dealt))
    )
    for chair in chairs:
        chair.owes, chair.waiting = None, False
        if table.rules.big_blind and chair.player.id == table.raised_blinds:
            table.raised_blinds = None
    return Lineup(chairs, dead, posts)


def _lone_opener(table: Table, dealt: list[Chair]) -> Chair | None:
    """They start in the big blind, or each new table would deal them a free hand against its AIs."""
    callers = [chair for chair in dealt if not chair.player.is_ai]
    opening = table.rules.big_blind and not table.hands and not table.practice
    return callers[0] if opening and len(callers) == 1 and len(dealt) > 2 else None


def _post(table: Table, chair: Chair, big: Chair, dealt: list[Chair]) -> int:
    if chair is big:
        return 0
    if chair.player.id == table.raised_blinds:  # Or they could lower them again before their own turn came.
        return table.rules.big_blind
    return owed(table, chair) if len(dealt) > 2 else 0


def _note_missed(table: Table, dealt: list[Chair], last: BigBlind, big: Chair) -> None:
    order = _clockwise(table.chairs, last.place)
    for chair in table.callers:
        if chair in dealt:
            continue
        if order.index(chair) < order.index(big):
            chair.owes = "big"
        elif chair.player.id == last.player:
            chair.owes = chair.owes or "small"
