"""The settings of play for practice chips."""

from typing import Annotated

from msgspec import Meta, Struct


class Practice(Struct, frozen=True, kw_only=True):
    keep_days: Annotated[
        int, Meta(ge=0, le=36_500, description="Days that practice hands are kept; 0 for ever")
    ] = 0
