"""The settings of the metrics listener."""

from msgspec import Struct


class Metrics(Struct, frozen=True, kw_only=True):
    pass
