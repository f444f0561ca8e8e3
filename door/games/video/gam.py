"""GAM files: video poker games in CFSPoker's text format."""

import logging
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from door.cards.card import RANKS
from door.errors import Refusal, SetupError
from door.files import data_path, read_text
from door.games.video.paytable import CODES, MOST_UNITS, PayLine, PayTable
from door.text import clean
from door.words import count

log = logging.getLogger(__name__)

GAMES_FILE = "games.gam"
MOST_PAY = 1_000_000_000  # keeps the analyser's sums within 64 bits
_MOST_BYTES = 256 * 1024
_MOST_TOLD = 20  # faults, or warnings, of one file
_MOST_FAULTS = 100

Warn = Callable[[str], object]

_PAY = re.compile(r"[0-9]+|[1-9][0-9]{0,2}([,\s'][0-9]{3})+")
_WILD = re.compile(r"wild\s*[;:=]?([^;]*)", re.IGNORECASE)
_CODE_HELP = "Use RF, RFW, SF, SFW, FH, FL, ST, 2P, 1P, 4N, 02, or 3, 4 or 5 and then a rank or X."


@dataclass
class _Game:
    name: str
    number: int  # of its first line in the file
    lines: dict[int, PayLine] = field(default_factory=dict)  # by line number
    wilds: set[str] = field(default_factory=set)
    faulty: bool = False

    def table(self) -> PayTable:
        ranks = tuple(rank for rank, text in enumerate(RANKS) if text in self.wilds)
        return PayTable(self.name, tuple(self.lines.values()), ranks, int("0" in self.wilds))


def site_games(state: Path | None, warn: Warn = log.warning) -> dict[str, PayTable]:
    """Our games, then those in the state folder's GAM files. The error has one line for each fault."""
    found = state.glob("*.[gG][aA][mM]") if state else ()
    # Editors and file managers leave hidden files beside the real ones.
    own = sorted((path for path in found if not path.name.startswith(".")), key=lambda p: (p.name.lower(), p))
    tables = list(_our_games())
    faults = []
    for path in own:
        try:
            if not (games := read_gam(path, warn)):
                warn(f"{path}: There are no games in it.")
            tables += games.values()
        except SetupError as error:
            faults.append(str(error))
    if faults:
        raise SetupError("\n".join(faults))
    return _by_name(tables)


@cache
def _our_games() -> tuple[PayTable, ...]:
    return tuple(read_gam(data_path(GAMES_FILE)).values())


def read_gam(path: Path, warn: Warn = log.warning) -> dict[str, PayTable]:
    """One file's games by name. The error has one line for each fault, up to a limit."""
    games: list[_Game] = []
    faults: list[tuple[int, str]] = []
    doubts: list[tuple[int, str]] = []
    for number, raw in enumerate(read_text(path, _MOST_BYTES).split("\n"), 1):
        # A spreadsheet pads short rows with empty fields.
        text = ";".join(_unquoted(part) for part in clean(raw).split(";")).rstrip(";")
        if not text or text.startswith("*"):
            continue
        if raw[0].isspace():
            if _looks_meant(text):
                doubts.append((number, "It starts with a space, so it is a comment. Remove the space."))
            continue
        try:
            _read_line(games, number, text)
        except Refusal as refusal:
            faults.append((number, str(refusal)))
            if games:
                games[-1].faulty = True
            if len(faults) == _MOST_FAULTS:
                told = _cut_short(path, faults[:_MOST_TOLD], "fault")
                unread = f"{path}: It has the limit of {_MOST_FAULTS:,} faults, so the rest is unread."
                raise SetupError("\n".join([*told, unread])) from None
    for game in games:
        if not game.faulty and not any(line.pay or line.pay_five for line in game.lines.values()):
            faults.append((game.number, f"{game.name[:80]} has no line that pays, like: Flush; FL; 6"))
    for game in () if faults else games:
        firsts: dict[str, int] = {}
        for number, line in game.lines.items():
            if doubt := _doubt(game, number, line, firsts.setdefault(line.code, number)):
                doubts.append((number, doubt))
    for warning in _cut_short(path, doubts, "warning"):
        warn(warning)
    if faults:
        raise SetupError("\n".join(_cut_short(path, sorted(faults), "fault")))
    return _by_name(game.table() for game in games)


def _cut_short(path: Path, found: list[tuple[int, str]], noun: str) -> list[str]:
    lines = [f"{path}, line {number}: {reason}" for number, reason in found[:_MOST_TOLD]]
    rest = len(found) - len(lines)
    return [*lines, f"{path}: It has {count(rest, f'more {noun}')}."] if rest else lines


