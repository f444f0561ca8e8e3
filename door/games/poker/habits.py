"""How a player tends to act, counted from moves and cards that the whole table saw."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from door.games.poker import _lines, _shown
from door.games.poker.rules import Rules
from door.games.poker.state import Act, Hand

MEMORY = 80  # A tally is halved at this many, so that a change of style shows.
_SHOWN_MEMORY = 32  # Showdowns come more slowly than moves.
SMALL_BET = 0.4  # of the pot
OVERBET = 1.6

# With nothing to call: "lead" after making the last bet, or else "open". Facing a bet: its size, or "raised"
# if it tops the player's own, or "capped" if the table allows no more raises.
Spot = Literal["open", "lead", "small", "medium", "large", "raised", "capped"]
FOLD, CALL, RAISE, BIG_RAISE = range(4)
Tally = tuple[int, ...]  # by those four answers


class Habits(Struct, frozen=True, omit_defaults=True):
    first: dict[Spot, Tally] = {}  # on the first street
    later: dict[Spot, Tally] = {}
    draws: tuple[int, int] = (0, 0)  # times that they stood pat, and that they drew
    shown: dict[str, Tally] = {}  # by line, the hands that turned out weak, fair and strong


NO_HABITS = Habits()


class Choice(NamedTuple):
    """A free move in a betting round, and where it was made."""

    spot: Spot
    price: float  # the bet faced, over the pot without it
    answer: int
    size: float  # the raise, over the pot once called


class Betting:
    """Follows a hand's history, to say what spot each player is in."""

    def __init__(self, rules: Rules, seats: int) -> None:
        self.rules = rules
        self.pot = rules.ante * seats
        self.bets = [0] * seats
        self.street = self.wagers = 0
        self.leader: int | None = None
        self.raisers: set[int] = set()

    def spot(self, seat: int) -> tuple[Spot, float]:
        owed = max(self.bets) - self.bets[seat]
        if not owed:
            return "lead" if seat == self.leader else "open", 0
        price = owed / max(1, self.pot - owed)
        if self.rules.raises != "unlimited" and self.wagers > self.rules.raises:
            return "capped", price
        if price > OVERBET:
            return "large", price
        return "raised" if seat in self.raisers else "small" if price <= SMALL_BET else "medium", price

    def follow(self, act: Act) -> Choice | None:
        if act.street != self.street:
            self.street, self.wagers, self.raisers = act.street, 0, set()
            self.bets = [0] * len(self.bets)
        if act.deed == "draw":
            return None
        spot, price = self.spot(act.seat)
        owed = max(self.bets) - self.bets[act.seat]
        size = (act.amount - owed) / max(1, self.pot + owed)
        self.pot += act.amount
        if act.deed != "pay":
            self.bets[act.seat] += act.amount
        self.wagers += act.deed in ("big_blind", "bet", "raise")
        if act.deed in ("bet", "raise"):
            self.leader = act.seat
            self.raisers.add(act.seat)
            return Choice(spot, price, BIG_RAISE if size > OVERBET else RAISE, size)
        if act.deed in ("check", "call"):
            return Choice(spot, price, CALL, 0)
        # A fold with nothing to call may be the rules' doing, or a player leaving.
        return Choice(spot, price, FOLD, 0) if act.deed == "fold" and owed else None


def choices(rules: Rules, seats: int, history: Sequence[Act]) -> Iterator[tuple[Act, Choice | None]]:
    betting = Betting(rules, seats)
    return ((act, betting.follow(act)) for act in history)


def after_hand(habits: Habits, seat: int, rules: Rules, seats: int, history: Sequence[Act]) -> Habits:
    return _with_choices(habits, seat, choices(rules, seats, history))


def _with_choices(habits: Habits, seat: int, made: Iterable[tuple[Act, Choice | None]]) -> Habits:
    first, later, draws = dict(habits.first), dict(habits.later), habits.draws
    for act, choice in made:
        if act.seat != seat:
            continue
        if act.deed == "draw":
            pat, drew = _counted(draws, int(act.amount > 0))
            draws = pat, drew
        elif choice:
            tallies = later if act.street else first
            tallies[choice.spot] = _counted(tallies.get(choice.spot, (0, 0, 0, 0)), choice.answer)
    return replace(habits, first=first, later=later, draws=draws)


def learned(habits: Habits, seat: int, hand: Hand) -> Habits:
    """From what the whole table saw of a finished hand: its moves, and this seat's cards at a showdown.

    Cards that are shown by choice don't count, as their owner picks them.
    """
    habits = after_hand(habits, seat, hand.rules, len(hand.seats), hand.history)
    if seat not in hand.shown:
        return habits
    made = {
        line: act.street for act, line in _lines.lines(hand.rules, hand.history) if line and act.seat == seat
    }
    standings = {street: _shown.standing(hand, seat, street) for street in set(made.values())}
    shown = dict(habits.shown)
    for line, street in made.items():
        if (standing := standings[street]) is not None:
            grade = (standing >= _lines.FAIR) + (standing >= _lines.STRONG)
            shown[line] = _counted(shown.get(line, (0, 0, 0)), grade, _SHOWN_MEMORY)
    return replace(habits, shown=shown)


def all_learned(before: Mapping[int, Habits], hand: Hand) -> dict[int, Habits]:
    """By seat. Grading the cards shown is dear, so it is done only where an AI saw them."""
    if any(seat.player.is_ai for seat in hand.seats):
        return {seat: learned(habits, seat, hand) for seat, habits in before.items()}
    made = list(choices(hand.rules, len(hand.seats), hand.history))
    return {seat: _with_choices(habits, seat, made) for seat, habits in before.items()}


def _counted(tally: Tally, answer: int, memory: int = MEMORY) -> Tally:
    counts = [count // 2 for count in tally] if sum(tally) >= memory else list(tally)
    counts[answer] += 1
    return tuple(counts)
