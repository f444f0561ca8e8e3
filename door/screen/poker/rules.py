"""A poker table's settings, in words."""

from door.cards.card import wilds_text
from door.games.poker.rules import Rules, wild_cards
from door.words import count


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
    joint = ", plus " if parts and " and " in parts[0] else " and "
    return f"{joint.join(parts)} wild" if parts else ""


def buy_in_text(rules: Rules) -> str:
    """Empty when there are no bounds."""
    if rules.max_buy_in:
        return f"buy-in {_span(max(1, rules.min_buy_in), rules.max_buy_in)}"
    return f"buy-in from {rules.min_buy_in}" if rules.min_buy_in else ""


def summary(rules: Rules) -> str:
    extras = [wild_text(rules), "aces low" if rules.aces == "low" else "", buy_in_text(rules)]
    extras += ["bots may sit"] * rules.bots
    return ", ".join([rules.title, stakes_text(rules), *filter(None, extras)])


def raises_text(rules: Rules) -> str:
    return (
        "any number of raises" if rules.raises == "unlimited" else f"{count(rules.raises, 'raise')} a round"
    )


def draw_text(rules: Rules) -> str:
    least, most = rules.min_discard, min(rules.max_discard, rules.hole_cards)
    span = "" if least == most else "up to " if least == 1 else f"{least} to "
    return f"{span}{count(most, 'card')}"


def setting_text(rules: Rules, key: str) -> str:
    """One setting as it now stands."""
    match key:
        case "delay_s":
            return f"{count(rules.delay_s, 'second')} between hands"
        case "wait_s":
            return f"{count(rules.wait_s, 'second')} a turn"
        case "limit" | "min_bet" | "max_bet":
            return limit_text(rules)
        case "ante" | "bring_in":
            return f"{key.replace('_', '-')} {getattr(rules, key)}"
        case "small_blind" | "big_blind":
            return f"blinds {rules.small_blind}/{rules.big_blind}" if rules.big_blind else "no blinds"
        case "raises":
            return raises_text(rules)
        case "cycles":
            return f"{count(rules.cycles, 'draw')} a hand" if rules.cycles else "no draw and no betting"
        case "min_discard" | "max_discard":
            return f"draws of {draw_text(rules)}"
        case "jokers" | "wild":
            return wild_text(rules) or ("only the shared rank wild" if rules.board_wild else "nothing wild")
        case "min_buy_in" | "max_buy_in":
            return buy_in_text(rules) or "any buy-in"
        case "timeout":
            return (
                f"a player who runs out of time {'sits out' if rules.timeout == 'sitout' else 'is removed'}"
            )
        case "timebank_s":
            return (
                f"a time bank of {count(rules.timebank_s, 'second')}" if rules.timebank_s else "no time bank"
            )
        case "straddle" | "twice" | "rabbit":
            return f"{key.upper()} is {'allowed' if getattr(rules, key) else 'not allowed'}"
        case "bots":
            return "bots may sit" if rules.bots else "no bots"
        case "ai_level":
            return f"AIs play at {rules.ai_level} level"
        case "aces":
            return f"aces {rules.aces}"
        case "ties":
            return "ties split the pot" if rules.ties == "split" else "ties are broken by suit"
        case "min_players" | "max_players":
            return f"{_span(rules.min_players, rules.max_players)} players"
        case "min_ai" | "max_ai":
            return f"{_span(rules.min_ai, rules.max_ai)} AI{'s' * (rules.max_ai != 1)}"
    return summary(rules)


def comforts_text(rules: Rules) -> str:
    """A line for those that are in use, if any are."""
    keys = ["timeout"] * (rules.timeout == "sitout")
    keys += [key for key in ("timebank_s", "straddle", "twice", "rabbit") if getattr(rules, key)]
    return f"\nAlso: {'; '.join(setting_text(rules, key) for key in keys)}." if keys else ""


def changes_text(before: Rules, after: Rules) -> str:
    if before.name != after.name:
        return summary(after)
    keys = [key for key in after.__struct_fields__ if getattr(before, key) != getattr(after, key)]
    return "; ".join(dict.fromkeys(setting_text(after, key) for key in keys))


def _span(least: int, most: int) -> str:
    return str(most) if least == most else f"{least} to {most}"
