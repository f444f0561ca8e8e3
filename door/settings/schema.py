"""YAML files as typed values. Scalars are read as text, and only the Struct says what they mean."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar, cast

import yaml
from msgspec import Struct, inspect

from door.errors import SetupError
from door.files import read_text
from door.settings import _yaml_size
from door.settings.scalars import allowed, read_scalar, shown, unwrap

S = TypeVar("S", bound=Struct)

# YAML allows these tabs (they indent nothing), but PyYAML stops at them.
_HARMLESS_TABS = re.compile(r"(?<=[:,-])[ \t]+|(?<![ \t])[ \t]+(?=#|$)", re.MULTILINE)
_MOST_QUOTED = 200  # PyYAML quotes a whole name
_NOTHING = ("", "~", "null")
_type_info: Callable[[type], inspect.Type] = cache(inspect.type_info)


def read_yaml(path: Path) -> object:
    """Dicts, lists and strings. An empty file or value is the empty string."""
    text = read_text(path, _yaml_size.MOST_BYTES).replace("\xa0", " ")  # as pasted from a web page
    text = _HARMLESS_TABS.sub(lambda blank: blank[0].replace("\t", " "), text)
    try:
        root = _composed(text)
        if root is None:
            return ""
        _yaml_size.require_modest(root)
        return _plain(root, {})
    except yaml.MarkedYAMLError as error:
        raise SetupError(f"{path}, {_syntax_problem(error, text)}.") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise SetupError(f"{path}, line {line}: remove the control character.") from None
    except RecursionError:
        limit = f"The limit is {_yaml_size.MOST_LEVELS} levels."
        raise SetupError(f"{path}: it is nested too deeply, or an alias contains itself. {limit}") from None
    except _yaml_size.TooLarge:
        limit = f"the limit of {_yaml_size.MOST_VALUES:,} values"
        raise SetupError(f"{path}: with any aliases written out, it has more than {limit}.") from None


@lru_cache(maxsize=8)
def _composed(text: str) -> yaml.Node | None:
    """Remembered, as a reload slows the node, and finds most files as they were."""
    root: yaml.Node | None = yaml.compose(text, _yaml_size.Loader)
    return root


def _plain(node: yaml.Node, done: dict[yaml.Node, object]) -> object:
    """`done` shares what aliases repeat."""
    if node not in done:
        if isinstance(node, yaml.MappingNode):
            done[node] = _mapping(node, done)
        elif isinstance(node, yaml.SequenceNode):
            done[node] = [_plain(item, done) for item in node.value]
        else:
            done[node] = node.value
    return done[node]


def _mapping(node: yaml.MappingNode, done: dict[yaml.Node, object]) -> dict[str, object]:
    mapping: dict[str, object] = {}
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise yaml.MarkedYAMLError(problem="a key must be a plain name", problem_mark=key.start_mark)
        if key.value in mapping:
            problem = f"{shown(key.value)} is given twice; keep one"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        mapping[key.value] = _plain(value, done)
    merged = mapping.pop("<<", [])
    for base in merged if isinstance(merged, list) else [merged]:
        if not isinstance(base, dict):
            raise yaml.MarkedYAMLError(problem="<< must name a section", problem_mark=node.start_mark)
        mapping |= {key: value for key, value in base.items() if key not in mapping}
    return mapping


def _syntax_problem(error: yaml.MarkedYAMLError, text: str) -> str:
    mark, start = error.problem_mark, error.context_mark
    line = mark.line + 1 if mark else 1
    if mark and text[mark.index : mark.index + 1] == "\t":
        return f"line {line}: YAML allows no tab here; use spaces"
    if mark and text.startswith("```", mark.index):
        return f"line {line}: remove the ``` lines, which are Markdown and not YAML"
    if error.problem == "mapping values are not allowed here":
        return f"line {line}: check the indentation and the line above, and quote a value that has ': ' in it"
    where = f" on line {start.line + 1}" if start and start.line + 1 != line else ""
    return f"line {line}: {str(error.problem)[:_MOST_QUOTED]}" + (
        f" ({error.context}{where})" if error.context else ""
    )


class _Mistake(Exception):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}" if key else problem)


def convert(raw: object, struct_type: type[S], *, source: str, key: str = "") -> S:
    """What `read_yaml` gave, as a Struct. `source` names the file, and `key` where in it `raw` stands."""
    try:
        return cast(S, _convert(raw, _type_info(struct_type), key))
    except _Mistake as mistake:
        raise SetupError(f"{source}: {' '.join(str(mistake).split()).removesuffix('.')}.") from None


def _convert(raw: object, kind: inspect.Type, key: str) -> object:
    kind = unwrap(kind)
    if isinstance(kind, inspect.StructType):
        return _struct(raw, kind, key)
    if isinstance(kind, inspect.DictType):
        return _dict(raw, kind, key)
    if isinstance(kind, inspect.VarTupleType | inspect.TupleType):
        return _tuple(raw, kind, key)
    if isinstance(kind, inspect.UnionType):
        return _union(raw, kind, key)
    value = read_scalar(raw, kind) if isinstance(raw, str) else None
    if value is None:
        raise _unfit(raw, kind, key)
    return value


def _unfit(raw: object, kind: inspect.Type, key: str) -> _Mistake:
    return _Mistake(key, f"expected {allowed(kind)}, but found {shown(raw)}")


def _is_nothing(raw: object) -> bool:
    return raw is None or (isinstance(raw, str) and raw.strip().lower() in _NOTHING)


def _inside(key: str, name: str) -> str:
    return f"{key}.{name}" if key else name


def _entries(raw: object, kind: inspect.Type, key: str) -> dict[str, object]:
    if _is_nothing(raw):
        return {}
    if not isinstance(raw, dict):
        raise _unfit(raw, kind, key)
    return raw


def folded(name: str) -> str:
    return re.sub(r"[-_\s]", "", name.lower())


def _struct(raw: object, kind: inspect.StructType, key: str) -> object:
    fields = {folded(field.encode_name): field for field in kind.fields}
    values: dict[str, object] = {}
    for name, value in _entries(raw, kind, key).items():
        field = fields.get(folded(name))
        if field is None:
            raise _unknown_key(name, kind, key)
        if field.name in values:
            raise _Mistake(_inside(key, field.encode_name), "given twice; keep one")
        values[field.name] = _convert(value, field.type, _inside(key, field.encode_name))
    for field in kind.fields:
        if field.required and field.name not in values:
            raise _Mistake(_inside(key, field.encode_name), f"missing; expected {allowed(field.type)}")
    try:
        return kind.cls(**values)
    except ValueError as error:
        raise _Mistake(key, str(error)) from None


def _unknown_key(name: str, kind: inspect.StructType, key: str) -> _Mistake:
    known = dict(_keys_near(kind))
    nearest = get_close_matches(folded(name.rpartition(".")[2]), known, n=1)
    hint = f" Did you mean {known[nearest[0]]}?" if nearest else ""
    choices = ", ".join(field.encode_name for field in kind.fields)
    return _Mistake(_inside(key, shown(name).strip("'")), f"no such key.{hint} The keys here are {choices}")


def _keys_near(kind: inspect.StructType) -> Iterator[tuple[str, str]]:
    """This section's keys and those one level down, since a lost indent is a common slip."""
    for field in kind.fields:
        section = unwrap(field.type)
        if isinstance(section, inspect.StructType):
            for inner in section.fields:
                yield folded(inner.encode_name), f"{inner.encode_name}, indented under {field.encode_name}"
    for field in kind.fields:
        yield folded(field.encode_name), field.encode_name


