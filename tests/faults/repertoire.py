"""What the simulation's callers type."""

from door.games.poker.variants import site_variants

VARIANTS = tuple(site_variants())
QUESTIONS = ("hand", "view", "pot", "turn", "scan", "history", "replay", "balance", "stats", "hint", "who")
BETS = (*["call"] * 8, "check", "bet 2", "bet 4", "raise 2", "raise 4", "raise 10", "allin", "fold")
DRAWS = ("stand", "discard 1", "discard 2 3", "discard 1 4 5")
HOLDS = ("stand", "hold none", "hold 1 2", "245", "discard 3")
SETTINGS = ("house", "house", "set 2 3", "set 6 7", "set 1 2")
WAGERS = (*["bet 10"] * 4, "bet 5 fortune", "bet 2 pushace", "unbet all")
CHANGES = (
    *("quit", "quit all", "sitout", "sitin", "sitin", "rebuy", "rebuy 50", "stop", "practice", "logoff"),
    *("deal", "hurry", "hold", "unhold", "dealer on", "dealer off", "delay 0", "wait 5", "ante 3", "minai 1"),
    *("maxai 0", "minpl 3", "limit none", "blinds 1 2", "jokers on", "cycles 2", "watch off", "hello all"),
)
MISTAKES = (
    "bet 0",
    "bet -5",
    "raise 99999999999999999999",
    "discard 9",
    "hold 1 1",
    "set 1",
    "join 77",
    "kill 1",
)


def any_line(rng, numbers, hands):
    """Legal or not."""
    number = rng.choice(numbers or [1])
    lines = rng.choice(
        [
            QUESTIONS,
            [f"{number} {question}" for question in ("hand", "view", "turn")]
            + [f"scan {number}", f"replay {rng.randint(max(1, hands - 3), hands + 1)}"],
            [f"join {number}", f"join {number} 40", f"watch {number}", f"main {number}"],
            [*CHANGES, f"game {rng.choice(VARIANTS)}"],
            MISTAKES + BETS + DRAWS + HOLDS + SETTINGS + WAGERS,
        ]
    )
    return rng.choice(lines)


def seeking_line(rng, poker_numbers):
    joins = [f"join {number}" for number in poker_numbers[:2]] * 3
    return rng.choice([*joins, f"start {rng.choice(VARIANTS)}", "video", f"join {rng.choice((101, 104))}"])


def wanted_moves(live):
    """Each caller whom a table waits for, with lines that may well be legal."""
    state, callers = live.state, live.game.callers(live.state)
    if live.row.kind == "video":
        return [(caller, HOLDS if state.hand else ("d", "d", "deal 2")) for caller in callers]
    if live.row.kind == "paigow":
        seats = state.unset if state.setup else [seat for seat in state.seats if not seat.wagers.main]
        return [(seat.player.id, SETTINGS if state.setup else WAGERS) for seat in seats]
    if state.hand is None:
        return [(state.dealer, ("deal", "deal", "deal", "sitin", "rebuy"))]
    actor = state.hand.actor
    # A hand of poker takes many more moves than the others.
    return [(actor.player.id, DRAWS if state.hand.phase == "draw" else BETS)] * 4 if actor else []
