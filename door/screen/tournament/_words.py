"""A tournament's terms, prizes and times, in words."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from door.games.tournament.view import Terms
from door.screen.poker.rules import setting_text
from door.words import count, time_span

_PRIZES_TOLD = 9


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def start_text(at: float, seconds: int, zone: str) -> str:
    when = datetime.fromtimestamp(at, ZoneInfo(zone))
    return f"at {when:%H:%M} {zone} on {when:%a} {when.day} {when:%b}, in {time_span(seconds)}"


def prizes_text(prizes: Sequence[int]) -> str:
    places = [f"{ordinal(place)} {chips}" for place, chips in enumerate(prizes, 1)]
    if len(places) > _PRIZES_TOLD:
        places[_PRIZES_TOLD - 1 :] = [f"down to {places[-1]}"]
    return ", ".join(places)


def term_text(terms: Terms, key: str) -> str:
    """One term, or one setting of its game, as it now stands."""
    match key:
        case "entrants":
            return f"up to {count(terms.entrants, 'entrant')}"
        case "max_players":
            return f"{terms.game.max_players} to a table"
        case "stack":
            return f"stacks of {terms.stack}"
        case "structure" | "level_s" | "level_hands":
            length = count(terms.level_hands, "hand") if terms.level_hands else time_span(terms.level_s)
            return f"{terms.structure.name} levels of {length}"
        case "payouts" | "prize_table" if terms.payouts:
            return f"prizes of {'/'.join(f'{percent:g}' for percent in terms.payouts)} percent"
        case "payouts" | "prize_table":
            return f"{terms.prize_table.name} prizes"
        case "late_levels":
            return (
                f"late entry for {count(terms.late_levels, 'level')}"
                if terms.late_levels
                else "no late entry"
            )
        case "reentries":
            times = "once" if terms.reentries == 1 else f"{terms.reentries} times"
            return f"re-entry {times}" if terms.reentries else "no re-entry"
        case "bounty":
            return f"a bounty of {terms.bounty} on top of the buy-in" if terms.bounty else "no bounty"
    return setting_text(terms.game, key)


def terms_text(terms: Terms) -> str:
    """All but the game and the buy-in, and those that aren't in use."""
    keys = ["entrants", *["max_players"] * (terms.entrants > terms.game.max_players), "stack", "structure"]
    keys += [key for key in ("payouts", "late_levels", "reentries", "bounty") if getattr(terms, key)]
    return "; ".join(term_text(terms, key) for key in keys)


def entry_chips(chips: int, private: bool) -> str:
    """Buy-ins and prizes, as opposed to the chips in play."""
    return count(chips, "home chip" if private else "chip")
