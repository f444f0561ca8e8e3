"""Frees an ended call without a full collection, which would walk every other caller's objects too.

A call's objects refer to one another, in telnetlib3 and asyncssh as well as here, so only the cycle collector
can free them, and by the time the call ends they are in its oldest generation. They are put back in the
youngest, where a collection is short. The collector still decides what is garbage, so a wrong guess at what
belongs to a call frees nothing that is in use.
"""

import ctypes
import gc
import weakref
from collections import deque
from collections.abc import Container
from itertools import chain
from types import FunctionType, ModuleType

MOST_OBJECTS = 2000  # A call has a few hundred.
MOST_MEMBERS = 200  # A container with more isn't one call's own.

_C_FUNCTION = ctypes.PYFUNCTYPE(None, ctypes.c_void_p)
_untrack = _C_FUNCTION(("PyObject_GC_UnTrack", ctypes.pythonapi))
_track = _C_FUNCTION(("PyObject_GC_Track", ctypes.pythonapi))  # which is always to the youngest generation


class Calls:
    """The process's connections and sessions. There is one collector, so there is one of these."""

    def __init__(self) -> None:
        self.open: weakref.WeakSet[object] = weakref.WeakSet()
        self.ended: deque[weakref.ref[object]] = deque(maxlen=50_000)

    def end(self, call: object) -> None:
        self.open.discard(call)
        self.ended.append(weakref.ref(call))


calls = Calls()


def shared_objects() -> dict[int, object]:
    """The services and the like that exist now, which no later call owns. Holding them keeps their ids."""
    return {id(each): each for each in gc.get_objects() if type(each).__module__ != "builtins"}


def free(call: weakref.ref[object], shared: Container[int]) -> bool:
    """False if it is still there."""
    if (held := call()) is not None:
        _make_young(_parts_of(held, shared))
        del held
        gc.collect(0)
    return call() is None


def _parts_of(call: object, shared: Container[int]) -> list[object]:
    parts, seen = [call], {id(call)}
    for part in parts:
        members = (
            [part.__closure__, part.__defaults__] if type(part) is FunctionType else gc.get_referents(part)
        )
        if len(members) > MOST_MEMBERS:
            continue
        for member in filter(gc.is_tracked, members):
            key = id(member)
            if key not in seen and key not in shared and not issubclass(type(member), (type, ModuleType)):
                seen.add(key)
                parts.append(member)
        if len(parts) > MOST_OBJECTS:
            break
    return parts


def _make_young(parts: list[object]) -> None:
    # Tracking an object twice is fatal, and a dict tracks itself when it is changed. So no Python code, in
    # this thread or another, may run between the two calls: C does the looping, and no finalizer can start.
    addresses = [id(part) for part in parts]
    steps = chain(map(_untrack, addresses), map(_track, addresses))
    enabled = gc.isenabled()
    gc.disable()
    try:
        deque(steps, maxlen=0)
    finally:
        if enabled:
            gc.enable()