def _dict(raw: object, kind: inspect.DictType, key: str) -> dict[object, object]:
    values: dict[object, object] = {}
    for typed, value in _entries(raw, kind, key).items():
        name = _convert(typed.lower(), kind.key_type, key)
        if name in values:
            raise _Mistake(_inside(key, typed), "given twice; keep one")
        values[name] = _convert(value, kind.value_type, _inside(key, typed))
    if not _has_length(values, kind):
        raise _unfit(raw, kind, key)
    return values


def _tuple(raw: object, kind: inspect.VarTupleType | inspect.TupleType, key: str) -> tuple[object, ...]:
    items = [] if _is_nothing(raw) else raw
    if not isinstance(items, list):
        raise _unfit(raw, kind, key)
    if isinstance(kind, inspect.TupleType):
        kinds, fits = kind.item_types, len(items) == len(kind.item_types)
    else:
        kinds, fits = (kind.item_type,) * len(items), _has_length(items, kind)
    if not fits:
        raise _unfit(raw, kind, key)
    return tuple(
        _convert(item, kinds[index], f"{key}[{_id_of(item) or index + 1}]")
        for index, item in enumerate(items)
    )


def _id_of(item: object) -> str:
    """An id finds a list's item in the file sooner than its place does."""
    entries = item.items() if isinstance(item, dict) else ()
    ids = (value for name, value in entries if folded(name) == "id" and value and isinstance(value, str))
    return next((shown(value)[1:-1] for value in ids), "")


def _has_length(
    items: list[object] | dict[object, object], kind: inspect.VarTupleType | inspect.DictType
) -> bool:
    return (kind.min_length or 0) <= len(items) and (kind.max_length is None or len(items) <= kind.max_length)


def _union(raw: object, kind: inspect.UnionType, key: str) -> object:
    if kind.includes_none and _is_nothing(raw):
        return None
    for choice in map(unwrap, kind.types):
        if isinstance(raw, str):
            if (value := read_scalar(raw, choice)) is not None:
                return value
        elif isinstance(raw, dict):
            if isinstance(choice, inspect.StructType | inspect.DictType):
                return _convert(raw, choice, key)
        elif isinstance(choice, inspect.VarTupleType | inspect.TupleType):
            return _convert(raw, choice, key)
    # Only now, because "none" may be one of the choices.
    if kind.includes_none and isinstance(raw, str) and raw.strip().lower() == "none":
        return None
    raise _unfit(raw, kind, key)
