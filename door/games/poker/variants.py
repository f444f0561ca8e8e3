"""The games on offer, read from data files."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path

from msgspec import structs

from door.errors import SetupError
from door.files import data_path
from door.games.poker.rules import AMOUNTS, Rules, faults
from door.settings.model import MOST_CHIPS
from door.settings.scalars import shown
from door.settings.schema import convert, read_yaml

DEFAULT_VARIANT = "draw"
VARIANTS_FILE = "variants.yaml"
# Words that a command reads as its own where a game's name could stand.
COMMAND_WORDS = ("all", "table", "video", "paigow", "pai", "gow")
LONGEST_LIST = 12
LONGEST_LABEL = 40


def site_variants(state: Path | None = None) -> dict[str, Rules]:
    """Our variants, and those that the sysop has added in the state folder."""
    own = [state / VARIANTS_FILE] if state and (state / VARIANTS_FILE).exists() else []
    return _our_variants() | load_variants(own)


@cache
def _our_variants() -> dict[str, Rules]:
    return load_variants([data_path(VARIANTS_FILE)])


def load_variants(paths: Iterable[Path]) -> dict[str, Rules]:
    """Variants by name. An entry in a later file replaces one of the same name."""
    variants: dict[str, Rules] = {}
    for path in paths:
        entries = read_yaml(path) or {}
        if not isinstance(entries, dict):
            raise SetupError(f"{path}: expected a game's name and a colon, with its rules indented below")
        names = [str(key).lower() for key in entries]
        for name, entry in zip(names, entries.values(), strict=True):
            if reason := _name_fault(name, names):
                raise SetupError(f"{path}: {shown(name)}: {reason}.")
            rules = convert(entry, Rules, source=str(path), key=name)
            for field, reason in chain(_entry_faults(rules), faults(rules)):
                raise SetupError(f"{path}: {name}.{field}: {reason.removesuffix('.')}.")
            variants[name] = structs.replace(rules, name=name)
    return variants


def _name_fault(name: str, names: list[str]) -> str | None:
    if not re.fullmatch(r"[a-z][a-z0-9]{1,15}", name):
        return "a game's name is a letter, then 1 to 15 letters or digits"
    if name in COMMAND_WORDS:
        return f"commands would misread this name; choose one that is not {' or '.join(COMMAND_WORDS)}"
    return "given twice; keep one" if names.count(name) > 1 else None


def _entry_faults(rules: Rules) -> Iterator[tuple[str, str]]:
    """What a file can get wrong, though a dealer can't."""
    if rules.name:
        yield "name", "the name is the line above the rules; title says what callers see"
    plain = Rules(title="", streets=())
    for key in ("delay_s", "wait_s"):
        if getattr(rules, key) != getattr(plain, key):
            yield key, "the pace comes from the room's settings and the dealer, not from a game"
    if rules.bots:
        yield "bots", "a table's dealer lets bots in, and a game can't"
    if not rules.title:
        yield "title", "a game needs a title"
    for key in ("streets", "arms"):
        if len(getattr(rules, key)) > LONGEST_LIST:
            yield key, f"a game has at most {LONGEST_LIST} {key}"
    labels = {f"streets[{place}].name": street.name for place, street in enumerate(rules.streets, 1)}
    for key, label in ({"title": rules.title} | labels).items():
        if len(label) > LONGEST_LABEL or len(label.splitlines()) > 1:
            yield key, f"expected one line of at most {LONGEST_LABEL} characters"
    for key in AMOUNTS:
        if getattr(rules, key) > MOST_CHIPS:
            yield key, f"an amount is at most {MOST_CHIPS:,} chips"
