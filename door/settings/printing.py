"""Settings written out: as a commented file, or one value on a line."""

from collections.abc import Callable, Iterator

import yaml
from msgspec import json

from door.settings.layers import all_settings
from door.settings.model import Settings
from door.settings.scalars import allowed


def format_settings(settings: Settings, source: Callable[[str], str] = lambda key: "default") -> str:
    """A commented settings file that loads as these settings."""
    lines, section = [], ""
    for setting in all_settings(type(settings)):
        if setting.section != section:
            section = setting.section
            lines += ["", f"{section}:"] if setting.name else [""]
        entry = {setting.name or section: _plain(setting.value_in(settings))}
        block = [f"# {setting.description} ({allowed(setting.kind)})"]
        if (origin := source(setting.key)) != "default":
            block.append(f"# Source: {origin}")
        block += yaml.safe_dump(entry, allow_unicode=True, width=1000, sort_keys=False).splitlines()
        lines += [f"  {line}" if setting.name else line for line in block]
    return "\n".join(lines[1:]) + "\n"


def format_value(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(plain := _plain(value), list | dict):
        return yaml.safe_dump(
            plain, default_flow_style=True, allow_unicode=True, width=10**6, sort_keys=False
        ).strip()
    return str(plain)


def format_brief(value: object) -> str:
    """Like `format_value`, but a list of items with ids is only their ids."""
    return ", ".join(_by_id(value)) or format_value(value)


def format_items(value: object) -> list[str]:
    """A line for each item that `format_brief` leaves at its id."""
    return [f"{name}: {', '.join(_entries(item))}" for name, item in _by_id(value).items()]


def _by_id(value: object) -> dict[str, dict[str, object]]:
    items = plain if isinstance(plain := _plain(value), list) else []
    return {item.pop("id"): item for item in items if isinstance(item, dict) and "id" in item}


def _entries(item: dict[str, object]) -> Iterator[str]:
    for key, value in item.items():
        if isinstance(value, dict):
            yield from _entries(value)
        elif key == "secret":
            yield f"{key} {'set' if value else 'not set'}"
        elif value is not None:
            yield f"{key} {format_value(value)}"


def _plain(value: object) -> object:
    return json.decode(json.encode(value))
