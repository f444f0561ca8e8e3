"""`pokerdoor export` and `pokerdoor replay`. What is particular to a kind of history is in its own module."""

import sys
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from commands.cli.options import ConfigOption, DatabaseOption, Site, StateOption, find_site, run, stored
from commands.cli.progress import progress
from door._owners import hand_over, make_folder
from door.errors import Refusal, SetupError
from door.files import read_text
from door.games.video.log import is_log
from door.services.accounts import name_key
from door.store.records import StoredHand
from door.store.store import Store
from door.words import count, listed

app = typer.Typer()

SUFFIXES = (".phh", ".phhs", ".log")  # what is looked for in a folder
PAGE = 500
_MOST_TOLD = 20  # of one file's problems
_MOST_PROBLEMS = 1000
_LONGEST_PROBLEM = 1000


class Format(StrEnum):
    PHH = "phh"
    LOG = "log"
    POKERSTARS = "pokerstars"


KINDS = {Format.PHH: "poker", Format.LOG: "video", Format.POKERSTARS: "poker"}  # of the hands recorded
GAMES = {Format.PHH: "poker", Format.LOG: "video poker", Format.POKERSTARS: "poker"}


@app.command()
def replay(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="PHH or LOG files, or folders of them.")
    ],
    stacks: Annotated[bool, typer.Option("--stacks", help="Print only the final stacks.")] = False,
) -> None:
    """Play hand histories through the engine, or show video poker logs. Exits 0 only if all are sound."""
    from commands.cli import poker_histories, video_histories

    paths = [path for given in files for path in _files_in(given)]
    sound = True
    with progress("Replaying", len(paths)) as advance:
        for path in paths:
            try:
                text = read_text(path)
                show = video_histories.replay if _is_log(path, text) else poker_histories.replay
                for problem in _cut_short(path, show(str(path), text, stacks_only=stacks)):
                    sound = _complain(problem)
            except SetupError as error:
                empty = f"{path}: There are no {listed(SUFFIXES, 'or')} files in it."
                sound = _complain(empty if path.is_dir() else str(error))
            advance()
    if not sound:
        raise typer.Exit(1)


def _cut_short(path: Path, problems: Iterator[str]) -> Iterator[str]:
    """The hands after the problems that are told are still played, unless the file is plainly junk."""
    for problem in islice(problems, _MOST_TOLD):
        yield problem if len(problem) <= _LONGEST_PROBLEM else f"{problem[:_LONGEST_PROBLEM]}..."
    rest = sum(1 for _ in islice(problems, _MOST_PROBLEMS - _MOST_TOLD))
    if _MOST_TOLD + rest == _MOST_PROBLEMS:
        yield f"{path}: It has reached the limit of {_MOST_PROBLEMS:,} problems, so the rest is unread."
    elif rest:
        yield f"{path}: It has {count(rest, 'more problem')}."


def _is_log(path: Path, text: str) -> bool:
    """By its content. The name only chooses the complaint about a file that is neither kind."""
    return is_log(text) or (path.suffix.lower() == ".log" and "variant" not in text)


def _files_in(given: Path) -> Iterator[Path]:
    found = [path for path in given.rglob("*") if path.suffix.lower() in SUFFIXES and path.is_file()]
    # By length first, so that 9.phh comes before 10.phh.
    yield from sorted(found, key=lambda path: (path.parent, len(path.name), path.name)) or [given]


def _complain(problem: str) -> bool:
    sys.stdout.flush()
    print(f"pokerdoor: {' '.join(problem.splitlines())}", file=sys.stderr)
    return False


@app.command()
def export(
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this player's hands, with their own cards.")
    ] = None,
    hand: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only this hand.")] = None,
    last: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the latest N hands.")] = None,
    all_cards: Annotated[bool, typer.Option("--all-cards", help="Write cards never shown, too.")] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write files into this folder, not to the screen.")
    ] = None,
    form: Annotated[
        Format | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="phh for poker, log for video poker, pokerstars for trackers. Default: by the hands.",
        ),
    ] = None,
    state: StateOption = None,
    config: ConfigOption = None,
    database: DatabaseOption = None,
) -> None:
    """Write finished hands, oldest first: poker as PHH hand histories, video poker as a LOG file."""
    if hand and last:
        raise Refusal("Give --hand or --last, not both.")
    run(_export(find_site(state, config, database), player, hand, last, all_cards, out, form))


