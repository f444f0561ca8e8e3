"""What a player's cards are worth under a table's rules."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations

from door.cards.card import HIDDEN, RANKS, Cards, is_joker, rank_of
from door.cards.naming import hand_name
from door.cards.ranking import Order, best_five, ranker, suit_tiebreak
from door.games.poker.rules import Rank, Rules, wild_cards

ACE = RANKS.index("A")


def wilds_in_play(rules: Rules, board: Cards) -> frozenset[int]:
    wilds = wild_cards(rules.wild)
    if rules.board_wild and board and not is_joker(board[0]):
        first = rank_of(board[0]) * 4
        return wilds.union(range(first, first + 4))
    return wilds


def ranker_for(rules: Rules, order: Order, board: Cards) -> Callable[[Sequence[int]], int]:
    return ranker(order, wilds_in_play(rules, board), rules.aces == "low")


def holdings(rules: Rules, hole: Cards, board: Cards) -> list[Cards]:
    """Each set of cards from which the player may pick a hand."""
    if rules.use_hole is not None:
        shared = list(combinations(board, min(len(board), 5 - rules.use_hole)))
        return [own + rest for own in combinations(hole, min(len(hole), rules.use_hole)) for rest in shared]
    if rules.arms:
        return [hole + tuple(board[place - 1] for place in arm if place <= len(board)) for arm in rules.arms]
    return [hole + board]


def value_of(rules: Rules, order: Order, hole: Cards, board: Cards) -> int:
    """Higher is better, and 0 doesn't qualify."""
    rank, choices = ranker_for(rules, order, board), holdings(rules, hole, board)
    return rank(choices[0]) if len(choices) == 1 else max(map(rank, choices))


def suit_value(rules: Rules, order: Order, hole: Cards, board: Cards) -> int:
    """Breaks an exact tie under TIES SUIT."""
    rank = ranker_for(rules, order, board)
    five = best_five(max(holdings(rules, hole, board), key=rank), rank)
    aces_low = rules.aces == "low" or order in ("ace_to_five", "eight_or_better", "badugi")
    aces_low |= order == "short_deck" and set(map(rank_of, five)) == set(map(RANKS.index, "A6789"))
    return suit_tiebreak(five, wilds_in_play(rules, board), aces_low)


@lru_cache(maxsize=4096)  # Each view names its player's hand again.
def name_of(rules: Rules, hole: Cards, board: Cards) -> str:
    if HIDDEN in hole or HIDDEN in board:
        return ""
    names = []
    for order in rules.ranking:
        if value := value_of(rules, order, hole, board):
            names.append(hand_name(value, order))
    return "; ".join(dict.fromkeys(names))  # A pair is called the same for high and for low.


def has_pair_or_better(rules: Rules, hole: Cards, board: Cards, needed: Rank) -> bool:
    club = RANKS.index(needed) * 4
    lowest_pair = ranker("high", frozenset(), rules.aces == "low")((club, club + 1))
    return value_of(rules, "high", hole, board) >= lowest_pair


def bring_in_height(rules: Rules, up: Cards) -> int:
    """The lowest brings it in: the worst card for the game, with suits from clubs up to spades."""
    order = rules.ranking[0]
    wilds = wild_cards(rules.wild)

    def height(card: int) -> int:
        if is_joker(card) or card in wilds:
            return 52 + card
        if rank_of(card) == ACE and (order == "ace_to_five" or rules.aces == "low"):
            card -= 52
        return card if rules.plays_high else -card

    return min(map(height, up))
