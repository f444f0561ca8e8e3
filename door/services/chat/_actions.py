"""The actions on offer, such as /WAVE, read from data files."""

import re
from pathlib import Path

from msgspec import Struct

from door.errors import SetupError
from door.files import data_path
from door.settings.scalars import shown
from door.settings.schema import convert, read_yaml
from door.text import clean

ACTIONS_FILE = "actions.yaml"
TARGET = "{name}"
LONGEST = 200


class Action(Struct, frozen=True, kw_only=True):
    """The words that follow the caller's name. A form that is left out can't be used."""

    alone: str = ""
    at: str = ""

    def aimed_at(self, name: str) -> str:
        return re.sub(re.escape(TARGET), lambda _: name, self.at, flags=re.IGNORECASE)


def site_actions(state: Path | None = None) -> dict[str, Action]:
    """Our actions by name, and the sysop's, which replace ours of the same name."""
    own = state / ACTIONS_FILE if state else None
    return _read(data_path(ACTIONS_FILE)) | (_read(own) if own and own.exists() else {})


def _read(path: Path) -> dict[str, Action]:
    entries = read_yaml(path) or {}
    if not isinstance(entries, dict):
        raise SetupError(f"{path}: expected an action's name and a colon, with alone and at indented below.")
    actions: dict[str, Action] = {}
    for key, entry in entries.items():
        name = key.lower().removeprefix("/")
        if not re.fullmatch(r"[a-z][a-z0-9]{1,15}", name):
            raise SetupError(
                f"{path}: {shown(key)}: an action's name is a letter, then 1 to 15 letters or digits."
            )
        if name in actions:
            raise SetupError(f"{path}: {name}: given twice; keep one.")
        given = convert(entry, Action, source=str(path), key=name)
        action = actions[name] = Action(alone=_one_line(given.alone), at=_one_line(given.at))
        if fault := _fault(action):
            raise SetupError(f"{path}: {name}{fault}.")
    return actions


def _one_line(text: str) -> str:
    return clean(" ".join(text.split()))


def _fault(action: Action) -> str | None:
    if not (action.alone or action.at):
        return ": an action needs alone, at, or both"
    if action.at and TARGET not in action.at.lower():
        return f".at: put {TARGET} where the other caller's name goes"
    for key, text in (("alone", action.alone), ("at", action.aimed_at(""))):
        if blank := re.search(r"\{[^{}]*\}", text):
            return f".{key}: nothing can fill {shown(blank[0])}; only at has a blank, which is {TARGET}"
        if len(text) > LONGEST:
            return f".{key}: expected at most {LONGEST} characters"
    return None
