"""Who sits where: the draw, balancing and breaking tables, and when each may deal."""

from collections.abc import Sequence

from door.games.poker import _orders as orders
from door.games.tournament import events as ev
from door.games.tournament._state import Ruling, TableRecord, Tournament


def _open_table(state: Tournament) -> int:
    state.tables_opened += 1
    state.tables[state.id + state.tables_opened] = TableRecord()
    return state.id + state.tables_opened


def _size(state: Tournament, table: int) -> int:
    return len(state.tables[table].players)


def _smallest(state: Tournament) -> int:
    return min(state.tables, key=lambda table: _size(state, table))


def _seat(state: Tournament, out: Ruling, table: int, player: int, source: int = 0) -> None:
    record, entrant = state.tables[table], state.entrants[player]
    state.tables[table] = TableRecord((*record.players, player), record.stopped)
    out.orders.append(orders.Seat(table, entrant.player, entrant.stack, source))


def draw_seats(state: Tournament, out: Ruling, players: Sequence[int]) -> None:
    tables = [_open_table(state) for _ in range(-(-len(players) // state.terms.game.max_players))]
    for place, player in enumerate(players):
        _seat(state, out, tables[place % len(tables)], player)


def seat_latecomer(state: Tournament, out: Ruling, player: int) -> None:
    full = state.left == len(state.tables) * state.terms.game.max_players
    _seat(state, out, _open_table(state) if full else _smallest(state), player)


def _has_a_table_to_spare(state: Tournament) -> bool:
    return len(state.tables) > 1 and state.left <= (len(state.tables) - 1) * state.terms.game.max_players


def _is_balanced(state: Tournament, table: int) -> bool:
    size = _size(state, table)
    return size > 1 and all(abs(len(other.players) - size) < 2 for other in state.tables.values())


def _is_held(state: Tournament) -> bool:
    return state.paused_at is not None or state.is_ending or _has_a_table_to_spare(state)


def may_deal(state: Tournament, table: int, hands: int) -> bool:
    """Whether a table that has nothing to report may go on unasked."""
    level_hands = state.terms.level_hands
    if state.hand_for_hand or _is_held(state) or (level_hands and hands // level_hands > state.level):
        return False
    return _is_balanced(state, table)


def arrange(state: Tournament, out: Ruling) -> None:
    """Only a table that has stopped between hands can give up players. Any can take them."""
    tables = state.tables
    if state.hand_for_hand and not all(table.stopped for table in tables.values()):
        return
    while _has_a_table_to_spare(state) and (stopped := [table for table in tables if tables[table].stopped]):
        _break(state, out, min(stopped, key=lambda table: _size(state, table)))
    while giver := _giver(state):
        player, *rest = tables[giver].players
        tables[giver] = TableRecord(tuple(rest))
        out.orders.append(orders.Unseat(giver, player))
        _seat(state, out, _smallest(state), player, giver)
    bubble = len(tables) > 1 and state.left == len(state.likely_prizes) + 1
    if bubble != state.hand_for_hand:
        state.hand_for_hand = bubble
        out.events.append(ev.HandForHand(bubble))
    if _is_held(state) or (bubble and not all(table.stopped for table in tables.values())):
        return
    for table, record in tables.items():
        if record.stopped and _is_balanced(state, table):
            tables[table] = TableRecord(record.players, stopped=False)
            out.orders.append(orders.Release(table, cleared=bubble))


def _giver(state: Tournament) -> int | None:
    sizes = {table: len(record.players) for table, record in state.tables.items()}
    most, least = max(sizes.values()), min(sizes.values())
    fullest = (table for table, size in sizes.items() if size == most and state.tables[table].stopped)
    return next(fullest, None) if most - least > 1 else None


def _break(state: Tournament, out: Ruling, table: int) -> None:
    for player in state.tables.pop(table).players:
        out.orders.append(orders.Unseat(table, player))
        _seat(state, out, _smallest(state), player, table)
    out.orders.append(orders.Close(table, _smallest(state)))
    if len(state.tables) == 1:
        out.events.append(ev.FinalTable())
