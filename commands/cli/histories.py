"""`pokerdoor export` and `pokerdoor replay`. What is particular to a kind of history is in its own module."""

import sys
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Annotated

import typer

from commands.cli.options import ConfigOption, Site, StateOption, find_site, run, stored
from commands.cli.progress import progress
from door.errors import Refusal, SetupError
from door.files import read_text
from door.screen.words import count
from door.services.names import name_key
from door.store.records import StoredHand
from door.store.store import Store

app = typer.Typer()

SUFFIXES = (".phh", ".phhs")  # what is looked for in a folder
PAGE = 500


@app.command()
def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="PHH files, or folders of them.")],
    stacks: Annotated[bool, typer.Option("--stacks", help="Print only the final stacks.")] = False,
) -> None:
    """Play hand histories through the engine. Exits 0 only if each gives its recorded stacks."""
    from commands.cli import poker_histories

    paths = [path for given in files for path in _files_in(given)]
    sound = True
    with progress("Replaying", len(paths)) as advance:
        for path in paths:
            try:
                for problem in poker_histories.replay(str(path), read_text(path), stacks_only=stacks):
                    sound = _complain(problem)
            except SetupError as error:
                empty = f"{path}: There are no {' or '.join(SUFFIXES)} files in it."
                sound = _complain(empty if path.is_dir() else str(error))
            advance()
    if not sound:
        raise typer.Exit(1)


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
        Path | None, typer.Option(metavar="DIR", help="Write a file for each hand into this folder.")
    ] = None,
    state: StateOption = None,
    config: ConfigOption = None,
) -> None:
    """Write finished poker hands as PHH hand histories, oldest first."""
    if hand and last:
        raise Refusal("Give --hand or --last, not both.")
    run(_export(find_site(state, config), player, hand, last, all_cards, out))


async def _export(
    site: Site, name: str | None, hand_id: int | None, last: int | None, all_cards: bool, out: Path | None
) -> None:
    from commands.cli import poker_histories

    async with stored(site) as store:
        viewer = None if name is None else await _account_id(store, name)
        if hand_id:
            _require_exportable(await store.hands.load(hand_id), hand_id, viewer, name)
        ids = [hand_id] if hand_id else await _latest(store, viewer, last)
        if not ids:
            raise Refusal(f"{name or 'This card room'} has no finished poker hands yet.")
        with progress("Exporting hands", len(ids)) as advance:
            for number in ids:
                hand = await store.hands.load(number)
                assert hand
                headed = len(ids) > 1 and not out
                text = poker_histories.export(hand, viewer, all_cards=all_cards, headed=headed)
                if out:
                    _save(out / f"{number}.phh", text)
                else:
                    print(text, end="\n" if headed else "")
                advance()
    if out:
        print(f"Wrote {count(len(ids), 'hand')} to {out}.")


async def _account_id(store: Store, name: str) -> int:
    account = await store.accounts.find(name_key(name))
    if account is None:
        raise Refusal(f"There is no account named {name}. `pokerdoor user list` shows them.")
    return account.id


def _require_exportable(hand: StoredHand | None, number: int, viewer: int | None, name: str | None) -> None:
    if hand is None:
        raise Refusal(f"There is no hand {number}.")
    if hand.kind != "poker":
        raise Refusal(f"Hand {number} isn't a poker hand, and PHH records only those.")
    if hand.status != "settled":
        state = "void" if hand.status == "void" else "still in play"
        raise Refusal(f"Hand {number} is {state}. Only finished hands are exported.")
    if viewer is not None and viewer not in hand.opening_stacks:
        raise Refusal(f"{name} wasn't dealt into hand {number}.")


async def _latest(store: Store, viewer: int | None, most: int | None) -> list[int]:
    ids = []
    async for hand in _finished(store, viewer):
        if hand.kind == "poker":
            ids.append(hand.id)
        if len(ids) == most:
            break
    return ids[::-1]


async def _finished(store: Store, viewer: int | None) -> AsyncIterator[StoredHand]:
    before_id = None
    while page := await store.hands.recent(PAGE, player=viewer, status="settled", before_id=before_id):
        before_id = page[-1]
        for number in page:
            if hand := await store.hands.load(number):
                yield hand


def _save(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        cause = f"{path.parent} is a file" if isinstance(error, FileExistsError) else error.strerror
        raise SetupError(f"Can't write {path}: {cause}. Choose another folder with --out.") from None
