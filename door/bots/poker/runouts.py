"""The rest of a hand, dealt out many times against the rivals' ranges."""

import numpy as np
from numpy.random import Generator

from door.bots.poker.ranges import BLUFFS, MOST_HANDS, Range, Stock, narrow, unseen_cards
from door.bots.poker.shapes import after_discard, usual_discards
from door.bots.poker.tendencies import Tendencies
from door.bots.poker.values import Array, judge_for, repeated
from door.cards.card import HIDDEN
from door.games.poker.rules import streets_of
from door.games.poker.view import HandView

FEWEST_DEALS = 8
WORK = 20_000  # about how many sets of cards one decision may rank
DRAW_WORK = 3  # simulating a draw, in rankings


def rivals_of(view: HandView) -> list[int]:
    return [index for index, seat in enumerate(view.seats) if index != view.me and not seat.folded]


def hand_work(view: HandView) -> int:
    """What it takes to play one hand out."""
    draws = sum(street.draw or street.discard for street in streets_of(view.rules))
    return judge_for(view.rules, view.board).ways() * len(view.rules.ranking) + DRAW_WORK * draws


def affordable(view: HandView, most: int) -> int:
    work = (2 * hand_work(view) + view.street) * (len(rivals_of(view)) + 1)
    return max(FEWEST_DEALS, min(most, 2 * WORK // work, 3 * most // len(rivals_of(view))))


def read_ranges(
    view: HandView, rng: Generator, belief: float, learns: float = 0, suspicion: float = BLUFFS
) -> dict[int, Range]:
    judge, unseen, ranges = judge_for(view.rules, view.board), unseen_cards(view), {}
    for seat in rivals_of(view):
        ranges[seat] = Range(judge, unseen, affordable(view, MOST_HANDS), rng)
        narrow(ranges[seat], view, seat, Tendencies(view.seats[seat].habits, learns), belief, suspicion)
    return ranges


class Runouts:
    """Rivals are dealt apart, so two may hold the same card. That hardly moves an estimate."""

    def __init__(self, view: HandView, ranges: dict[int, Range], deals: int, rng: Generator) -> None:
        self.view, self.deals = view, affordable(view, deals)
        self.ranges, self.rng = ranges, rng
        self.judge = judge_for(view.rules, view.board)
        self.ahead = streets_of(view.rules)[view.street + 1 :]
        unseen, size = unseen_cards(view), view.rules.hole_cards
        draws = sum(street.draw for street in self.ahead) + (view.phase == "draw")
        needed = sum(street.down + street.up for street in self.ahead) + draws * size

        turns = [rng.permutation(self.deals) for _ in ranges]
        picks = [
            held.sample(self.deals, rng)[turn] for held, turn in zip(ranges.values(), turns, strict=True)
        ]
        holes = [held.holes[:, pick] for held, pick in zip(ranges.values(), picks, strict=True)]
        self.picks = np.array(picks)  # by rival and deal, which hand of the range
        self.places = (np.array(turns) + 0.5) / self.deals  # and how high in it

        stock = Stock(unseen, self.deals, rng)
        self.board = np.concatenate([repeated(view.board, self.deals), self._board_to_come(stock, holes)])
        self.future = stock.deal(needed)
        drawn = {act.seat for act in view.history if act.street == view.street and act.deed == "draw"}
        values = []
        for (seat, held), pick, hole in zip(ranges.items(), picks, holes, strict=True):
            future = held.stock.peek(needed, pick, rng)
            if view.phase == "draw" and seat not in drawn and view.rules.has_draw:
                thrown = usual_discards(self.judge, hole, self.board[: len(view.board)])
                hole = np.where(thrown, future[len(future) - len(hole) :], hole)
            values.append(self._finish(hole, future, self.board))
        self.values = np.array(values)  # by rival, order and deal

    def _board_to_come(self, stock: Stock, holes: list[Array]) -> Array:
        count = sum(street.board for street in self.ahead)
        board = stock.deal(count)
        if count:
            held = np.bitwise_or.reduce(1 << np.concatenate(holes), 0)
            for _ in range(2):
                board = np.where(held >> board & 1, stock.deal(count), board)
        return board

    def _finish(self, hole: Array, future: Array, board: Array, alike: int = 1) -> Array:
        """Runs of `alike` hands hold the same cards so far, so one discard serves each run."""
        shared = len(self.view.board)
        for street in self.ahead:
            count = street.down + street.up
            hole, future, shared = (
                np.concatenate([hole, future[:count]]),
                future[count:],
                shared + street.board,
            )
            alike = 1 if count or street.board else alike
            if street.discard:
                hole = after_discard(self.judge, hole, board[:shared])
            if street.draw:
                thrown = usual_discards(self.judge, hole[:, ::alike], board[:shared, ::alike]).repeat(
                    alike, 1
                )
                alike = 1
                hole, future = np.where(thrown, future[: len(hole)], hole), future[len(hole) :]
        return np.array([self.judge.showdown(order, hole, board) for order in self.view.rules.ranking])

    def play(self, holes: Array, thrown: Array | None = None, deals: int | None = None) -> Array:
        """Each of the seat's hands in each deal, as values by order, hand and deal."""
        hands, deals = holes.shape[1], deals or self.deals
        future, board = np.tile(self.future[:, :deals], hands), np.tile(self.board[:, :deals], hands)
        hole = holes.repeat(deals, 1)
        assert self.view.me is not None
        if HIDDEN in self.view.seats[self.view.me].cards:
            # These hands are guesses, so the stock still has their cards. Borrow from the next deal.
            held = np.bitwise_or.reduce(1 << hole, 0)
            future = np.where(held >> future & 1, np.roll(future, 1, 1), future)
        if thrown is not None:
            # Every way of drawing gets the same cards, so that luck doesn't choose between them.
            rows = (len(future) - np.maximum(1, thrown.cumsum(0))).repeat(deals, 1)
            hole = np.where(thrown.repeat(deals, 1), np.take_along_axis(future, rows, 0), hole)
        return self._finish(hole, future, board, deals if thrown is None else 1).reshape(-1, hands, deals)

    def shares(self, mine: Array, staying: Array | None = None) -> Array:
        """The share of the pot by hand and deal, against the rivals who are `staying` in each deal."""
        theirs = self.values[:, :, : mine.shape[2]]
        if staying is not None:
            theirs = theirs * staying[:, None]
        best = theirs.max(0)
        ties = (theirs == best).sum(0)[:, None]
        best = best[:, None]
        won = (mine > best) + ((mine == best) & (mine > 0)) / (1 + ties)
        if len(mine) == 1:
            return np.asarray(won[0])
        return np.asarray(won.sum(0) / np.maximum(1, ((mine > 0) | (best > 0)).sum(0)))
