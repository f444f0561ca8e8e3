"""A move by rule of thumb, for when there is no time to think. It needs no numpy."""

from door.bots.discards import choose_discards, keep_badugi
from door.cards.card import Cards, rank_of
from door.cards.ranking import category, lead_rank
from door.games.poker.moves import Call, Discard, Fold, Move, RaiseTo
from door.games.poker.rules import Rules, streets_of
from door.games.poker.strength import ACE, value_of, wilds_in_play
from door.games.poker.view import HandView

EIGHT = 6
STRONG = 0.8


def quick_move(view: HandView) -> Move:
    options, rules = view.options, view.rules
    assert options and view.me is not None
    hole = view.seats[view.me].cards
    if options.must_discard:
        return Discard()  # which gives up the lowest unpaired card
    if options.phase == "draw":
        return Discard(cards=choose_discards(rules, hole, view.board))
    high = rules.plays_high
    chance = _high_chance(rules, hole, view.board) if high else _low_chance(rules, hole + view.board)
    if high and "ace_to_five" in rules.ranking:
        chance = max(chance, _low_chance(rules, hole + view.board))
    if view.street < len(streets_of(rules)) - 1:
        chance = max(chance, 0.3)
    if options.phase == "bet" and not options.no_raise and not options.bet and chance >= STRONG:
        return RaiseTo(min(options.max_to, max(options.min_to, view.pot * 2 // 3)))
    stays = options.bring_in or chance**1.5 * (view.pot + options.call) >= options.call
    return Call() if stays else Fold()


def _high_chance(rules: Rules, hole: Cards, board: Cards) -> float:
    value = value_of(rules, rules.ranking[0], hole, board)
    # More cards, wild ones and a paired board all make the usual hand better.
    usual = 0.3 * (len(hole + board) - 5) + 0.15 * (len(wilds_in_play(rules, board)) + rules.jokers)
    usual += 0.6 * ("short_deck" in rules.ranking)
    usual += 0.7 * (len(board) - len(set(map(rank_of, board))))
    return min(0.97, max(0.05, 0.2 + 0.28 * (category(value) + lead_rank(value) / (ACE + 1) - usual)))


def _low_chance(rules: Rules, cards: Cards) -> float:
    if rules.ranking[0] == "badugi":
        return (0.05, 0.05, 0.15, 0.45, 0.85)[len(keep_badugi(cards))]
    ace_is_low = "ace_to_five" in rules.ranking
    lows = {rank for rank in map(rank_of, cards) if rank <= EIGHT or (ace_is_low and rank == ACE)}
    if len(cards) == 5 == len(lows) and not ace_is_low and category(value_of(rules, "high", cards, ())):
        return 0.3
    return max(0.05, 0.85 - 0.28 * max(0, min(5, len(cards)) - len(lows)))