def find_game(names: Collection[str], typed: str) -> str | None:
    """By its number in the list, its name, or the starts of its words in order. The shortest name wins."""
    wanted = _words(typed)
    for name in names:
        if name.casefold() == typed.strip().casefold():
            return name
    if not wanted:
        return None
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    if name_at := numbered.get(typed.strip().lstrip("#0")):
        return name_at
    same = [name for name in names if "".join(_words(name)) == "".join(wanted)]
    return min(same or [name for name in names if _starts(wanted, _words(name))], key=len, default=None)


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", re.sub("['\u2019]", "", text.casefold()))
    return [word for word in words if word != "and"]  # which is how people type "&"


def _starts(wanted: list[str], words: list[str]) -> bool:
    rest = iter(words)
    return all(any(word.startswith(start) for word in rest) for start in wanted)


def _by_name(tables: Iterable[PayTable]) -> dict[str, PayTable]:
    """The last of a name wins, and takes the first one's place in the list."""
    return {table.name: table for table in {table.name.casefold(): table for table in tables}.values()}


def _unquoted(text: str) -> str:
    text = " ".join(text.split())
    return text[1:-1].replace('""', '"').strip() if len(text) > 1 and text[0] == text[-1] == '"' else text


def _looks_meant(text: str) -> bool:
    fields = text.upper().split(";")
    is_pay_line = len(fields) >= 3 and (fields[1] in CODES or _PAY.fullmatch(fields[2]))
    return bool(is_pay_line or re.fullmatch(r"\[.+\]|WILD[; ][02-9TJQKA]+", text.upper()))


def _read_line(games: list[_Game], number: int, text: str) -> None:
    if text.startswith("[") and (text.endswith("]") or text.count(";") < 2):
        games.append(_Game(text[1:].removesuffix("]").strip(), number))
        if not text.endswith("]") or not games[-1].name:
            raise Refusal(
                "A game starts with its name in brackets, alone on the line, like [Tens or Better]."
            )
    elif not games:
        raise Refusal("This comes before any [Name] line. Start a game first, or a comment with *.")
    elif wild := _WILD.fullmatch(text):
        games[-1].wilds |= _wilds(wild[1])
    else:
        games[-1].lines[number] = _pay_line(text.split(";"))


def _wilds(text: str) -> set[str]:
    ranks = re.sub(r"[\s,]", "", text.upper())
    if not ranks or set(ranks) - {*RANKS, "0"}:
        lead = (
            f"{_quoted(text.strip())} is not a list of wild ranks." if ranks else "No wild ranks are named."
        )
        raise Refusal(f"{lead} Use 2-9, T, J, Q, K, A, and 0 for a joker, like: Wild; 02")
    if ranks.count("0") > 1:
        raise Refusal("A game takes one joker at most, so 0 may be there only once.")
    return set(ranks)


def _pay_line(fields: list[str]) -> PayLine:
    if len(fields) not in (3, 4):
        raise Refusal(
            f"A pay line has 3 or 4 fields between semicolons, and this has {len(fields)}. "
            "Write: name; code; pay for one unit; pay for five (optional)"
        )
    name, code, *pays = fields
    if not name:
        raise Refusal("The pay line has no name.")
    if code.upper() not in CODES:
        raise Refusal(f"{_quoted(code)} is not a hand code. {_CODE_HELP}")
    pay = _pay(pays[0])
    line = PayLine(name, code.upper(), pay, _pay(pays[1]) if pays[1:] else pay * MOST_UNITS)
    if line.code == "1P" and line.lowest_pair is None:
        raise Refusal(
            f"A 1P line's name starts with the lowest rank that pays, and {_quoted(name)} doesn't. "
            "Start it with 2-9, T, J, Q, K or A, like Jacks or Better."
        )
    return line


def _pay(text: str) -> int:
    if not _PAY.fullmatch(text):
        raise Refusal(f"{_quoted(text)} is not a pay. Write a whole number, like 25 or 4,000.")
    digits = re.sub(r"\D", "", text)
    if len(digits) > 20 or int(digits) > MOST_PAY:
        raise Refusal(f"{_quoted(text)} is too large. A pay is {MOST_PAY:,} at most.")
    return int(digits)


def _doubt(game: _Game, number: int, line: PayLine, first: int) -> str:
    """Why a legal line may not do what its writer meant. `first` is the first line with its code."""
    code = line.code
    if code == "1P" and line.name.lower().startswith(("two", "three")):
        return "A name that starts with T pays tens or better. Start it with a digit for a lower pair."
    if code == "02" and "0" not in game.wilds:
        return "02 is never paid, as the game has no joker."
    if (code.endswith("W") or code[0] == "5") and not game.wilds:
        return f"{code} is never paid, as the game has no wild cards."
    if code[0] in "35" and code[1] in game.wilds:
        return f"{code} is never paid. A wild rank has a line only for all four, 4{code[1]}."
    if first != number and code != "1P":
        return f"Line {first} has the code {code} too. The higher pay counts."
    return ""


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 30 else text[:30] + "...")
