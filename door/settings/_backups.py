"""The settings of scheduled backups."""

from msgspec import Struct


class Backups(Struct, frozen=True, kw_only=True):
    pass
