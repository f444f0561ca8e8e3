"""One typed value from its text, and what a type allows in words."""

import math
import re
from enum import Enum

from msgspec import inspect

MOST_CHIPS = 500_000_000

# Never "1.000": that is one in some countries and a thousand in others.
_WHOLE = re.compile(r"([-+]?(?:[0-9]{1,18}|[0-9]{1,3}(?:[,_ ][0-9]{3}){1,5}))(?:\.00?)?")
# Nor "1,500" where a fraction is allowed, for the same reason.
_DECIMAL = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+|[0-9]+,[0-9]{1,2})(?:e[-+]?[0-9]+)?")
_SWITCH = dict.fromkeys(("on", "yes", "true", "y", "1"), True) | dict.fromkeys(
    ("off", "no", "false", "n", "0"), False
)
_MOST_SHOWN = 40


def unwrap(kind: inspect.Type) -> inspect.Type:
    """The type itself, without the description around it."""
    return kind.type if isinstance(kind, inspect.Metadata) else kind


def read_scalar(text: str, kind: inspect.Type) -> object | None:
    """The value that `text` spells, or None if `kind` doesn't allow it."""
    text = text.strip()
    match kind:
        case inspect.BoolType():
            return _SWITCH.get(text.lower())
        case inspect.IntType():
            whole = _WHOLE.fullmatch(text)
            return _in_range(int(re.sub("[,_ ]", "", whole[1])), kind) if whole else None
        case inspect.FloatType():
            text = text.lower().replace("_", "")
            return _in_range(float(text.replace(",", ".")), kind) if _DECIMAL.fullmatch(text) else None
        case inspect.StrType():
            return text if _is_text(text, kind) else None
        case inspect.LiteralType() | inspect.EnumType():
            choices = _choices(kind).items()
            return next((value for name, value in choices if _folded(name) == _folded(text)), None)
        case inspect.UnionType():
            values = (read_scalar(text, unwrap(choice)) for choice in kind.types)
            return next((value for value in values if value is not None), None)
    return None


def _folded(choice: str) -> str:
    return re.sub("[- ]", "_", choice.lower())


def _choices(kind: inspect.LiteralType | inspect.EnumType) -> dict[str, object]:
    if isinstance(kind, inspect.LiteralType):
        return {str(value): value for value in kind.values}
    members: list[Enum] = list(kind.cls)
    return {
        member.value if isinstance(member.value, str) else member.name.lower(): member for member in members
    }


def _in_range(number: float, kind: inspect.IntType | inspect.FloatType) -> float | None:
    fits = (
        math.isfinite(number)
        and (kind.ge is None or number >= kind.ge)
        and (kind.gt is None or number > kind.gt)
        and (kind.le is None or number <= kind.le)
        and (kind.lt is None or number < kind.lt)
        and (kind.multiple_of is None or number % kind.multiple_of == 0)
    )
    return number if fits else None


def _is_text(text: str, kind: inspect.StrType) -> bool:
    # A quoted YAML string can spell an escape sequence, which would reach callers' screens.
    return (
        not re.search("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", text)
        and len(text) >= (kind.min_length or 0)
        and (kind.max_length is None or len(text) <= kind.max_length)
        and (kind.pattern is None or re.search(kind.pattern, text) is not None)
    )


def allowed(kind: inspect.Type) -> str:
    """What may be written for this type, as in "a whole number from 3 to 3,600"."""
    match kind := unwrap(kind):
        case inspect.BoolType():
            return "on or off"
        case inspect.IntType():
            return f"a whole number{_range(kind)}"
        case inspect.FloatType():
            return f"a number{_range(kind)}"
        case inspect.StrType():
            pattern = f" matching {kind.pattern}" if kind.pattern else ""
            return f"plain text{_length(kind.min_length, kind.max_length, 'characters')}{pattern}"
        case inspect.LiteralType() | inspect.EnumType():
            return f"one of {', '.join(_choices(kind))}"
        case inspect.UnionType():
            return ", or ".join(map(allowed, kind.types))
        case inspect.NoneType():
            return "none"
        case inspect.VarTupleType():
            return f"a [list]{_length(kind.min_length, kind.max_length, 'items')}"
        case inspect.TupleType():
            return f"a [list] of {len(kind.item_types)} items"
        case inspect.StructType():
            return f"'key: value' lines for {', '.join(field.encode_name for field in kind.fields)}"
        case inspect.DictType():
            return f"'name: value' lines{_length(kind.min_length, kind.max_length, 'names')}"
    raise TypeError(f"{kind} can't be read from YAML")


def _range(kind: inspect.IntType | inspect.FloatType) -> str:
    step = f" in steps of {kind.multiple_of}" if kind.multiple_of else ""
    if kind.ge is not None and kind.le is not None:
        return f" from {kind.ge:,} to {kind.le:,}{step}"
    bounds = {"of at least": kind.ge, "above": kind.gt, "of at most": kind.le, "below": kind.lt}
    return " and".join(f" {words} {bound:,}" for words, bound in bounds.items() if bound is not None) + step


def _length(least: int | None, most: int | None, unit: str) -> str:
    if most is not None:
        return f" of {least or 0} to {most} {unit}"
    return f" of {least} or more {unit}" if least else ""


def shown(raw: object) -> str:
    """What was written, short enough and safe for a one-line message."""
    if isinstance(raw, dict):
        return "a section"
    if isinstance(raw, list):
        return f"a list of {len(raw)}"
    text = str(raw)
    return repr(text if len(text) <= _MOST_SHOWN else f"{text[:_MOST_SHOWN]}...") if text else "nothing"
