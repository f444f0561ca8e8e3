"""What a rival may hold: a sample of hands, each weighted by how well it fits what they have done."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.random import Generator

from door.bots.poker import shapes
from door.bots.poker.tendencies import Tendencies, band
from door.bots.poker.values import BITS, KIND, Array, Judge, repeated
from door.cards.card import HIDDEN, RANKS, Cards, rank_of
from door.games.poker._lines import FAIR, STRONG, lines
from door.games.poker.habits import BIG_RAISE, CALL, Choice, choices
from door.games.poker.rules import Rank, streets_of
from door.games.poker.view import HandView

MOST_HANDS = 1024
ODD_DRAW = 0.03  # the chance of drawing some other number of cards than usual
SLOW_PLAY = 0.2
BLUFFS = 0.3  # of the share that would leave a caller indifferent
OVERBETS = 0.04  # Few hands are worth an overbet, so one who makes more than this share is often bluffing.
ON_MERIT = 0.15  # how far a hand is played for what it is, rather than for its place in the range
_SHOWN_TRUST = 6  # shown hands that weigh as much as the expectation
_ODD_MOVE = 0.02  # No hand is ruled out, as shown cards may prove it.


@cache
def _orders(cards: int) -> Array:
    """Fixed shuffles. Laid over a deck that is itself shuffled, they deal many hands for the price of one."""
    rows = np.tile(np.arange(cards, dtype=np.uint8), (MOST_HANDS, 1))
    return np.ascontiguousarray(np.random.default_rng(cards).permuted(rows, axis=1).T)


def unseen_cards(view: HandView) -> Array:
    seen = {*view.board, *(card for seat in view.seats for card in seat.cards)}
    return np.array([card for card in view.rules.deck if card not in seen])


class Stock:
    """Many shuffles of the unseen cards, dealt from side by side."""

    def __init__(self, unseen: Array, count: int, rng: Generator) -> None:
        self.deck = rng.permutation(unseen)
        self.orders = _orders(len(unseen))[:, :count]
        self.dealt = 0

    def deal(self, cards: int) -> Array:
        rows = self.orders.take(range(self.dealt, self.dealt + cards), 0, mode="wrap")
        self.dealt += cards
        return np.asarray(self.deck.take(rows))

    def peek(self, cards: int, shuffles: Array, rng: Generator) -> Array:
        """Undealt cards of the given shuffles, cut anew for each, so that a repeated one differs."""
        spare = max(1, len(self.deck) - self.dealt - cards + 1)
        rows = np.arange(self.dealt, self.dealt + cards)[:, None] + rng.integers(spare, size=len(shuffles))
        return np.asarray(self.deck.take(self.orders[rows % len(self.deck), shuffles]))


class Range:
    def __init__(self, judge: Judge, unseen: Array, count: int, rng: Generator) -> None:
        self.judge = judge
        self.stock = Stock(unseen, count, rng)
        self.holes = repeated((), count)
        self.board: Cards = ()
        self.weights = np.ones(count)
        self.street = 0
        self.has_discarded = False
        self._standings: Array | None = None

    def reach(self, street: int, cards: Cards, board: Cards) -> None:
        """Move on to a street, where the player holds `cards`, of which some are HIDDEN."""
        new = cards[len(self.holes) + self.has_discarded :]
        if new:
            rows = repeated(new, len(self.weights))
            rows[[card == HIDDEN for card in new]] = self.stock.deal(new.count(HIDDEN))
            self.holes = np.concatenate([self.holes, rows])
        if new or (street, board) != (self.street, self.board):
            self.street, self.board, self._standings = street, board, None
        if not self.has_discarded and any(each.discard for each in self.judge.rules.streets[: street + 1]):
            self.holes = shapes.after_discard(self.judge, self.holes, self._boards())
            self.has_discarded, self._standings = True, None

    def _boards(self) -> Array:
        return repeated(self.board, len(self.weights))

    def standings(self) -> Array:
        if self._standings is None:
            ahead = streets_of(self.judge.rules)[self.street + 1 :]
            will_draw = any(street.draw for street in ahead)
            self._standings = shapes.standings(
                self.judge, self.holes, self._boards(), last=not ahead, will_draw=will_draw
            )
        return self._standings

    def places(self) -> Array:
        """The share of this range that each hand looks better than."""
        order = self.standings().argsort()
        weights = self.weights[order]
        places = np.empty(len(order))
        places[order] = (weights.cumsum() - weights / 2) / weights.sum()
        return places

    def weigh(self, likelihoods: Array) -> None:
        weights = self.weights * (likelihoods + 1e-6)
        self.weights = weights / weights.max()

    def drew(self, count: int, false_pats: float, tendencies: Tendencies | None = None) -> None:
        worths = shapes.card_worths(self.judge, self.holes, self._boards())
        fits = shapes.usual_count(self.judge, worths) == count
        if not count and tendencies and tendencies.learns:
            made = min(0.99, max(0.004, fits @ self.weights / self.weights.sum()))
            false = tendencies.false_pat_share(made)
            false_pats = min(1, made / (1 - made) * false / (1 - false))
        self.weigh(np.where(fits, 1, ODD_DRAW if count else false_pats))
        self.holes = np.where(shapes.worst(worths, count), self.stock.deal(len(worths)), self.holes)
        self._standings = None

    def has_pair(self, rank: Rank) -> None:
        values = self.judge.showdown("high", self.holes, self._boards())
        self.weigh(values >= 1 << KIND | 1 << BITS + int(self.judge.height[RANKS.index(rank) * 4]))

    def chose(
        self,
        choice: Choice,
        rates: list[float],
        belief: float,
        suspicion: float = BLUFFS,
        shown: Sequence[float] = (),
    ) -> None:
        """`shown` is the weak, fair and strong hands that the player has had for such a move."""
        standings = self.standings()
        fits = _fits((1 - ON_MERIT) * self.places() + ON_MERIT * standings, choice, rates, suspicion)
        if any(shown):
            fresh = _fits(standings, choice, rates, suspicion)
            odd = _ODD_MOVE * fresh.mean()
            fits, grades = fits + odd, np.digitize(standings, (FAIR, STRONG))
            # The shown hands came by all paths, so they are held against this one and a fresh range alike.
            paths = [np.bincount(grades, each, 3) for each in (fresh + odd, fits * self.weights)]
            usual = np.mean([each / each.sum() for each in paths], 0)
            fits *= (_SHOWN_TRUST + np.array(shown) / np.maximum(usual, 1e-3))[grades]
        self.weigh(fits**belief)

    def sample(self, count: int, rng: Generator) -> Array:
        """Hands picked by weight, from the worst to the best."""
        order = self.standings().argsort()
        totals = self.weights[order].cumsum()
        return np.asarray(order[totals.searchsorted((np.arange(count) + rng.random()) / count * totals[-1])])


def _fits(places: Array, choice: Choice, rates: list[float], suspicion: float) -> Array:
    """How likely a hand at each place in a range is to make this move."""
    low, high = band(rates, choice.answer)
    idle = 0.0
    if choice.answer == BIG_RAISE and 1 - low > OVERBETS:
        sound = 1 - (OVERBETS * (1 - low)) ** 0.5
        idle, low = (sound - low) / sound, sound
    fits = _above(places, low)
    if choice.answer == CALL:
        return fits * (1 - (1 - SLOW_PLAY) * _above(places, high))
    bluffs = suspicion * max(0.15, choice.size / (1 + 2 * choice.size))
    return np.maximum(fits, max(idle, bluffs / (1 - bluffs) * (1 - low)))


def _above(places: Array, line: float) -> Array:
    """A soft step, as nobody's line is exact."""
    blur = 0.004 + 0.6 * line * (1 - line)
    return np.minimum(1, np.maximum(0, (places - line) / (2 * blur) + 0.5))


