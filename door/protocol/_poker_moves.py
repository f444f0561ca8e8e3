"""What a caller can do at a poker table, as lines to send back."""

from door.games.poker.moves import Options
from door.games.poker.view import ChairView, HandView, TableView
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


def moves_of(hand: HandView | None) -> list[Move]:
    if hand is None or (options := hand.options) is None:
        return []
    if options.phase == "draw":
        least, most = max(1, options.min_discard), options.max_discard
        discard = [Move("discard", min_cards=least, max_cards=most)] if least <= most else []
        return discard if options.must_discard else [*discard, Move("stand")]
    moves = [Move("call", chips=options.call) if options.call else Move("check")]
    if options.phase == "bet" and not options.no_raise:
        line = "raise to" if options.bet else "bet"
        moves.append(Move(line, min=options.min_to, max=options.max_to, presets=_presets(hand, options)))
    return [*moves, Move("fold")]


def _presets(hand: HandView, options: Options) -> list[Preset]:
    least, most = options.min_to, options.max_to
    if least == most:
        return []
    shares = {
        options.bet + int(share * (hand.pot + options.call) + 0.5): label
        for label, share in _POT_SHARES.items()
    }
    return [
        Preset("Min", least),
        *(Preset(label, total) for total, label in shares.items() if least < total < most),
        Preset("All-in" if most == options.all_in_to else "Max", most),
    ]


def offers_of(table: TableView, own: ChairView | None) -> list[Offer]:
    comforts, offers, lines = table.comforts, [], []
    for line in map(str.lower, comforts.offers):
        if line == "next off":
            offers.append(Offer(line, str(comforts.plan).capitalize(), "advance", chosen=True))
        elif line.startswith(("next ", "check/")):
            offers.append(Offer(line, line.removeprefix("next ").capitalize(), "advance"))
        elif not line.endswith(" "):  # which needs more typed
            lines.append(line)
    if own is None:
        lines += [] if comforts.tournament else ["join"]
    elif own.sitting_out or own.waiting:
        lines.append("sitin")
    elif table.hand is None and not comforts.tournament:
        deals = table.dealer == own.player and not comforts.status
        lines += ["deal"] * deals if own.chips else ["rebuy"]
    labels = {line: _LABELS.get(line) or line.capitalize() for line in lines}
    return [*offers, *(Offer(line, label, "table") for line, label in labels.items())]
