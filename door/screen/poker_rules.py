"""A poker table's settings, in words."""

from door.cards.card import wilds_text
from door.games.poker.rules import Rules, wild_cards
from door.screen.words import count


def limit_text(rules: Rules) -> str:
    match rules.limit:
        case "spread":
            return f"bets {rules.min_bet}-{rules.max_bet}"
        case "fixed":
            return f"fixed limit {rules.min_bet}/{rules.max_bet}"
    name = "pot limit" if rules.limit == "pot" else "no limit"
    return name if rules.min_bet in (1, rules.big_blind) else f"{name}, bets from {rules.min_bet}"


def stakes_text(rules: Rules) -> str:
    parts = [f"ante {rules.ante}"] if rules.ante or not rules.big_blind else []
    if rules.big_blind:
        parts.append(f"blinds {rules.small_blind}/{rules.big_blind}")
    elif rules.bring_in:
        parts.append(f"bring-in {rules.bring_in}")
    bets = rules.cycles != 0 and any(street.bet != "none" for street in rules.streets)
    return ", ".join([*parts, limit_text(rules) if bets else "no betting"])


def wild_text(rules: Rules) -> str:
    """Empty when nothing is wild."""
    parts = [wilds_text(wild_cards(rules.wild))] if rules.wild else []
    if rules.jokers:
        parts.append(count(rules.jokers, "joker"))
    return f"{' and '.join(parts)} wild" if parts else ""


def summary(rules: Rules) -> str:
    extras = [wild_text(rules), "aces low" if rules.aces == "low" else ""]
    return ", ".join([rules.title, stakes_text(rules), *filter(None, extras)])


def setting_text(rules: Rules, key: str) -> str:
    """One setting as it now stands."""
    match key:
        case "delay_s":
            return f"{count(rules.delay_s, 'second')} between hands"
        case "wait_s":
            return f"{count(rules.wait_s, 'second')} a turn"
    return summary(rules)
