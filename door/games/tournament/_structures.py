"""Blind structures and prize tables, read from data files.

A tournament stores a copy of each, so a default here must never change.
"""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, field, structs

from door.errors import SetupError
from door.files import data_path
from door.games.poker.rules import Rules, streets_of
from door.settings.scalars import MOST_CHIPS, shown
from door.settings.schema import convert, read_yaml

STRUCTURES_FILE = "tournaments.yaml"

_Chips = Annotated[int, Meta(ge=1, le=MOST_CHIPS)]


class Level(Struct, frozen=True, omit_defaults=True):
    """The stakes of no-limit hold'em. `level_rules` fits them to any other game."""

    small: _Chips
    big: _Chips
    ante: Annotated[int, Meta(ge=0, le=MOST_CHIPS)] = 0

    def __post_init__(self) -> None:
        if self.small > self.big:
            raise ValueError(f"the small blind ({self.small}) can't be above the big blind ({self.big})")


class Structure(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str = ""
    # A file's keys ignore underscores, so it would confuse level_s with levels.
    level_s: Annotated[int, Meta(ge=1, le=86_400)] = field(name="seconds")
    stack: _Chips
    levels: Annotated[tuple[Level, ...], Meta(min_length=1, max_length=100)]

    def __post_init__(self) -> None:
        for number, (before, level) in enumerate(pairwise(self.levels), 2):
            if level.big < before.big:
                raise ValueError(f"the big blind falls from {before.big} to {level.big} at level {number}")


class Band(Struct, frozen=True):
    """The prizes for fields of up to so many entrants."""

    up_to: Annotated[int, Meta(ge=2)]
    percents: Annotated[tuple[Annotated[float, Meta(gt=0, le=100)], ...], Meta(min_length=1)]

    def __post_init__(self) -> None:
        if not math.isclose(sum(self.percents), 100):
            raise ValueError(f"the percents sum to {sum(self.percents):.10g}, and must sum to 100")
        for place, (above, percent) in enumerate(pairwise(self.percents), 2):
            if percent > above:
                raise ValueError(f"place {place} can't win more than place {place - 1}")


class PrizeTable(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str = ""
    bands: Annotated[tuple[Band, ...], Meta(min_length=1, max_length=100)]
    one_in: Annotated[int, Meta(ge=2)] | None = None  # paid above the last band; None keeps to that band

    def __post_init__(self) -> None:
        least = 2
        for band in self.bands:
            if band.up_to < least:
                raise ValueError(f"each band's up_to must be larger, but {band.up_to} follows {least - 1}")
            if len(band.percents) > least:
                raise ValueError(
                    f"the band up to {band.up_to} pays {len(band.percents)} places, "
                    f"but starts at {least} entrants; add a band for the smaller fields"
                )
            least = band.up_to + 1


class Structures(Struct, frozen=True):
    blinds: dict[str, Structure] = {}
    prizes: dict[str, PrizeTable] = {}


def site_structures(state: Path | None = None) -> Structures:
    """Ours, and those that the sysop has added in the state folder, which replace any of the same name."""
    own = [state / STRUCTURES_FILE] if state and (state / STRUCTURES_FILE).exists() else []
    found = Structures()
    for path in (data_path(STRUCTURES_FILE), *own):
        read = convert(read_yaml(path), Structures, source=str(path))
        for name, structure in read.blinds.items():
            _check_name(f"{path}: blinds", name, structure.name)
            found.blinds[name] = structs.replace(structure, name=name)
        for name, table in read.prizes.items():
            _check_name(f"{path}: prizes", name, table.name)
            found.prizes[name] = structs.replace(table, name=name)
    return found


def _check_name(where: str, name: str, inner: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9]{1,15}", name):
        raise SetupError(f"{where}: {shown(name)}: a name is a letter, then 1 to 15 letters or digits.")
    if inner:
        raise SetupError(f"{where}.{name}.name: the name is the line above the entry; remove this key.")


def level_rules(game: Rules, structure: Structure, level: int) -> Rules:
    """The game at a level, counted from 0. Each level past the last doubles the stakes."""
    last = len(structure.levels) - 1
    stakes = structure.levels[min(level, last)]
    scale = 1 << min(max(0, level - last), MOST_CHIPS.bit_length())
    small, big, ante = (min(MOST_CHIPS, chips * scale) for chips in (stakes.small, stakes.big, stakes.ante))
    capped = game.limit in ("spread", "fixed")
    return structs.replace(
        game,
        min_bet=big,
        max_bet=min(MOST_CHIPS, big * game.max_bet // game.min_bet) if capped else big,
        small_blind=small if game.small_blind else 0,
        big_blind=big if game.big_blind else 0,
        bring_in=max(1, big * 3 // 10) if game.bring_in else 0,
        ante=_ante(game, big, ante),
    )


def _ante(game: Rules, big: int, listed: int) -> int:
    """A game without blinds always has one: nothing else would make anyone play."""
    if game.big_blind:
        return 0 if game.limit == "fixed" else listed
    if all(street.bet == "none" for street in streets_of(game)):
        return max(listed, big)
    return max(listed, big // (10 if game.bring_in else 4), 1)


def percents_for(table: PrizeTable, entrants: int) -> tuple[float, ...]:
    """Each paid place's part of the pool, best first."""
    for band in table.bands:
        if entrants <= band.up_to:
            return band.percents
    last = table.bands[-1].percents
    if table.one_in is None:
        return last
    # This curve meets the standard table's last band, and still pays the last place more than a buy-in.
    weights = [1 / (place + 1.5) for place in range(max(len(last), round(entrants / table.one_in)))]
    return tuple(part / 1000 for part in prizes_of(100_000, weights))


def prizes_of(pool: int, percents: Sequence[float]) -> list[int]:
    """Whole chips for each place, which sum to the pool. Odd chips go to the winner."""
    # By way of text, so that 0.7 percent of 1,000 is 7 and not a hair less.
    parts = sorted((Fraction(str(percent)) for percent in percents), reverse=True)
    whole = sum(parts)
    rest = [pool * part // whole for part in parts[1:]]
    return [pool - sum(rest), *rest]
