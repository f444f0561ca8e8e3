"""The settings of scheduled backups."""

from typing import Annotated

from msgspec import Meta, Struct


class Backups(Struct, frozen=True, kw_only=True):
    every_hours: Annotated[
        int, Meta(ge=0, le=8760, description="Hours between scheduled backups; 0 for none")
    ] = 0
    keep: Annotated[int, Meta(ge=1, le=1000, description="How many scheduled backups are kept")] = 7
    folder: Annotated[
        str, Meta(min_length=1, max_length=1000, description="Where they go, from the state folder")
    ] = "backups"
