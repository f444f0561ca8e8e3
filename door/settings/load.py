"""The settings file: reading it, and writing the settings out with their comments."""

import os
from pathlib import Path

import yaml
from msgspec import inspect

from door.settings.model import Settings
from door.settings.scalars import allowed
from door.settings.schema import convert, read_yaml


def load_settings(path: Path, *, required: bool) -> Settings:
    """The defaults, overlaid with the file. Unless it is `required`, the file may be absent."""
    if not required and not os.path.lexists(path):
        return Settings()
    return convert(read_yaml(path), Settings, source=str(path))


def format_settings(settings: Settings) -> str:
    """A commented settings file that loads as these settings."""
    lines = []
    for section in _fields(inspect.type_info(Settings)):
        lines += ["", f"{section.name}:"]
        for field in _fields(section.type):
            assert isinstance(field.type, inspect.Metadata) and field.type.extra_json_schema
            value = getattr(getattr(settings, section.name), field.name)
            entry = yaml.safe_dump({field.name: value}, allow_unicode=True, width=1000)
            lines.append(f"  # {field.type.extra_json_schema['description']} ({allowed(field.type)})")
            lines += [f"  {line}" for line in entry.splitlines()]
    return "\n".join(lines[1:]) + "\n"


def _fields(kind: inspect.Type) -> tuple[inspect.Field, ...]:
    assert isinstance(kind, inspect.StructType)
    return kind.fields
