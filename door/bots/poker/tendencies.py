"""How often a player is expected to fold, call and raise: a sound player's rates, moved by their habits."""

from door.games.poker._lines import PAT, STAGES
from door.games.poker.habits import BIG_RAISE, CALL, RAISE, Habits, Spot

TRUST = 6  # moves in a spot that weigh as much as the expectation
FOLDS = 0.85  # of the rate at which any bluff would break even
USUAL_PAT = 0.12  # More than this share of pat hands can't all be made ones.
_BORROWED = 4  # the most hands that a line takes from those like it
_EARLY = 0.5  # what a hand counts for before the last street: bluffs that were given up are never shown
_LEAST_DOUBT = 0.3  # Some calls must go on, or a change of style would never show.
_FALSE_PATS = 0.25  # of a stranger's pat hands
_PAT_TRUST = 20  # draws that weigh as much as the expectation

_TYPICAL_PRICE: dict[Spot, float] = {"small": 0.25, "medium": 0.8, "large": 5, "raised": 0.4, "capped": 0.2}


def _sound(spot: Spot, price: float) -> list[float]:
    if spot in ("open", "lead"):
        bets = 0.35 if spot == "open" else 0.55
        return [0, 0.97 - bets, bets, 0.03]
    folds = FOLDS * price / (1 + price)
    raises = 0 if spot == "capped" else 0.2 * (1 - folds)
    return [folds, 1 - folds - raises, 0.88 * raises, 0.12 * raises]


class Tendencies:
    def __init__(self, habits: Habits, learns: float = 0) -> None:
        self.habits, self.learns = habits, learns
        # What shows in one spot is a hint for those not yet seen.
        seen, expected = [2.0] * 4, [2.0] * 4
        for spot, tally in (*habits.first.items(), *habits.later.items()):
            moves = sum(tally)
            for answer, rate in enumerate(_sound(spot, _TYPICAL_PRICE.get(spot, 0))):
                seen[answer] += tally[answer]
                expected[answer] += rate * moves
        self._leanings = [count / usual for count, usual in zip(seen, expected, strict=True)]

    def rates(self, street: int, spot: Spot, price: float) -> list[float]:
        """The chance of each answer in `door.games.poker.habits`."""
        tally = (self.habits.later if street else self.habits.first).get(spot, (0, 0, 0, 0))
        usual = _sound(spot, _TYPICAL_PRICE.get(spot, 0))
        guess = [rate * leaning for rate, leaning in zip(usual, self._leanings, strict=True)]
        rates = [count + TRUST * rate / sum(guess) for count, rate in zip(tally, guess, strict=True)]
        # A tally covers a band of prices, so shift it to this one.
        for answer, rate in enumerate(_sound(spot, price)):
            rates[answer] *= rate / usual[answer] if usual[answer] else 0
        total = sum(rates)
        return [rate / total for rate in rates]

    def false_pats(self) -> float:
        """The chance of standing pat on a hand that should draw."""
        pat, drew = self.habits.draws
        return max(0.002, pat / (pat + drew + TRUST) - USUAL_PAT)

    def false_pat_share(self, made: float) -> float:
        """The share of their pat hands that should have drawn, where `made` of all hands need no cards."""
        pat, drew = self.habits.draws
        rate = (pat + _PAT_TRUST * made) / (pat + drew + _PAT_TRUST)
        guess = max(_FALSE_PATS, 1 - made / rate)
        weak, fair, strong = (self.learns * count for count in self.habits.shown.get(PAT, (0, 0, 0)))
        return (weak + fair + 2 * guess) / (weak + fair + strong + 2)

    def shown(self, line: str) -> list[float]:
        """The weak, fair and strong hands shown after this line, and a few from lines like it."""
        stage, deed = line.split()
        tallies, deeds = self.habits.shown, ("bet", "raise") if deed == "raise" else (deed,)
        alike = [f"{each} {kind}" for each in STAGES for kind in deeds]
        others = [
            sum(tallies[key][grade] for key in alike if key != line and key in tallies) for grade in range(3)
        ]
        lent = _BORROWED / (sum(others) + 3 * _BORROWED)
        weight = 1 if stage == "last" else _EARLY
        own = tallies.get(line, (0, 0, 0))
        return [
            self.learns * (weight * count + lent * other) for count, other in zip(own, others, strict=True)
        ]

    def doubt(self, line: str, bluffs: float) -> float:
        """1, until their shown bets hold a smaller share of bluffs than this."""
        shown = self.shown(line)
        return min(1, max(_LEAST_DOUBT, (shown[0] + 2) / (bluffs * sum(shown) + 2)))


def band(rates: list[float], answer: int) -> tuple[float, float]:
    """The part of a range, from its worst at 0 to its best at 1, that gives this answer on merit."""
    if answer == CALL:
        return rates[0], rates[0] + rates[CALL]
    return 1 - rates[BIG_RAISE] - (rates[RAISE] if answer == RAISE else 0), 1
