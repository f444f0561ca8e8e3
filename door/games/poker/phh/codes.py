"""PHH's variant codes, as rules for our engine."""

from collections.abc import Callable
from decimal import Decimal
from functools import cache

from msgspec import ValidationError, convert, structs

from door.errors import Refusal
from door.games.poker.phh.document import History
from door.games.poker.rules import Limit, Rules, faults, streets_of
from door.games.poker.variants import site_variants

OUR_CODE = "pokerdoor"
CODES: dict[str, tuple[str, Limit]] = {
    "FT": ("holdem", "fixed"),
    "NT": ("holdem", "none"),
    "NS": ("shortdeck", "none"),
    "PO": ("omaha", "pot"),
    "FO/8": ("omaha8", "fixed"),
    "F7S": ("stud7", "fixed"),
    "F7S/8": ("stud8", "fixed"),
    "FR": ("razz", "fixed"),
    "N2L1D": ("lowball", "none"),
    "F2L3D": ("triple", "fixed"),
    "FB": ("badugi", "fixed"),
}

# The settings that change how cards are dealt or what they are worth.
_CARD_RULES = (
    *("ranking", "use_hole", "arms", "jokers", "wild", "board_wild", "aces", "ties"),
    *("pair_to_stay", "pair_to_open", "pay_on", "extra_card_on"),
)


@cache
def _games() -> dict[str, Rules]:
    """Without forced bets, which a history gives by seat, or a cap on raises, which it doesn't record."""
    variants = site_variants()
    return {
        code: structs.replace(
            variants[name], limit=limit, ante=0, small_blind=0, big_blind=0, raises="unlimited"
        )
        for code, (name, limit) in CODES.items()
    }


def stake_fields(rules: Rules) -> dict[str, str]:
    """The history's field for each setting of the bet sizes."""
    sizes = (
        {"min_bet": "small_bet", "max_bet": "big_bet"} if rules.limit == "fixed" else {"min_bet": "min_bet"}
    )
    return {"bring_in": "bring_in"} | sizes if rules.has_up_cards else sizes


def rules_of(history: History, chips: Callable[[Decimal], int]) -> Rules:
    if history.variant == OUR_CODE:
        return _our_rules(history)
    game = _games().get(history.variant)
    if game is None:
        raise Refusal(f"variant: {history.variant[:20]!r} is not one of {', '.join(CODES)} or {OUR_CODE}.")
    stakes = {}
    for setting, key in stake_fields(game).items():
        if not (amount := getattr(history, key)):
            raise Refusal(f"{key}: {history.variant} needs this field, above 0.")
        stakes[setting] = chips(amount)
    if history.blinds_or_straddles is None and not game.has_up_cards:
        raise Refusal(f"blinds_or_straddles: {history.variant} needs this field.")
    return structs.replace(game, **stakes)


def _our_rules(history: History) -> Rules:
    try:
        rules = convert(history.rules or {}, Rules)
    except ValidationError as error:
        raise Refusal(f"_rules: {error}.") from None
    for key, reason in faults(rules):
        raise Refusal(f"_rules.{key}: {reason}.")
    return rules


def code_for(rules: Rules) -> str:
    """The public code whose game these rules play, or ours."""
    if rules.has_up_cards and (rules.big_blind or not 0 < rules.bring_in < rules.min_bet):
        return OUR_CODE
    if not (rules.ante or rules.big_blind or rules.bring_in):
        return OUR_CODE
    return next((code for code, game in _games().items() if _essence(game) == _essence(rules)), OUR_CODE)


def _essence(rules: Rules) -> tuple[object, ...]:
    streets = [
        (street.down, street.up, street.board, street.draw, street.discard)
        + ((street.bet,) if rules.limit == "fixed" else (street.bet == "none",))
        for street in streets_of(rules)
    ]
    return rules.limit, streets, [getattr(rules, key) for key in _CARD_RULES]
