"""The house tables that a sysop lists under `casino_tables`."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from door.settings.scalars import MOST_CHIPS

Variant = Literal["classic", "ez", "no_push", "face_up"]
PushAcePays = Literal["5_15_40", "5_12_40"]

_Chips = Annotated[int, Meta(ge=1, le=MOST_CHIPS)]
_Ticks = Annotated[int, Meta(ge=1, le=3600)]
_KEYWORDS = ("all", "off", "table")  # what JOIN, WATCH and QUIT take in place of a table


class PaiGowRules(Struct, frozen=True, kw_only=True):
    variant: Variant = "classic"
    envy: bool = False
    a2345_second_highest: bool = True
    action_ticks: _Ticks = 60
    push_ace_high: PushAcePays | None = None

    def __post_init__(self) -> None:
        if self.variant == "face_up" and self.push_ace_high is None:
            raise ValueError("push_ace_high is missing; face_up needs it, as 5_15_40 or 5_12_40")
        if self.variant != "face_up" and self.push_ace_high is not None:
            raise ValueError(f"push_ace_high is only for face_up, but the variant is {self.variant}")


class CasinoTable(Struct, frozen=True, kw_only=True):
    id: Annotated[str, Meta(min_length=1, max_length=20)]  # lower case once read
    game: Literal["paigow"] = "paigow"
    max_players: Annotated[int, Meta(ge=1, le=6)] = 6
    min_bet: _Chips = 1
    max_bet: _Chips | None = None
    betting_ticks: _Ticks = 30
    pai_gow: PaiGowRules = PaiGowRules()

    def __post_init__(self) -> None:
        structs.force_setattr(self, "id", self.id.lower())
        if not self.id[:1].isalpha():
            raise ValueError("id must start with a letter, or JOIN could take it for a number or a channel")
        if not re.fullmatch("[a-z0-9_-]+", self.id):
            raise ValueError("id must be one word of the letters a-z, digits, - and _")
        if self.id in _KEYWORDS:
            raise ValueError(f"id can't be {self.id}, which is a keyword of JOIN or WATCH")
        if self.max_bet is not None and self.min_bet > self.max_bet:
            raise ValueError(f"min_bet ({self.min_bet:,}) is above max_bet ({self.max_bet:,})")


DEFAULT_TABLES = (
    CasinoTable(id="paigow"),
    CasinoTable(id="ez", pai_gow=PaiGowRules(variant="ez")),
    CasinoTable(id="nopush", pai_gow=PaiGowRules(variant="no_push")),
    CasinoTable(id="faceup", pai_gow=PaiGowRules(variant="face_up", push_ace_high="5_15_40")),
)


def check_ids(tables: Iterable[CasinoTable]) -> None:
    seen = set()
    for table in tables:
        if table.id in seen:
            raise ValueError(f"casino_tables[{table.id}]: id is used by two tables; give each its own")
        seen.add(table.id)
