"""What is printed on a pai gow table's layout: its bets, rules and pay tables."""

from door.games.paigow.actions import BetKind
from door.games.paigow.fortune import ENVY_WAGER, fortune_table
from door.games.paigow.payouts import Wagers, push_ace_table
from door.games.paigow.wagering import _limits
from door.protocol._paigow import PaiGowPayLine, PaiGowPayTable, PaiGowSpot, PaiGowTerms
from door.screen.paigow.felt import _LONG, _SHORT, _WHEEL
from door.screen.paigow.lines import _BETS
from door.settings.casino import CasinoTable

_LINES: dict[BetKind, tuple[str, str]] = {
    "fortune": ("bet fortune", "unbet fortune"),
    "push_ace": ("bet pushace", "unbet pushace"),
    "main": ("bet", "unbet main"),
}


def spots_of(config: CasinoTable, wagers: Wagers) -> list[PaiGowSpot]:
    spots = []
    for bet, (line, take_back) in _LINES.items():
        least, most = _limits(config, bet)
        if least <= most and (bet != "push_ace" or config.pai_gow.push_ace_high):
            chips = getattr(wagers, bet)
            spots.append(
                PaiGowSpot(
                    bet=bet,
                    label=_BETS[bet],
                    line=line,
                    take_back=take_back,
                    min=least,
                    max=most,
                    chips=chips,
                )
            )
    return spots


def terms_of(config: CasinoTable) -> PaiGowTerms:
    rules = config.pai_gow
    envy = f" With {ENVY_WAGER} or more on it, you get the Envy prize for each other player's hand."
    fortune = [PaiGowPayLine(line.name, line.odds, line.envy) for line in fortune_table(rules.envy)]
    tables = [
        PaiGowPayTable(
            _BETS["fortune"], "On your seven cards, however you set them." + envy * rules.envy, fortune
        )
    ]
    if push_ace := [PaiGowPayLine(*line) for line in push_ace_table(rules)]:
        tables.append(PaiGowPayTable(_BETS["push_ace"], "At most half your main bet.", push_ace))
    least, most = config.min_bet, config.max_bet
    return PaiGowTerms(
        variant=rules.variant,
        limits=f"bets {least:,} to {most:,}" if most else f"bets from {least:,}",
        motto=_SHORT[rules.variant],
        rules=[
            "Split seven cards into a high hand of five and a low hand of two, to beat the dealer's.",
            "The high hand must be the better one, and the dealer wins ties.",
            *_LONG[rules.variant].splitlines(),
            "The joker is an ace, or completes a straight or a flush.",
            *[_WHEEL] * rules.a2345_second_highest,
        ],
        pay_tables=tables,
    )
