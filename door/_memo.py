"""Work that is done once for a crowd."""

from collections.abc import Callable
from typing import TypeVar

MOST_KEPT = 64

K = TypeVar("K")
V = TypeVar("V")


def by_identity(compute: Callable[[K], V]) -> Callable[[K], V]:
    """A node hands all its readers the same object, so it needn't be hashed. It must never change."""
    kept: dict[int, tuple[K, V]] = {}  # Holding an object keeps its id from being reused.

    def recall(key: K) -> V:
        if (known := kept.get(id(key))) is None:
            if len(kept) >= MOST_KEPT:
                kept.clear()
            known = kept[id(key)] = key, compute(key)
        return known[1]

    return recall


def latest(compute: Callable[[K], V]) -> Callable[[K], V]:
    """As `by_identity`, for readers who come one after another. It is cheaper to free what is still warm."""
    last: tuple[K, V] | None = None

    def recall(key: K) -> V:
        nonlocal last
        if last is None or last[0] is not key:
            last = key, compute(key)
        return last[1]

    return recall
