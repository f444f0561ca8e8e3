"""Keeps released names working after they move. Nothing in the project imports by an old name."""

import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from operator import attrgetter
from types import ModuleType
from typing import Any

from door._forwards._table import FORWARDS, RENAMED_PARAMETERS

_MODULES = {old.partition(":")[0] for old in FORWARDS}


def _resolve(name: str) -> Any:
    module, _, attribute = name.partition(":")
    return getattr(import_module(module), attribute)


def _public_names(module: str) -> list[str]:
    names = {
        *vars(sys.modules[module]),
        *(vars(import_module(FORWARDS[module])) if module in FORWARDS else ()),
    }
    names |= {old.partition(":")[2] for old in FORWARDS if old.startswith(f"{module}:")}
    return sorted(name for name in names if name[0] != "_" and "." not in name)


def _look_up(module: str, name: str) -> Any:
    if name == "__all__":  # for `import *`
        return _public_names(module)
    if target := FORWARDS.get(f"{module}:{name}"):
        found = _resolve(target)
    elif module in FORWARDS and not name.startswith("__"):
        found = _resolve(f"{FORWARDS[module]}:{name}")
    else:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    if f"{module}:{name}" in RENAMED_PARAMETERS:
        found.__init__ = _renaming(found.__init__, RENAMED_PARAMETERS[f"{module}:{name}"])
    return found


def _renaming(function: Callable[..., None], names: dict[str, str]) -> Callable[..., None]:
    if getattr(function, "renames", False):
        return function

    @wraps(function)
    def call(*args: object, **kwargs: object) -> None:
        function(*args, **{names.get(key, key): value for key, value in kwargs.items()})

    vars(call).pop("__wrapped__")  # It takes more than the signature of that says.
    vars(call)["renames"] = True
    return call


def _member(target: str) -> property:
    """A path from the instance, such as `.session.chat`, or the name of a method or a property."""
    if not target.startswith("."):
        return property(
            lambda self: _resolve(target).__get__(self),
            lambda self, value: _resolve(target).__set__(self, value),
        )
    owner, _, name = target[1:].rpartition(".")
    return property(
        attrgetter(target[1:]),
        lambda self, value: setattr(attrgetter(owner)(self) if owner else self, name, value),
    )


class _Forwarder:
    """Finds the modules that have gone, and adds the old names to those that remain."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _MODULES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.loader is None:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        run = spec.loader.exec_module

        def run_and_forward(module: ModuleType) -> None:
            run(module)
            self.exec_module(module)

        spec.loader.exec_module = run_and_forward  # type: ignore[method-assign]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_look_up, module.__name__)
        vars(module)["__dir__"] = lambda: {*vars(module), *_public_names(module.__name__)}
        for old, target in FORWARDS.items():
            place, _, path = old.partition(":")
            owner, _, member = path.partition(".")
            if place == module.__name__ and member:
                setattr(vars(module)[owner], member, _member(target))


def install() -> None:
    sys.meta_path.insert(0, _Forwarder())