async def _export(
    site: Site,
    name: str | None,
    hand_id: int | None,
    last: int | None,
    all_cards: bool,
    out: Path | None,
    asked: Format | None,
) -> None:
    from commands import _tracker_histories
    from commands.cli import poker_histories, video_histories

    formats = [asked] if asked else [Format.PHH, Format.LOG]
    async with stored(site) as store:
        viewer = None if name is None else await _account_id(store, name)
        if hand_id:
            form, ids = _format_of(await store.hands.load(hand_id), hand_id, viewer, name, formats), [hand_id]
        else:
            form, ids = await _latest(store, viewer, name, last, formats)
        log = []
        skipped: Counter[str] = Counter()
        with progress("Exporting hands", len(ids)) as advance:
            for number in ids:
                hand = await store.hands.load(number)
                if hand is None:  # A node has just pruned it.
                    continue
                if form is Format.LOG:
                    log.append(video_histories.export(hand))
                elif form is Format.POKERSTARS:
                    log += _tracker_histories.export(hand, viewer, skipped, all_cards=all_cards)
                elif out:
                    text = poker_histories.export(hand, viewer, all_cards=all_cards, headed=False)
                    _save(out / f"{number}.phh", text)
                else:
                    text = poker_histories.export(hand, viewer, all_cards=all_cards, headed=len(ids) > 1)
                    print(text, end="\n" if len(ids) > 1 else "")
                advance()
    for reason, hands in skipped.items():
        _complain(f"Skipped {count(hands, 'hand')}: {reason}.")
    if skipped and not log:
        raise Refusal("No hand is left to write. --format phh takes every poker hand.")
    if not out:
        print("".join(log), end="")
        return
    if log:
        out /= f"{ids[0]}-{ids[-1]}.{'log' if form is Format.LOG else 'txt'}"
        _save(out, "".join(log))
    print(f"Wrote {count(len(ids) - skipped.total(), 'hand')} to {out}.")


async def _account_id(store: Store, name: str) -> int:
    account = await store.accounts.find(name_key(name))
    if account is None:
        raise Refusal(f"There is no account named {name}. `pokerdoor user list` shows them.")
    return account.id


def _format_of(
    hand: StoredHand | None, number: int, viewer: int | None, name: str | None, formats: list[Format]
) -> Format:
    if hand is None:
        raise Refusal(f"There is no hand {number}.")
    form = next((form for form in formats if KINDS[form] == hand.kind), None)
    if form is None:
        records = listed([f"{form.name} records only {GAMES[form]}" for form in formats])
        raise Refusal(f"Hand {number} is of another game: {records}.")
    if hand.status != "settled":
        state = "void" if hand.status == "void" else "still in play"
        raise Refusal(f"Hand {number} is {state}. Only finished hands are exported.")
    if viewer is not None and viewer not in hand.opening_stacks:
        raise Refusal(f"{name} wasn't dealt into hand {number}.")
    return form


async def _latest(
    store: Store, viewer: int | None, name: str | None, most: int | None, formats: list[Format]
) -> tuple[Format, list[int]]:
    """The first of the formats that has any hands, and those hands."""
    for form in formats:
        ids: list[int] = []
        while (most is None or len(ids) < most) and (
            page := await store.hands.recent(
                PAGE, player=viewer, status="settled", kind=KINDS[form], before_id=ids[-1] if ids else None
            )
        ):
            ids += page
        if ids:
            return form, ids[:most][::-1]
    games = listed([GAMES[form] for form in formats], "or")
    raise Refusal(f"{name or 'This card room'} has no finished {games} hands yet.")


def _save(path: Path, text: str) -> None:
    try:
        make_folder(path.parent)
        path.write_text(text, encoding="utf-8")
        hand_over(path)
    except OSError as error:
        cause = f"{path.parent} is a file" if isinstance(error, FileExistsError) else error.strerror
        raise SetupError(f"Can't write {path}: {cause}. Choose another folder with --out.") from None
