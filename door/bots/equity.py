"""A seat's share of the pot if the hand went to a showdown, by dealing out the unseen cards."""

from itertools import cycle
from random import Random

from door.bots.discards import choose_discards
from door.cards.card import HIDDEN
from door.cards.deck import fresh_deck
from door.games.poker.rules import streets_of
from door.games.poker.strength import holdings, value_of
from door.games.poker.view import HandView

FEWEST_SAMPLES = 2
HAND_COST = 16  # dealing a hand and drawing to it, in rankings


def equity(view: HandView, rng: Random, budget: int) -> float:
    """`budget` is about how many sets of cards to rank, so a game with many to a hand gets fewer deals."""
    assert view.me is not None
    rules = view.rules
    seen = {*view.board, *(card for seat in view.seats for card in seat.cards)}
    unseen = [card for card in fresh_deck(rules.jokers) if card not in seen]
    live = [view.seats[view.me]] + [s for i, s in enumerate(view.seats) if i != view.me and not s.folded]
    ahead = streets_of(rules)[view.street + 1 :]
    to_come = sum(street.down + street.up for street in ahead)
    board_to_come = sum(street.board for street in ahead)
    will_draw = any(street.draw for street in ahead)
    mine = live[0].cards + (HIDDEN,) * to_come
    ways = len(holdings(rules, mine, view.board + (HIDDEN,) * board_to_come))
    cost = HAND_COST + ways * (len(rules.ranking) + rules.has_draw)
    samples = max(FEWEST_SAMPLES, budget // (cost * len(live)))

    total = 0.0
    for _ in range(samples):
        rng.shuffle(unseen)
        board = view.board + tuple(unseen[:board_to_come])
        # Round and round, as a full table would reshuffle; a card in two hands hardly moves an estimate.
        deal = cycle(unseen[board_to_come:])
        holes = []
        for seat in live:
            hole = tuple(
                [next(deal) if card == HIDDEN else card for card in seat.cards + (HIDDEN,) * to_come]
            )
            if rules.has_draw and (will_draw or seat is not live[0]):
                thrown = choose_discards(rules, hole, board)
                hole = tuple([next(deal) if card in thrown else card for card in hole])
            holes.append(hole)
        shares = []
        for order in rules.ranking:
            values = [value_of(rules, order, hole, board) for hole in holes]
            if best := max(values):
                shares.append((values[0] == best) / values.count(best))
        total += sum(shares) / len(shares)
    return total / samples
