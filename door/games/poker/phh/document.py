"""The fields of a history, and their TOML."""

import json
import tomllib
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from msgspec import Struct, ValidationError, convert

from door.errors import Refusal

Fields = Mapping[str, Any]
LINE_LENGTH = 100


_OUR_FIELDS = {"rules": "_rules", "version": "_rules_version", "posts": "_posts"}


class History(Struct, frozen=True, kw_only=True, rename=_OUR_FIELDS.get):
    """The fields that a replay uses. PHH has many more, which only describe the occasion."""

    variant: str
    starting_stacks: tuple[Decimal, ...]
    actions: tuple[str, ...]
    antes: tuple[Decimal, ...]
    ante_trimming_status: bool = False
    blinds_or_straddles: tuple[Decimal, ...] | None = None
    bring_in: Decimal | None = None
    small_bet: Decimal | None = None
    big_bet: Decimal | None = None
    min_bet: Decimal | None = None
    players: tuple[str, ...] | None = None
    finishing_stacks: tuple[Decimal, ...] | None = None
    hand: int | str | None = None
    rules: dict[str, Any] | None = None
    winnings: tuple[Decimal, ...] | None = None
    version: int = 1  # The first rules are also those of the public codes.
    posts: tuple[Decimal, ...] = ()  # blinds posted out of turn, by seat

    def amounts(self, key: str) -> tuple[Decimal, ...]:
        value = getattr(self, key)
        return () if value is None else value if isinstance(value, tuple) else (value,)


BY_SEAT = ("starting_stacks", "antes", "blinds_or_straddles", "finishing_stacks")
STAKES = ("starting_stacks", "antes", "blinds_or_straddles", "bring_in", "small_bet", "big_bet", "min_bet")
MOST_CHIPS = 10**15
_STACKS = ("starting_stacks", "finishing_stacks")  # which may be inf, for unknown


def hands_in(text: str) -> dict[str, Fields]:
    """Each hand's fields by its heading. A lone hand has the heading ""."""
    try:
        # Text copied from a web page has no-break spaces.
        fields = tomllib.loads(text.replace("\xa0", " "), parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"It isn't TOML, which PHH is written in: {error}.") from None
    if not fields:
        raise Refusal("There is no hand in it.")
    return fields if all(isinstance(value, dict) for value in fields.values()) else {"": fields}


def history_of(fields: Fields) -> History:
    try:
        history = convert(fields, History)
    except ValidationError as error:
        reason = str(error).replace("Object missing", "Missing").replace("$.", "").replace("`", "")
        raise Refusal(f"{reason.replace('decimal', 'number')}.") from None
    seats = len(history.starting_stacks)
    if seats < 2:
        raise Refusal("starting_stacks: a hand needs two players or more.")
    for key in (*BY_SEAT, "winnings", "players", *["posts"] * bool(history.posts)):
        if (values := getattr(history, key)) is not None and len(values) != seats:
            raise Refusal(f"{key}: it lists {len(values)}, but there are {seats} starting stacks.")
    for key in (*STAKES, "finishing_stacks", "winnings", "posts"):
        for amount in history.amounts(key):
            if key in _STACKS and amount.is_infinite() and amount > 0:
                continue
            # A negative blind is posted out of position, to enter the game.
            if not is_amount(amount.copy_abs() if key == "blinds_or_straddles" else amount):
                raise Refusal(f"{key}: {amount} is not an amount of chips.")
    if not all(history.starting_stacks):
        raise Refusal("starting_stacks: every player needs chips.")
    return history


def is_amount(number: Decimal) -> bool:
    return number.is_finite() and 0 <= number <= MOST_CHIPS


def to_toml(fields: Fields, heading: object = None) -> str:
    lines = [] if heading is None else [f"[{heading}]"]
    for key, value in fields.items():
        lines += _entry(key, value)
    return "\n".join(lines) + "\n"


def _entry(key: str, value: object) -> Iterator[str]:
    line = f"{key} = {_value(value)}"
    if len(line) > LINE_LENGTH and isinstance(value, list):
        yield from (f"{key} = [", *(f"  {_value(item)}," for item in value), "]")
    else:
        yield line


def _value(value: object) -> str:
    match value:
        case dict():
            return "{" + ", ".join(f"{key} = {_value(item)}" for key, item in value.items()) + "}"
        case list() | tuple():
            return f"[{', '.join(map(_value, value))}]"
        case str() if value.isascii() and value.isprintable() and "'" not in value:
            return f"'{value}'"
        case str():
            # Escaped to ASCII, so that it survives any locale that it is piped through.
            escaped = (c if " " <= c <= "~" and c not in '"\\' else f"\\U{ord(c):08x}" for c in value)
            return f'"{"".join(escaped)}"'
        case _:
            return json.dumps(value)
