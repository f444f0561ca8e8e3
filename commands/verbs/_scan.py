"""The list of tables, a page at a time."""

from commands.request import Request
from door.errors import Code, Refusal
from door.games._ids import is_in_tournament
from door.games.poker.game import Poker
from door.services.tables import Live
from door.words import count

PAGE = 10  # tables, of two lines each


def plays(table: Live, game: str) -> bool:
    return table.row.kind == Poker.kind and table.state.rules.name == game


def in_order(request: Request, tables: list[Live]) -> list[Live]:
    """As they are if they fit on a page, and otherwise the most useful first."""
    return tables if len(tables) <= PAGE else sorted(tables, key=lambda table: _rank(request, table))


def listing(request: Request, tables: list[Live], page: int = 1, *, more: str = "SCAN PAGE") -> str:
    pages = max(1, -(-len(tables) // PAGE))
    if not 1 <= page <= pages:
        raise Refusal(f"The list of tables has {count(pages, 'page')}.", code=Code.NOT_FOUND)
    front, first = request.caller.front, (page - 1) * PAGE
    shown = in_order(request, tables)[first : first + PAGE]
    lines = [front(table.row.kind).listing(table.view(request.player.id)) for table in shown]
    if pages > 1:
        onward = f" {more} {page + 1} shows more." if more else " SCAN lists them all."
        lines.append(
            f"Tables {first + 1} to {first + len(shown)} of {len(tables):,}.{onward * (page < pages)}"
        )
    return "\n".join(lines)


def _rank(request: Request, table: Live) -> tuple[int, int]:
    """Theirs; then what they could join, the busiest first; then what they can only watch."""
    row, me = table.row, request.player.id
    callers = table.game.callers(table.state)
    if me in callers or row.number in request.tables or (row.code and table.is_known_to(me)):
        return 0, 0
    if row.kind == Poker.kind:
        rules = table.state.rules
        has_room = not is_in_tournament(row.id) and len(callers) < rules.max_players - rules.min_ai
    elif is_in_tournament(row.id):
        return (1, 0) if table.state.phase == "open" else (3, 0)
    else:
        has_room = request.node.games[row.kind].joined != "never"
    return 2 if has_room else 3, -len(callers)
