"""The games on offer, read from data files."""

import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import structs

from door.errors import SetupError
from door.files import data_path
from door.games.poker.rules import Rules, faults
from door.settings.schema import convert, read_yaml

DEFAULT_VARIANT = "draw"
VARIANTS_FILE = "variants.yaml"


def site_variants(state: Path | None = None) -> dict[str, Rules]:
    """Our variants, and those that the sysop has added in the state folder."""
    own = [state / VARIANTS_FILE] if state and (state / VARIANTS_FILE).exists() else []
    return load_variants([data_path(VARIANTS_FILE), *own])


def load_variants(paths: Iterable[Path]) -> dict[str, Rules]:
    """Variants by name. An entry in a later file replaces one of the same name."""
    variants: dict[str, Rules] = {}
    for path in paths:
        entries = read_yaml(path) or {}
        if not isinstance(entries, dict):
            raise SetupError(f"{path}: expected a game's name and a colon, with its rules indented below")
        for key, entry in entries.items():
            name = str(key).lower()
            if not re.fullmatch(r"[a-z][a-z0-9]{1,15}", name):
                raise SetupError(f"{path}: {key}: a game's name is a letter, then 1 to 15 letters or digits")
            rules = structs.replace(convert(entry, Rules, source=str(path), key=name), name=name)
            for field, reason in faults(rules):
                raise SetupError(f"{path}: {name}.{field}: {reason}")
            variants[name] = rules
    return variants
