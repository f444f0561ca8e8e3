"""A duplicate match: each deal is played with the first bot in each seat in turn, so the cards cancel."""

from collections.abc import Callable
from hashlib import blake2b
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from door.bots.arena._exploiters import EXPLOITERS
from door.bots.arena.bots import BOTS
from door.bots.arena.lbr import BestResponse
from door.bots.poker.player import generator
from door.errors import Refusal
from door.games.contract import Player
from door.games.poker import hand as engine
from door.games.poker._chances import chances_of
from door.games.poker.habits import NO_HABITS, Habits, learned
from door.games.poker.rules import Rules
from door.games.poker.state import RULES_VERSION, Hand, Setup
from door.games.poker.view import hand_view

LBR = "lbr"
_BOTS = BOTS | EXPLOITERS
NAMES = (*_BOTS, LBR)
GROUPS = 40
FEWEST_DEALS = 5


class Result(NamedTuple):
    mean: float  # a hand, in units
    margin: float  # half of the 95% interval
    hands: int

    def __str__(self) -> str:
        places = 3 if 0 < self.margin < 0.02 else 2
        return f"{round(self.mean, places) + 0:+.{places}f} ± {self.margin:.{places}f}"


def unit_of(rules: Rules) -> tuple[int, str]:
    if rules.limit in ("spread", "fixed"):
        return rules.max_bet, "top bets"
    return (rules.big_blind, "big blinds") if rules.big_blind else (rules.min_bet, "smallest bets")


class Match:
    """One seat for the first bot and the rest for the second. Stacks start afresh each hand; habits last.

    With `resit`, all habits are forgotten every so many hands. `stack` is in big blinds, or else in smallest
    bets. With `all_in_ev`, hands that are turned up all-in share the pot by their chances.
    """

    def __init__(
        self,
        first: str,
        second: str,
        rules: Rules,
        hands: int,
        seed: int,
        seats: int = 2,
        *,
        resit: int | None = None,
        stack: int | None = None,
        all_in_ev: bool = False,
    ) -> None:
        for name in (first, second):
            if name not in NAMES:
                raise Refusal(f"There is no bot called {name!r}. The bots are: {', '.join(NAMES)}.")
        if not 2 <= seats <= rules.max_players:
            raise Refusal(f"{rules.title} seats from 2 to {rules.max_players} players, not {seats}.")
        if LBR in (first, second) and (first == second or seats > 2):
            raise Refusal(
                "lbr answers one other bot's strategy, so it plays heads-up and not against itself."
            )
        if LBR in (first, second) and rules.pair_to_open:
            raise Refusal(f"lbr can't play {rules.title}: it can't follow a hand that is dealt again.")
        if hands < FEWEST_DEALS * seats:
            raise Refusal(f"An interval needs at least {FEWEST_DEALS * seats} hands with {seats} seats.")
        if resit is not None and resit < 1:
            raise Refusal(f"A player sits for at least 1 hand before coming back, not {resit}.")
        if stack is not None and stack < 2:
            raise Refusal(f"A stack is at least 2 big blinds, not {stack}.")
        self.resit, self.all_in_ev = resit, all_in_ev
        self.chips = stack * (rules.big_blind or rules.min_bet) if stack else rules.buy_in
        self.rules, self.seed, self.deals = rules, seed, -(-hands // seats)
        self.players = [Player(number, second if number else first) for number in range(seats)]
        self.habits: dict[int, Habits] = dict.fromkeys(range(seats), NO_HABITS)

    def run(self, advance: Callable[[], None] = lambda: None) -> Result:
        wins = []
        for deal in range(self.deals):
            wins.append(self._play_deal(deal) / unit_of(self.rules)[0])
            advance()
        return Result(fmean(wins), margin_of(wins), self.deals * len(self.players))

    def _play_deal(self, deal: int) -> float:
        seats = len(self.players)
        seed = blake2b(f"{self.seed} {deal}".encode(), digest_size=32).digest()
        if self.resit and deal * seats % self.resit < seats:
            self.habits = dict.fromkeys(self.habits, NO_HABITS)
        hands, wins = [], []
        for turn in range(seats):
            players = tuple(self.players[(seat - turn) % seats] for seat in range(seats))
            hand = self._play_hand(Setup(deal, self.rules, players, seed, RULES_VERSION))
            expected = _expected(hand, turn) if self.all_in_ev else None
            while hand.phase == "runout":
                engine.deal_on(hand)
            hands.append(hand)
            wins.append((hand.won(turn) if expected is None else expected) - hand.seats[turn].stake)
        # Only now, or a bot would meet the same cards knowing how they were played.
        for seat in range(seats):
            for hand in hands:
                who = hand.seats[seat].player.id
                self.habits[who] = learned(self.habits[who], seat, hand)
        return fmean(wins)

    def _play_hand(self, setup: Setup) -> Hand:
        """To its end, or to its runout."""
        hand, _ = engine.begin(setup, [self.chips] * len(setup.players), paced=True)
        luck = int.from_bytes(blake2b(setup.seed, digest_size=8).digest()) << 32
        response = None
        for seat, player in enumerate(setup.players):
            if player.name == LBR and hand.actor:
                target = _BOTS[setup.players[1 - seat].name]
                response = BestResponse(target, hand_view(hand, player.id), generator(luck - 1))
        while hand.actor:
            player = hand.actor.player
            view = hand_view(hand, player.id, habits=self.habits)
            if response and player.name == LBR:
                move = response.move(view, hand)
            else:
                # Luck goes with the seat, like the cards, so it cancels too.
                move = _BOTS[player.name].move(view, generator(luck + hand.moves))
                if response:
                    response.watch(view, move)
            engine.play(hand, hand.queue[0], move, paced=True)
        return hand


def _expected(hand: Hand, seat: int) -> float | None:
    """The seat's share of a runout's pot. Stacks start equal, so there is no side pot."""
    holes = {each.player: each.hole for each in hand.seats if not each.folded}
    chances = chances_of(hand.rules, holes, hand.board, ()) if hand.phase == "runout" else None
    if not chances:
        return None
    percents = {chance.player: chance.percent for chance in chances.hands}
    return hand.pot * percents.get(hand.seats[seat].player, 0) / sum(percents.values())


def margin_of(wins: list[float]) -> float:
    """Over groups of consecutive deals, since a bot that adapts ties each deal to those just before."""
    count = min(GROUPS, len(wins))
    means = [fmean(wins[len(wins) * n // count : len(wins) * (n + 1) // count]) for n in range(count)]
    z, freedom = NormalDist().inv_cdf(0.975), count - 1
    student = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    return float(student * stdev(means) / count**0.5)
