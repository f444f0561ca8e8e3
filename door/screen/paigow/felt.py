"""The rules and pay tables in force at a table, in words."""

from door.games.paigow.fortune import ENVY_WAGER, fortune_table
from door.games.paigow.payouts import Wagers, push_ace_table
from door.screen.marks import Style, styled
from door.settings.casino import CasinoTable
from door.settings.model import MOST_CHIPS

TITLES = {"classic": "Classic", "ez": "EZ", "no_push": "No Push", "face_up": "Face Up"}
_SHORT = {
    "classic": "Pays 0.95 to 1. A split pushes.",
    "ez": "Pays 1 to 1. Dealer queen high pushes.",
    "no_push": "Pays 1 to 1. High card settles a split.",
    "face_up": "Pays 1 to 1. Dealer's ace high pushes.",
}
_LONG = {
    "classic": "Win both to be paid 0.95 to 1, rounded down and at least 1. A split is a push.",
    "ez": "Win both to be paid 1 to 1. A split is a push, as is any round when the dealer has queen high.",
    "no_push": "Win both to be paid 1 to 1. One card each settles a split, and the dealer takes ties.",
    "face_up": "You see the dealer's cards first. Win both to be paid 1 to 1.\n"
    "A split is a push, and so is the round when the dealer has ace high.",
}
_WHEEL = "A-2-3-4-5 is the second highest straight."


def summary(config: CasinoTable) -> str:
    limits = f"{config.min_bet}-{config.max_bet}" if config.max_bet else f"from {config.min_bet}"
    return f"{TITLES[config.pai_gow.variant]} pai gow, bets {limits}{', Envy' * config.pai_gow.envy}"


def short_rules(config: CasinoTable) -> list[str]:
    rules = config.pai_gow
    ties = "Dealer wins ties." + " A2345 is 2nd straight" * rules.a2345_second_highest
    lines = [_SHORT[rules.variant], ties]
    if rules.push_ace_high:
        lines.append("PUSHACE pays {}, with joker {}, both {}.".format(*(o for _, o in _ascending(config))))
    return lines


def _ascending(config: CasinoTable) -> list[tuple[str, int]]:
    return sorted(push_ace_table(config.pai_gow), key=lambda line: line[1])


def fortune_rows(config: CasinoTable) -> list[str]:
    """The heading, and then each line of the table in force."""
    envy = config.pai_gow.envy
    lines = fortune_table(envy)
    rows = [
        ("Fortune", "Pays", "Envy"),
        *((line.name, str(line.odds), str(line.envy or "")) for line in lines),
    ]
    return [f"{name:<22}{odds:>5}{f'{prize:>5}' * envy}".rstrip() for name, odds, prize in rows]


def felt_text(config: CasinoTable) -> str:
    rules = config.pai_gow
    head, *rows = fortune_rows(config)
    lines = [
        "Split seven cards into a high hand of five and a low hand of two, to beat",
        "the dealer's. The high hand must be the better one, and the dealer wins ties.",
        "The joker, shown as O, is an ace, or completes a straight or a flush.",
        *[_WHEEL] * rules.a2345_second_highest,
        _LONG[rules.variant],
        f"{styled(Style.COMMAND, side_bets(config)['fortune'])} is a side bet on your seven cards, "
        "at these odds to 1:",
        f"  {styled(Style.QUIET, head)}",
        *(f"  {row}" for row in rows),
    ]
    if rules.envy:
        lines.append("With 5 or more on Fortune, you get the Envy prize for each other player's hand.")
    if rules.push_ace_high:
        lines.append(f"{styled(Style.COMMAND, 'PUSHACE')}, up to half your main wager, pays these odds to 1:")
        lines += [f"  {name:<32}{odds:>3}" for name, odds in _ascending(config)]
    return "\n".join(lines)


def side_bets(config: CasinoTable) -> dict[str, str]:
    """One of each kind to offer, within the limits. Five is the least that earns Envy."""
    most = config.max_bet or MOST_CHIPS
    offers = {"fortune": f"BET {min(max(ENVY_WAGER, config.min_bet), most)} FORTUNE"}
    if config.pai_gow.push_ace_high and most > 1:
        offers["push_ace"] = f"BET {min(ENVY_WAGER, most // 2)} PUSHACE"
    return offers


def wagers_text(wagers: Wagers) -> str:
    parts = {"": wagers.main, " on Fortune": wagers.fortune, " on Push Ace High": wagers.push_ace}
    return ", ".join(f"{chips}{name}" for name, chips in parts.items() if chips)
