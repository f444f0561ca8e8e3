"""How good a shown hand had been on each street. This runs on the event loop, so it is rough."""

from random import Random

from door.cards.card import Cards
from door.games.poker.rules import streets_of
from door.games.poker.state import Hand
from door.games.poker.strength import holdings, value_of

MOST_TRIALS, FEWEST_TRIALS = 24, 6
RANKINGS = 200  # for one street
DRAW_GAIN = 0.5  # Each draw makes a rival as good as the best of this many more hands.


def standing(hand: Hand, index: int, street: int) -> float | None:
    """The share of holdings with the same face-up cards that it beat. None if that stayed hidden."""
    cards = _cards_on(hand, index, street) if index in hand.shown else None
    if cards is None:
        return None
    rules, (hole, board) = hand.rules, cards
    up = tuple([card for card in hole if card in hand.seats[index].up])
    others = [card for card in rules.deck if card not in up and card not in board]
    work = len(holdings(rules, hole, board)) * len(rules.ranking)
    sampler = Random(repr(cards))  # so that every node learns the same
    trials = max(FEWEST_TRIALS, min(MOST_TRIALS, RANKINGS // work))
    rivals = [(*up, *sampler.sample(others, len(hole) - len(up))) for _ in range(trials)]
    best = 0.0
    for order in rules.ranking:
        if own := value_of(rules, order, hole, board):
            values = [value_of(rules, order, rival, board) for rival in rivals]
            best = max(best, sum([(own > value) + (own == value) / 2 for value in values]) / trials)
    return float(best ** (1 + DRAW_GAIN * sum([each.draw for each in streets_of(rules)])))


def _cards_on(hand: Hand, index: int, street: int) -> tuple[Cards, Cards] | None:
    hole, streets = hand.seats[index].hole, streets_of(hand.rules)
    past, ahead = streets[: street + 1], streets[street + 1 :]
    if not ahead:
        return hole, hand.board
    thrown = any(
        act.seat == index and act.street > street and act.deed == "draw" and act.amount
        for act in hand.history
    )
    if thrown or hand.rules.extra_card_on or any(each.discard for each in ahead):
        return None
    return hole[: sum([each.down + each.up for each in past])], hand.board[
        : sum([each.board for each in past])
    ]
