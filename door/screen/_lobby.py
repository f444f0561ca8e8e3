"""The lobby's picture: the tables on a felt, who is here and the news beside it, and three ways to start."""

import textwrap
from functools import lru_cache

from door.cells import Row
from door.messages._board import Board, OpenTable
from door.messages._headlines import BigPot, Headline, Royal
from door.screen.canvas import Canvas, cells_of, clipped
from door.screen.look import Look
from door.screen.paigow.felt import summary
from door.screen.poker.rules import stakes_text
from door.screen.scene import Button, Target
from door.screen.themes import Paint
from door.settings.casino import CasinoTable

_NARROWEST, _WIDE, _WIDEST = 49, 75, 110
_SHORTEST, _USUAL, _TALLEST = 8, 10, 16
_STARTS = (
    ("Against AIs", ("START HOLDEM",)),
    ("With friends", ("START PRIVATE",)),
    ("The casino", ("VIDEO", "JOIN PAIGOW")),
)


@lru_cache(maxsize=64)
def lobby_body(board: Board | None, columns: int, rows: int, look: Look) -> tuple[list[Row], list[Target]]:
    """Shared, so don't change it. Its height depends only on the screen, or chat would jump about."""
    height = max(min(_USUAL, rows - 3), min(_TALLEST, rows - 6))
    if height < _SHORTEST or columns < _NARROWEST:
        return [], []
    width = min(columns, _WIDEST)
    canvas, wide, upper = Canvas(width, height, look), width >= _WIDE, height - 2
    felt = (width - width // 3 + 1, upper) if wide else (width, upper - 2)
    canvas.fill(0, 0, width, height, Paint.PLATE)
    canvas.fill(0, 0, *felt, Paint.FELT)
    targets = _starts(canvas, upper)
    if board:
        targets += _tables(canvas, board, *felt, roomy=wide)
        if wide:
            _side(canvas, board, felt[0] + 2, upper)
        else:
            _strip(canvas, board, felt[1])
    return canvas.rows, targets


def _fitted(text: str, width: int) -> str:
    """A list loses its last items, and one item its last letters."""
    while len(cells_of(text)) > width and ", " in text:
        text = text.rpartition(", ")[0]
    return text if len(cells_of(text)) <= width else f"{clipped(text, width - 2).rstrip()}.."


def _line_target(width: int, y: int, line: str) -> Target:
    return Target(range(width), range(y, y + 1), Button(line, line))


def _faint(canvas: Canvas) -> Paint:
    """On the felt. Of 16 colours, grey can't be read on its green."""
    return Paint.PRINT if canvas.look.colours == 16 else Paint.DIM


def _tables(canvas: Canvas, board: Board, width: int, height: int, *, roomy: bool) -> list[Target]:
    canvas.put(1, 0, "TABLES", Paint.GOLD)
    tournaments = board.tournaments[: max(1, height // 4)]
    end = height - (len(tournaments) or roomy)
    tables = sorted(board.tables, key=lambda each: (each.seated >= each.seats, _is_casino(each)))
    shown, targets = tables[: end - 1], []
    if more := len(tables) - len(shown):
        canvas.put(9, 0, "click, or type a number", _faint(canvas))
        canvas.right(width - 1, 0, f"{more} more: SCAN", Paint.GOLD)
        targets.append(_line_target(width, 0, "SCAN"))
    elif shown:
        canvas.put(9, 0, "click one, or type its number", _faint(canvas))
    for y, table in enumerate(shown, 1):
        _table(canvas, table, width, y)
        targets.append(_line_target(width, y, table_command(table)))
    if all(map(_is_casino, tables)) and len(shown) + 1 < end:
        canvas.centre(width // 2, (len(shown) + 1 + end) // 2, "No poker yet. Start a table below.")
    if roomy and not tournaments:
        canvas.put(canvas.put(1, end, "TOURNAMENTS", Paint.GOLD) + 2, end, "none open", _faint(canvas))
    for y, tournament in enumerate(tournaments, end):
        x = canvas.put(1, y, "TOURNAMENT", Paint.GOLD) + 2
        canvas.put(x, y, _fitted(f"{tournament.name}, {tournament.about}", width - x - 1))
        targets.append(_line_target(width, y, tournament.command))
    return targets


def _is_casino(table: OpenTable) -> bool:
    return isinstance(table.terms, CasinoTable)


def table_command(table: OpenTable) -> str:
    # JOIN even when it looks full: an AI gives way, and otherwise the refusal says why.
    return f"JOIN {table.number}"


def _table(canvas: Canvas, table: OpenTable, width: int, y: int) -> None:
    terms = table.terms
    if isinstance(terms, CasinoTable):
        game, _, stakes = summary(terms).partition(", ")
    else:
        game, stakes = terms.title, stakes_text(terms)
    canvas.put(1, y, f"{table.number:>3}", Paint.GOLD)
    end = canvas.right(
        width - 1, y, f"{table.seated}/{table.seats}", Paint.GOLD if table.seated else _faint(canvas)
    )
    room = (end - 8) // 2 - 2
    canvas.put(6, y, _fitted(game[:1].upper() + game[1:], room))
    kind = "private, " if table.private else "practice, " * table.practice
    canvas.put(7 + room, y, _fitted(kind + stakes, end - room - 8), _faint(canvas))


def _feat(headline: Headline) -> str:
    if isinstance(headline, BigPot):
        return headline.hand.partition(",")[0] or headline.game
    return "royal flush" if isinstance(headline, Royal) else "champion"


def _names(board: Board, width: int, rows: int) -> list[str]:
    """As many as fit, and a count of the rest."""
    for count in range(len(board.names), 0, -1):
        rest = f" +{board.online - count:,}" * (board.online > count)
        lines = textwrap.wrap(", ".join(board.names[:count]) + rest, width, break_on_hyphens=False)
        if len(lines) <= rows and all(len(cells_of(line)) <= width for line in lines):
            return lines
    return []


def _side(canvas: Canvas, board: Board, x: int, height: int) -> None:
    width, middle = canvas.width - x, height // 2
    canvas.put(canvas.put(x, 0, "HERE", Paint.GOLD) + 2, 0, f"{board.online:,}", Paint.DIM)
    for y, line in enumerate(_names(board, width, middle - 1), 1):
        canvas.put(x, y, line)
    canvas.put(x, middle, "BIG POTS", Paint.GOLD)
    headlines = board.headlines[: height - middle - 1]
    if not headlines:
        canvas.put(x, middle + 1, "Yours could be first.", Paint.DIM)
    digits = max((len(f"{each.chips:,}") for each in headlines), default=0)
    for y, headline in enumerate(headlines, middle + 1):
        after = canvas.put(x, y, f"{headline.chips:>{digits},}", Paint.GOLD) + 1
        after = canvas.put(after, y, headline.player.name) + 1
        if after + len(cells_of(feat := _feat(headline))) <= canvas.width:
            canvas.put(after, y, feat, Paint.DIM)


def _strip(canvas: Canvas, board: Board, y: int) -> None:
    x, width = 10, canvas.width - 11
    canvas.put(1, y, "HERE", Paint.GOLD)
    canvas.put(x, y, "".join(_names(board, width, 1)))
    canvas.put(1, y + 1, "BIG POTS", Paint.GOLD)
    if pots := ", ".join(f"{each.player.name} {each.chips:,}" for each in board.headlines):
        canvas.put(x, y + 1, _fitted(pots, width))
    else:
        canvas.put(x, y + 1, "Yours could be first.", Paint.DIM)


def _starts(canvas: Canvas, y: int) -> list[Target]:
    pad = " " * (canvas.width >= 57)
    spans = [sum(len(line) + 2 * len(pad) + 1 for line in lines) - 1 for _, lines in _STARTS]
    gap = (canvas.width - sum(spans)) // 4
    x, targets = (canvas.width - sum(spans) - 2 * gap) // 2, []
    # With 16 colours, gold and the rail are the same brown as backgrounds.
    canvas.fill(0, y, canvas.width, 2, Paint.RAIL)
    face = Paint.GOLD if canvas.look.colours == 256 else Paint.FACE
    for (caption, lines), span in zip(_STARTS, spans, strict=True):
        canvas.centre(x + span // 2, y + 1, caption)
        for line in lines:
            end = canvas.put(x, y, f"{pad}{line}{pad}", Paint.INK, face)
            targets.append(Target(range(x, end), range(y, y + 2), Button(line, line)))
            x = end + 1
        x += gap - 1
    return targets
