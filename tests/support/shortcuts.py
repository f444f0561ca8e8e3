"""Set-up costs that a test in this process is spared, unless it is marked `full_cost`."""

from functools import cache, lru_cache

import yaml
from argon2 import PasswordHasher

from door.files import data_path
from door.games.poker import variants
from door.store import sqlite_setup

_cheap_hash = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash
_compose = lru_cache(yaml.compose)  # by the text, so a changed file is parsed again
_load_variants = variants.load_variants
_SHIPPED = [data_path(variants.VARIANTS_FILE)]
# Only a power cut could tell.
_UNSYNCED = (*sqlite_setup.WRITER_SETTINGS, "synchronous = OFF")


@cache
def _shipped_variants():
    return _load_variants(_SHIPPED)


def _variants(paths):
    return dict(_shipped_variants()) if paths == _SHIPPED else _load_variants(paths)


def take_shortcuts(monkeypatch):
    monkeypatch.setattr(PasswordHasher, "hash", _cheap_hash)
    monkeypatch.setattr(yaml, "compose", _compose)
    monkeypatch.setattr(variants, "load_variants", _variants)
    monkeypatch.setattr(sqlite_setup, "WRITER_SETTINGS", _UNSYNCED)
