"""The settings of play for practice chips."""

from msgspec import Struct


class Practice(Struct, frozen=True, kw_only=True):
    pass
