"""Each game that both engines play: our variant, and pokerkit's own definition of it."""

from dataclasses import replace

import pokerkit as pk
from msgspec import structs

from tests.poker.builders import VARIANTS, playable

AUTOMATIC = (
    pk.Automation.ANTE_POSTING,
    pk.Automation.BET_COLLECTION,
    pk.Automation.BLIND_OR_STRADDLE_POSTING,
    pk.Automation.CHIPS_PULLING,
)


class PotLimitHoldem(pk.PotLimitPokerMixin, pk.NoLimitTexasHoldem):
    pass


class OmahaHighLow(pk.FixedLimitPokerMixin, pk.FixedLimitOmahaHoldemHighLowSplitEightOrBetter):
    """Despite its name, pokerkit's own class bets at pot limit."""


class FiveCardOmaha(pk.PotLimitOmahaHoldem):
    hole_dealing_count = 5


class FiveCardDraw(pk.NoLimitDeuceToSevenLowballSingleDraw):
    hand_types = (pk.StandardHighHand,)


class FiveCardStud(pk.FixedLimitSevenCardStud):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        first, *middle, _ = self.streets
        self.streets = (replace(first, hole_dealing_statuses=(False, True)), *middle)


# Our variant, its limit, and pokerkit's game.
GAMES = {
    "holdem-fixed": ("holdem", "fixed", pk.FixedLimitTexasHoldem),
    "holdem-pot": ("holdem", "pot", PotLimitHoldem),
    "holdem-none": ("holdem", "none", pk.NoLimitTexasHoldem),
    "omaha": ("omaha", "pot", pk.PotLimitOmahaHoldem),
    "omaha8": ("omaha8", "fixed", OmahaHighLow),
    "stud": ("stud", "fixed", FiveCardStud),
    "stud7": ("stud7", "fixed", pk.FixedLimitSevenCardStud),
    "stud8": ("stud8", "fixed", pk.FixedLimitSevenCardStudHighLowSplitEightOrBetter),
    "razz": ("razz", "fixed", pk.FixedLimitRazz),
    "draw": ("draw", "none", FiveCardDraw),
    "lowball": ("lowball", "none", pk.NoLimitDeuceToSevenLowballSingleDraw),
    "triple": ("triple", "fixed", pk.FixedLimitDeuceToSevenLowballTripleDraw),
    "shortdeck": ("shortdeck", "none", pk.NoLimitShortDeckHoldem),
    "badugi": ("badugi", "fixed", pk.FixedLimitBadugi),
    "omaha5": ("omaha5", "pot", FiveCardOmaha),
}
GAMES |= {f"{name}-straddle": GAMES[name] for name in ("holdem-fixed", "holdem-none", "omaha")}
GAMES |= {f"{name}-twice": GAMES[name] for name in ("holdem-none", "omaha8")}


def random_rules(name, rng):
    variant, limit, game = GAMES[name]
    rules, bet = VARIANTS[variant], rng.choice((2, 4, 5, 10))
    cap = game.max_completion_betting_or_raising_count
    stakes = {"ante": rng.choice((1, 2, 3) if rules.ante else (0, 0, 1, 3))}
    if rules.bring_in:
        stakes["bring_in"] = rng.randint(1, bet - 1)
    if rules.big_blind:
        stakes |= {"small_blind": bet // 2, "big_blind": bet}
    stakes |= {"straddle": name.endswith("-straddle"), "twice": name.endswith("-twice")}
    raises = "unlimited" if cap is None else cap - 1
    return playable(
        structs.replace(rules, limit=limit, min_bet=bet, max_bet=2 * bet, raises=raises, **stakes)
    )


def pokerkit_state(name, rules, stacks):
    forced = rules.bring_in or (rules.small_blind, rules.big_blind)
    if rules.straddle and len(stacks) > 2 and stacks[2] - rules.ante >= 2 * rules.big_blind:
        forced += (2 * rules.big_blind,)
    bets = (rules.min_bet, rules.max_bet) if rules.limit == "fixed" else (rules.min_bet,)
    game = GAMES[name][2](AUTOMATIC, True, rules.ante, forced, *bets, mode=pk.Mode.CASH_GAME)
    game.streets = tuple(replace(street, card_burning_status=False) for street in game.streets)
    return game(stacks, len(stacks))
