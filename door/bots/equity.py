"""A seat's share of the pot if the hand went to a showdown, by dealing out the unseen cards."""

from random import Random

from door.bots.discards import choose_discards
from door.cards.card import HIDDEN
from door.cards.deck import fresh_deck
from door.games.poker.rules import streets_of
from door.games.poker.strength import value_of
from door.games.poker.view import HandView


def equity(view: HandView, rng: Random, samples: int) -> float:
    assert view.me is not None
    rules = view.rules
    seen = {*view.board, *(card for seat in view.seats for card in seat.cards)}
    unseen = [card for card in fresh_deck(rules.jokers) if card not in seen]
    live = [view.seats[view.me]] + [s for i, s in enumerate(view.seats) if i != view.me and not s.folded]
    ahead = streets_of(rules)[view.street + 1 :]
    to_come = sum(street.down + street.up for street in ahead)
    board_to_come = sum(street.board for street in ahead)
    will_draw = any(street.draw for street in ahead)

    total = 0.0
    for _ in range(samples):
        rng.shuffle(unseen)
        # Twice over, as a full table would reshuffle; a repeated card hardly moves an estimate.
        deal = iter(unseen * 2)
        board = view.board + tuple([next(deal) for _ in range(board_to_come)])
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
