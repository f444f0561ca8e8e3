"""Each hand's chance in an all-in runout, from the cards that are face up."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, permutations
from random import Random

from door.cards.card import HIDDEN, Cards
from door.games.contract import Player
from door.games.poker._showdown_events import Chance, Chances
from door.games.poker.rules import Rules
from door.games.poker.strength import holdings, suit_value, value_of

# The AI seats wait for the same worker, so the work is bounded: in hands ranked, and in deals tried.
MOST_RANKINGS = 40_000
MOST_DEALS = 2000
FEWEST_DEALS = 60


def chances_of(rules: Rules, holes: Mapping[Player, Cards], board: Cards, second: Cards) -> Chances | None:
    """None where the cards to come can't be counted ahead: some earn extra ones, or the deck may run out."""
    found = _percents(rules, tuple(holes.values()), (board, second) if second else (board,))
    return Chances(tuple(map(Chance, holes, found[0])), found[1]) if found else None


@lru_cache(maxsize=1024)
def _percents(
    rules: Rules, holes: tuple[Cards, ...], boards: tuple[Cards, ...]
) -> tuple[tuple[int, ...], bool] | None:
    seen = {card for cards in (*holes, *boards) for card in cards}
    unseen = [card for card in rules.deck if card not in seen]
    each = max(0, rules.hole_cards - len(holes[0])) if rules.has_up_cards or not rules.board_cards else 0
    lacking = [rules.board_cards - len(board) for board in boards]
    needed = each * len(holes) + sum(lacking)
    if rules.extra_card_on or HIDDEN in seen or not 0 < needed <= len(unseen):
        return None
    choices = len(holdings(rules, holes[0], tuple(unseen[: rules.board_cards])))
    rankings = choices * len(holes) * len(boards) * len(rules.ranking)
    most = max(FEWEST_DEALS, min(MOST_DEALS, MOST_RANKINGS // rankings))
    ordered = bool(each or rules.arms or rules.board_wild or len(boards) > 1)
    exact = (math.perm if ordered else math.comb)(len(unseen), needed) <= most
    deals: Iterable[Sequence[int]]
    if exact:
        deals = permutations(unseen, needed) if ordered else combinations(unseen, needed)
    else:
        sampler = Random(repr((holes, boards)))  # so that every node shows the same figures
        deals = (sampler.sample(unseen, needed) for _ in range(most))
    shares = [0.0] * len(holes)
    for deal in deals:
        cards = tuple(deal)
        held = [hole + cards[each * seat : each * (seat + 1)] for seat, hole in enumerate(holes)]
        start = each * len(holes)
        for board, count in zip(boards, lacking, strict=True):
            _share_out(shares, rules, held, board + cards[start : start + count])
            start += count
    return tuple(_percent(share / sum(shares)) for share in shares), exact


def _share_out(shares: list[float], rules: Rules, holes: list[Cards], board: Cards) -> None:
    contests = []
    for order in rules.ranking:
        values = [value_of(rules, order, hole, board) for hole in holes]
        if best := max(values):
            winners = [seat for seat, value in enumerate(values) if value == best]
            if len(winners) > 1 and rules.ties == "suit":
                suits = {seat: suit_value(rules, order, holes[seat], board) for seat in winners}
                winners = [seat for seat in winners if suits[seat] == max(suits.values())]
            contests.append(winners)
    for winners in contests:
        for seat in winners:
            shares[seat] += 1 / (len(contests) * len(winners))


def _percent(share: float) -> int:
    return min(99, max(1, round(100 * share))) if 0 < share < 1 else round(100 * share)
