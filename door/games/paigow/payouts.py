"""What each wager returns, and why."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from door.cards.card import Cards, card_text
from door.games.paigow.fortune import ENVY_WAGER, fortune_line
from door.games.paigow.hands import ACE, JOKER, QUEEN, Setting, high_card, high_value, low_value, plain_rank
from door.settings.casino import PaiGowRules

Bet = Literal["main", "fortune", "push_ace", "envy"]
Verdict = Literal["win", "lose", "tie"]  # a tie goes to the dealer

_PUSHING_HIGH_CARD = {"ez": (QUEEN, "queen"), "face_up": (ACE, "ace")}
_PUSH_ACE_NAMES = ("both ace high", "ace high with joker", "dealer ace high")
_PUSH_ACE_ODDS = {"5_15_40": (40, 15, 5), "5_12_40": (40, 12, 5)}
_PUSH_ACE_REASONS = (
    "ace high on both sides",
    "the dealer has ace high with the joker",
    "the dealer has ace high",
)


class Wagers(Struct, frozen=True):
    main: int = 0
    fortune: int = 0
    push_ace: int = 0

    @property
    def total(self) -> int:
        return self.main + self.fortune + self.push_ace


class Payout(Struct, frozen=True):
    bet: Bet
    stake: int
    returned: int  # the stake included
    reason: str


class Result(Struct, frozen=True):
    high: Verdict
    low: Verdict
    payouts: tuple[Payout, ...]  # one for each wager placed, then one for each Envy prize

    @property
    def returned(self) -> int:
        return sum(payout.returned for payout in self.payouts)


def push_ace_table(rules: PaiGowRules) -> tuple[tuple[str, int], ...]:
    """Names and odds, the best first. Empty where the bet isn't offered."""
    if rules.push_ace_high is None:
        return ()
    return tuple(zip(_PUSH_ACE_NAMES, _PUSH_ACE_ODDS[rules.push_ace_high], strict=True))


def pay(
    rules: PaiGowRules,
    wagers: Wagers,
    mine: Setting,
    dealer: Setting,
    deciders: tuple[int, int],
    others: Sequence[tuple[str, Cards]],
) -> Result:
    """`deciders` are the players' card and the dealer's. `others` are the other active players."""
    wheel_second = rules.a2345_second_highest
    high = _outcome(high_value(mine.high, wheel_second), high_value(dealer.high, wheel_second))
    low = _outcome(low_value(mine.low), low_value(dealer.low))
    seven, dealers_seven = mine.high + mine.low, dealer.high + dealer.low
    payouts = []
    if wagers.main:
        payouts.append(
            Payout("main", wagers.main, *_main(rules, wagers.main, high, low, dealers_seven, deciders))
        )
    if wagers.fortune:
        payouts.append(_fortune(rules, wagers.fortune, seven))
    if wagers.push_ace:
        payouts.append(_push_ace(rules, wagers.push_ace, seven, dealers_seven))
    if rules.envy and wagers.fortune >= ENVY_WAGER:
        payouts.extend(_envy(others))
    return Result(high, low, tuple(payouts))


def _outcome(mine: int, dealers: int) -> Verdict:
    return "win" if mine > dealers else "tie" if mine == dealers else "lose"


def _main(
    rules: PaiGowRules, stake: int, high: Verdict, low: Verdict, dealer: Cards, deciders: tuple[int, int]
) -> tuple[int, str]:
    if rules.variant in _PUSHING_HIGH_CARD:
        rank, name = _PUSHING_HIGH_CARD[rules.variant]
        if high_card(dealer) == rank:
            return stake, f"the dealer has {name} high"
    if high == low == "win":
        won = max(1, stake * 95 // 100) if rules.variant == "classic" else stake
        return stake + won, "both hands win" + (", less 5% commission" if won < stake else "")
    ties = ", as ties go to the dealer" if "tie" in (high, low) else ""
    if "win" not in (high, low):
        return 0, f"both hands lose{ties}"
    if rules.variant != "no_push":
        return stake, f"one hand each{ties}"
    decided = _outcome(plain_rank(deciders[0]), plain_rank(deciders[1]))
    ours, theirs = ("joker" if card == JOKER else card_text(card) for card in deciders)
    verb = {"win": "beats", "lose": "loses to", "tie": "loses a tie with"}[decided]
    return 2 * stake if decided == "win" else 0, f"a split: the players' {ours} {verb} the dealer's {theirs}"


def _fortune(rules: PaiGowRules, stake: int, seven: Cards) -> Payout:
    if line := fortune_line(seven, rules.envy):
        return Payout("fortune", stake, stake * (line.odds + 1), f"{line.name}, {line.odds} to 1")
    return Payout("fortune", stake, 0, "no paying hand")


def _push_ace(rules: PaiGowRules, stake: int, seven: Cards, dealer: Cards) -> Payout:
    if high_card(dealer) != ACE:
        return Payout("push_ace", stake, 0, "the dealer isn't ace high")
    line = 0 if high_card(seven) == ACE else 1 if JOKER in dealer else 2
    _, odds = push_ace_table(rules)[line]
    return Payout("push_ace", stake, stake * (odds + 1), f"{_PUSH_ACE_REASONS[line]}, {odds} to 1")


def _envy(others: Sequence[tuple[str, Cards]]) -> Iterator[Payout]:
    for name, seven in others:
        if (line := fortune_line(seven)) and line.envy:
            yield Payout("envy", 0, line.envy, f"{name} has {line.name}")
