"""What a caller can do at a poker table, as lines to send back."""

from functools import lru_cache

from door.games.poker._night_events import PlanKind
from door.games.poker.moves import Options
from door.games.poker.view import ChairView, TableView
from door.protocol._tables import Move, Offer, Preset

_POT_SHARES = {"Half pot": 0.5, "¾ pot": 0.75, "Pot": 1}
_LABELS = {
    "sitin": "Sit in",
    "sitout": "Sit out",
    "join": "Take a seat",
    "deal": "Deal now",
    "twice": "Run it twice",
    "show": "Show cards",
    "rabbit": "Rabbit hunt",
}


def moves_of(options: Options, pot: int) -> list[Move]:
    if options.phase == "draw":
        least, most = max(1, options.min_discard), options.max_discard
        discard = [Move("discard", min_cards=least, max_cards=most)] if least <= most else []
        return discard if options.must_discard else [*discard, Move("stand")]
    moves = [Move("call", chips=options.call) if options.call else Move("check")]
    if options.phase == "bet" and not options.no_raise:
        line = "raise to" if options.bet else "bet"
        moves.append(Move(line, min=options.min_to, max=options.max_to, presets=_presets(pot, options)))
    return [*moves, Move("fold")]


def _presets(pot: int, options: Options) -> list[Preset]:
    least, most = options.min_to, options.max_to
    if least == most:
        return []
    shares = {
        options.bet + int(share * (pot + options.call) + 0.5): label for label, share in _POT_SHARES.items()
    }
    return [
        Preset("Min", least),
        *(Preset(label, total) for total, label in shares.items() if least < total < most),
        Preset("All-in" if most == options.all_in_to else "Max", most),
    ]


def offers_of(
    table: TableView, own: ChairView | None, offered: tuple[str, ...], plan: PlanKind | None
) -> list[Offer]:
    comforts = table.comforts
    if own is None:
        offered += () if comforts.tournament else ("join",)
    elif own.sitting_out or own.waiting:
        offered += ("sitin",)
    elif table.hand is None and not comforts.tournament:
        deals = table.dealer == own.player and not comforts.status
        offered += ("deal",) * deals if own.chips else ("rebuy",)
    return _buttons(offered, plan)


@lru_cache(maxsize=256)
def _buttons(offered: tuple[str, ...], plan: PlanKind | None) -> list[Offer]:
    offers, lines = [], []
    for line in map(str.lower, offered):
        if line == "next off":
            offers.append(Offer(line, str(plan).capitalize(), "advance", chosen=True))
        elif line.startswith(("next ", "check/")):
            offers.append(Offer(line, line.removeprefix("next ").capitalize(), "advance"))
        elif not line.endswith(" "):  # which needs more typed
            lines.append(line)
    labels = {line: _LABELS.get(line) or line.capitalize() for line in lines}
    return [*offers, *(Offer(line, label, "table") for line, label in labels.items())]
