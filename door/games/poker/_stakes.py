"""Carrying a table's stakes and settings over to a higher level, or to another game."""

from msgspec import structs

from door.errors import Refusal
from door.games.poker.rules import Rules, capacity, faults
from door.games.poker.table import Table
from door.settings.model import MOST_CHIPS

_STAKES = ("min_bet", "max_bet", "ante", "small_blind", "big_blind", "bring_in")
_OF_THE_TABLE = (
    *("max_ai", "min_buy_in", "max_buy_in", "ai_level", "delay_s", "wait_s"),
    *("timeout", "timebank_s", "straddle", "twice", "rabbit", "bots"),
)


def size_of(rules: Rules) -> int:
    return rules.big_blind or rules.ante + rules.bring_in or rules.min_bet


def scaled(rules: Rules, scale: float) -> Rules:
    stakes = {key: getattr(rules, key) for key in _STAKES}
    return structs.replace(
        rules,
        **{key: min(MOST_CHIPS, max(1, int(chips * scale + 0.5))) for key, chips in stakes.items() if chips},
    )


def at_this_table(table: Table, variant: Rules) -> Rules:
    """A new game brings its own stakes; the table keeps its pace, its seats and its comforts."""
    if variant.practice and not table.practice:
        raise Refusal(
            f"{variant.name} is for practice chips, and this table isn't. START {variant.name} opens one."
        )
    old = table.rules
    limited = old.max_players < capacity(old)
    most = min(old.max_players, variant.max_players) if limited else variant.max_players
    return structs.replace(
        variant,
        max_players=most,
        min_players=min(old.min_players, most),
        min_ai=min(old.min_ai, most - 1),
        **{key: getattr(old, key) for key in _OF_THE_TABLE},
    )


def require_playable(table: Table, rules: Rules) -> None:
    for _, reason in faults(rules):
        raise Refusal(f"That can't be set: {reason}.")
    seated, room = len(table.callers), rules.max_players - rules.min_ai
    if seated > room:
        raise Refusal(f"That can't be set: {seated} callers are seated, and it leaves room for {room}.")
