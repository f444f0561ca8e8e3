"""`pokerdoor scores`."""

import os
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from commands._bulletin import bulletin
from commands.cli.options import ConfigOption, DatabaseOption, Site, StateOption, find_site, run, stored
from door._owners import hand_over, take_rights_of
from door.clock import SystemClock
from door.errors import Refusal, SetupError
from door.games.poker._takings import NET, month_tally
from door.services.lobby import Seasons
from door.settings.tags import TAG_RULE, is_tag
from door.words import listed

app = typer.Typer()

_STDOUT = Path("-")


@app.command()
def scores(
    ansi: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write it in colour and CP437. - prints it.")
    ] = None,
    plain: Annotated[
        Path | None, typer.Option("--ascii", metavar="FILE", help="Write it as plain text. - prints it.")
    ] = None,
    board: Annotated[str | None, typer.Option(metavar="TAG", help="Only this board's callers.")] = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, max=99, help="How many leaders.")] = 10,
    news: Annotated[int, typer.Option(metavar="N", min=1, max=99, help="How many headlines.")] = 6,
    state: StateOption = None,
    config: ConfigOption = None,
    database: DatabaseOption = None,
) -> None:
    """Print a bulletin of the leaders and the news, or write it to files."""
    if board is not None and not is_tag(board):
        raise SetupError(f"--board needs a tag of {TAG_RULE}.")
    if ansi and plain and os.path.realpath(ansi) == os.path.realpath(plain):
        raise SetupError("--ansi and --ascii need a file each.")
    site = find_site(state, config, database)
    coloured, text = run(_bulletins(site, board and board.upper(), top, news))
    if not (ansi or plain):
        print("\n".join(text.decode().splitlines()))
    for path, contents in ((ansi, coloured), (plain, text)):
        if path == _STDOUT:
            sys.stdout.buffer.write(contents)
            sys.stdout.buffer.flush()
        elif path:
            _replace(path, contents)


async def _bulletins(site: Site, board: str | None, top: int, most_news: int) -> tuple[bytes, bytes]:
    clock = SystemClock()
    now = clock.now()
    async with stored(site) as store:
        if board:
            known = sorted({*await store.accounts.boards(), *(b.id.upper() for b in site.settings.boards)})
            if board not in known:
                others = f" Choose from {listed(known, 'or')}." if known else ""
                raise Refusal(f"Nobody has called from a board with the tag {board}.{others}")
        month, all_time = [await store.tallies.leaders(name, top, board) for name in (month_tally(now), NET)]
        headlines = await Seasons(store, clock).latest()
    news = [each for each in headlines if not board or each.player.name.upper().endswith(f"@{board}")]
    facts = board, month, all_time, news[:most_news], now
    return bulletin(*facts, ansi=True), bulletin(*facts, ansi=False)


def _replace(path: Path, contents: bytes) -> None:
    """In one step, as the board may be showing the old one."""
    try:
        if cause := _fault(path):
            raise SetupError(f"Can't write {path}: {cause}.")
        descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".scores")
        draft = Path(name)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(contents)
                file.flush()
                take_rights_of(path, descriptor)
                os.fsync(descriptor)
            hand_over(draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        cause = "its folder doesn't exist" if isinstance(error, FileNotFoundError) else str(error.strerror)
        raise SetupError(f"Can't write {path}: {cause.lower()}.") from None


def _fault(path: Path) -> str | None:
    if path.is_symlink():  # The board's user could aim it at a file of root's.
        return "it is a link, so name the file itself"
    if path.is_dir():
        return "it is a folder"
    if path.exists() and not (path.is_file() and _is_text(path)):
        return "it exists, and isn't a text file"
    return None


def _is_text(path: Path) -> bool:
    """Not a database or a backup. ANSI art may have NULs, but only later on."""
    with path.open("rb") as file:
        return b"\0" not in file.read(16)
