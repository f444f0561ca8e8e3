"""The game of a match: a variant, with some of a dealer's settings."""

from collections.abc import Mapping
from typing import Any, get_args

from msgspec.structs import replace

from door.errors import Code, Refusal
from door.games.poker.rules import Limit, Rules, faults

# A variant, its wild cards and its limit.
SHORTHANDS = {
    "deuces": ("draw", "2", None),
    "limit-holdem": ("holdem", None, "fixed"),
    "nolimit-holdem": ("holdem", None, "none"),
}


def game_named(
    variants: Mapping[str, Rules], name: str, wild: str | None = None, limit: str | None = None
) -> Rules:
    name = name.lower()
    if name not in variants:
        if name not in SHORTHANDS:
            names = ", ".join(dict.fromkeys([*variants, *SHORTHANDS]))
            raise Refusal(f"There is no game called {name!r}. The games are: {names}.", code=Code.NOT_FOUND)
        name, usual_wild, usual_limit = SHORTHANDS[name]
        wild, limit = usual_wild if wild is None else wild, limit or usual_limit
    rules = variants[name]
    changes: dict[str, Any] = {} if wild is None else {"wild": wild}
    if limit and (limit := limit.lower()) != rules.limit:
        if limit not in get_args(Limit):
            raise Refusal(
                f"There is no limit called {limit!r}. The limits are: {', '.join(get_args(Limit))}."
            )
        changes["limit"] = limit
        if limit == "fixed":
            small = max(rules.min_bet, rules.big_blind, 2 * rules.ante)
            changes |= {"min_bet": small, "max_bet": 2 * small, "raises": 3}
    rules = replace(rules, **changes)
    for _, reason in faults(rules):
        raise Refusal(f"That can't be played: {reason.removesuffix('.')}.")
    return rules