def narrow(
    held: Range, view: HandView, seat: int, tendencies: Tendencies, belief: float, suspicion: float = BLUFFS
) -> None:
    """Take a fresh range through the hand. `belief` runs from 0, which ignores all that was done, to 1."""
    rules = view.rules
    _reach(held, view, seat, 0)
    if rules.pair_to_stay and belief:
        held.has_pair(rules.pair_to_stay)
    moves = choices(rules, len(view.seats), view.history)
    for (act, choice), (_, line) in zip(moves, lines(rules, view.history), strict=True):
        if act.seat != seat:
            continue
        _reach(held, view, seat, act.street)
        if act.deed == "draw":
            held.drew(act.amount, tendencies.false_pats(), tendencies)
        elif rules.pair_to_open and not act.street and act.deed in ("check", "bet"):
            # A check may belong to an earlier deal, and says little when few hands can open.
            if act.deed == "bet":
                held.has_pair(rules.pair_to_open)
        elif choice and line and belief:
            rates = tendencies.rates(act.street, choice.spot, choice.price)
            held.chose(choice, rates, belief, suspicion, tendencies.shown(line))
    _reach(held, view, seat, view.street)


def _reach(held: Range, view: HandView, seat: int, street: int) -> None:
    cards, board = view.seats[seat].cards, view.board
    cards += (HIDDEN,) * (view.rules.hole_cards - len(cards) if view.rules.has_discard else 0)
    if street < view.street:
        count = shared = 0
        extra = view.rules.extra_card_on
        for past in streets_of(view.rules)[: street + 1]:
            count += past.down + past.up
            shared += past.board
            if extra:
                count += sum(rank_of(card) == RANKS.index(extra) for card in cards[count - past.up : count])
        cards, board = cards[:count], board[:shared]
    held.reach(street, cards, board)
