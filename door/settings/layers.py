"""Settings by their dotted keys, and the layers that give them their values."""

import logging
import os
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from msgspec import inspect, structs

from door.errors import Refusal
from door.settings.model import Settings
from door.settings.scalars import allowed, read_scalar, shown, unwrap
from door.settings.schema import convert, folded, read_yaml

log = logging.getLogger(__name__)

SETTINGS_FILE = "pokerdoor.yaml"
Values = Mapping[str, object]  # by key


class Setting(NamedTuple):
    section: str
    name: str  # empty for a section that is one list, which only the file can set
    kind: inspect.Type

    @property
    def key(self) -> str:
        return f"{self.section}.{self.name}" if self.name else self.section

    @property
    def description(self) -> str:
        schema = self.kind.extra_json_schema if isinstance(self.kind, inspect.Metadata) else None
        return str((schema or {}).get("description", self.key))

    @property
    def needs_restart(self) -> bool:
        return isinstance(self.kind, inspect.Metadata) and "restart" in (self.kind.extra or {})

    def value_in(self, settings: Settings) -> object:
        section = getattr(settings, self.section)
        return getattr(section, self.name) if self.name else section

    def read(self, text: str) -> object:
        if not self.name:
            raise Refusal(f"{self.key} is a list, which only the settings file can change.")
        quoted = len(text) > 1 and text[0] == text[-1] and text[0] in "\"'"
        value = read_scalar(text[1:-1] if quoted else text, unwrap(self.kind))
        if value is None:
            raise Refusal(f"{self.key} must be {allowed(self.kind)}, not {shown(text)}.")
        return value


def all_settings(model: type[Settings]) -> Iterator[Setting]:
    root = inspect.type_info(model)
    assert isinstance(root, inspect.StructType)
    for section in root.fields:
        if isinstance(kind := unwrap(section.type), inspect.StructType):
            yield from (Setting(section.name, field.name, field.type) for field in kind.fields)
        else:
            yield Setting(section.name, "", section.type)


class Layers:
    """Weakest first: the defaults, the file, CONFIG, and the flags, which are how nodes differ."""

    def __init__(self, defaults: Settings, state: Path, config: Path | None = None) -> None:
        self._defaults = defaults
        self._required = config is not None
        self.path = config or state / SETTINGS_FILE
        self.by_key = {setting.key: setting for setting in all_settings(type(defaults))}
        self.file: Values = {}
        self.stored: Values = {}
        self.flags: Values = {}

    def read_file(self) -> Values:
        """The values that the file names, or SetupError."""
        if not self._required and not os.path.lexists(self.path):
            return {}
        raw = read_yaml(self.path)
        settings = convert(raw, type(self._defaults), source=str(self.path))
        named = set()
        for section, entries in raw.items() if isinstance(raw, dict) else ():
            names = entries if isinstance(entries, dict) else ()
            named |= {folded(section), *(folded(f"{section}.{name}") for name in names)}
        return {key: each.value_in(settings) for key, each in self.by_key.items() if folded(key) in named}

    def take_stored(self, texts: Mapping[str, str]) -> None:
        """One that this release can't use is passed over, or it would stop every node from starting."""
        stored = {}
        for key, text in texts.items():
            try:
                stored[key] = self.by_key[key].read(text)
            except (KeyError, Refusal):
                log.warning("ignored the stored setting %s, which this release doesn't allow", key)
        self.stored = stored

    def source(self, key: str) -> str:
        layers = {"flag": self.flags, "CONFIG": self.stored, "file": self.file}
        return next((name for name, values in layers.items() if key in values), "default")

    def in_force(self) -> Settings:
        settings = self._defaults
        for key, value in {**self.file, **self.stored, **self.flags}.items():
            section, name, _ = self.by_key[key]
            changed = structs.replace(getattr(settings, section), **{name: value}) if name else value
            settings = structs.replace(settings, **{section: changed})
        return settings

    def matching(self, typed: str) -> list[Setting]:
        """A key, a key without its section, or a whole section."""
        settings = self.by_key.values()
        for part in ("key", "section", "name"):
            if found := [each for each in settings if folded(getattr(each, part)) == (folded(typed) or None)]:
                return found
        spellings = {folded(text): each.key for each in settings for text in (each.name, each.key)}
        nearest = get_close_matches(folded(typed), spellings, n=1)
        hint = f"Did you mean {spellings[nearest[0]]}?" if nearest else "CONFIG lists them."
        raise Refusal(f"There is no setting {shown(typed)}. {hint}")

    def one(self, typed: str) -> Setting:
        found = self.matching(typed)
        if len(found) > 1:
            raise Refusal(f"Name one setting: {', '.join(each.key for each in found)}.")
        return found[0]
