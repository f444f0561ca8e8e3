"""How an ordinary player sees many hands at once: what they would throw, and which they like best."""

import numpy as np

from door.bots.discards import _draws_both_ways
from door.bots.poker.values import BADUGI_PICKS, BITS, KIND, Array, Judge
from door.cards.ranking import Category, Order

_SEVEN, _EIGHT, NINE, QUEEN = 6, 7, 8, 11  # as heights
KEPT = 32  # added to the worth of a card that is kept
DRAW_STANDING = 0.62  # Four to a flush or a straight is played like a hand that beats this share.


def card_worths(judge: Judge, hole: Array, board: Array) -> Array:
    """Each card's worth to its hand: all different, and KEPT or more for those to keep."""
    heights = judge.height.take(hole)
    tiebreak = np.arange(len(hole))[:, None] / 16
    if judge.rules.ranking[0] == "badugi":
        return np.asarray(_keep_badugi(judge, hole) * (KEPT + BITS) + BITS - heights + tiebreak)
    if judge.rules.plays_high:
        keep = _keep_high(judge, hole, board)
        worths = keep * KEPT + heights + judge.is_wild.take(hole) * KEPT
        if _draws_both_ways(judge.rules):
            low = _low_half_worths(judge, hole)
            worths = np.where((low >= KEPT).any(0), low, worths)
        return np.asarray(worths + tiebreak)
    fresh = _first_of_rank(heights)
    keep = fresh & (heights <= NINE)
    if len(hole) == 5 and judge.rules.ranking[0] == "deuce_to_seven":
        spoiled = judge.value("deuce_to_seven", hole) >> KIND < len(Category) - 1
        keep &= ~(spoiled & keep.all(0) & (heights == heights.max(0)))
    return np.asarray(keep * KEPT + fresh * BITS + BITS - heights + tiebreak)


def _first_of_rank(heights: Array) -> Array:
    earlier = np.tri(len(heights), k=-1, dtype=bool)[:, :, None]
    return np.asarray(~((heights[:, None] == heights) & earlier).any(1))


def _low_half_worths(judge: Judge, hole: Array) -> Array:
    """Keeps a made nine, four cards to an eight, or three to a seven; none if it is better played high."""
    heights = judge.height.take(hole) % (BITS - 1)  # which makes aces low
    fresh, kind = _first_of_rank(heights), judge.value("high", hole) >> KIND
    made = NINE if "ace_to_five" in judge.rules.ranking else _EIGHT
    keep = np.zeros_like(fresh)
    for top, needed, best_broken in (
        (_SEVEN, 3, Category.HIGH_CARD),
        (_EIGHT, 4, Category.PAIR),
        (made, 5, Category.PAIR),
    ):
        low = fresh & (heights <= top)
        keep |= low & (low.sum(0) >= needed) & (kind <= int(best_broken))
    return np.asarray(keep * KEPT + fresh * BITS + BITS - heights)


def _keep_badugi(judge: Judge, hole: Array) -> Array:
    """A badugi up to the queen, or else the best of the cards up to the nine."""
    tops = (BADUGI_PICKS[:, :, None] * judge.height.take(hole)).max(1)
    values = judge.badugi_picks(hole) * (tops <= np.where(BADUGI_PICKS.all(1), QUEEN, NINE)[:, None])
    return np.asarray(BADUGI_PICKS[values.argmax(0)].T * values.any(0))


def less_one(hole: Array) -> Array:
    """Each hand without each of its cards in turn: by card, the place given up, and hand."""
    return np.stack([np.delete(hole, place, 0) for place in range(len(hole))], 1)


def spare_places(judge: Judge, hole: Array, board: Array) -> Array:
    """The card that each hand would give up for nothing."""
    kept, boards = less_one(hole).reshape(len(hole) - 1, -1), np.tile(board, len(hole))
    if judge.rules.plays_high:
        looks = _promise(judge, kept, boards)
    else:
        looks = judge.showdown(judge.rules.ranking[0], kept, boards)
    return np.asarray(looks.reshape(len(hole), -1).argmax(0))


def after_discard(judge: Judge, hole: Array, board: Array) -> Array:
    return np.asarray(less_one(hole)[:, spare_places(judge, hole, board), np.arange(hole.shape[1])])


def _keep_high(judge: Judge, hole: Array, board: Array) -> Array:
    cards = np.concatenate([hole, board])
    kind = judge.value("high", cards) >> KIND
    wild = judge.is_wild.take(cards)
    wilds = wild.sum(0)
    bits = np.where(wild, 0, 1 << judge.height.take(cards))
    paired = ((bits[:, None] == bits).sum(1, dtype=np.int8) > 1) & ~wild
    suited = np.bitwise_count(judge.suits(cards)) + wilds >= 4
    to_flush = np.take_along_axis(suited, cards & 3, 0)
    run = _open_four(np.bitwise_or.reduce(bits, 0))
    unpaired = np.where(run, bits & (run & -run) * 15 > 0, bits == bits.max(0))
    unpaired = np.where(suited.any(0) & (wilds < 2), to_flush, unpaired)
    keep = np.where(paired.any(0), paired, unpaired) | wild
    made = (kind >= int(Category.STRAIGHT)) & ((kind != int(Category.FOUR_OF_A_KIND)) | (wilds == 0))
    return np.asarray((keep | made)[: len(hole)])


def _open_four(held: Array) -> Array:
    """The bottom rank of four in a row that are open at both ends."""
    return np.asarray(held & held >> 1 & held >> 2 & held >> 3 & 0x3FE)


def usual_count(judge: Judge, worths: Array) -> Array:
    """How many cards each hand would throw, within the table's bounds."""
    least, most = judge.rules.min_discard, judge.rules.max_discard
    count = np.minimum((worths < KEPT).sum(0), most)
    return np.where(count >= least, count, np.where(2 * count > least, min(least, len(worths)), 0))


def worst(worths: Array, count: Array | int) -> Array:
    """Marks that many of each hand's cards, from the least worth."""
    return np.asarray((worths[:, None] > worths).sum(1, dtype=np.int8) < count)


def usual_discards(judge: Judge, hole: Array, board: Array) -> Array:
    worths = card_worths(judge, hole, board)
    return worst(worths, usual_count(judge, worths))


def standings(judge: Judge, hole: Array, board: Array, *, last: bool, will_draw: bool) -> Array:
    """The share of these hands that each one looks better than."""
    looks = []
    for order in judge.rules.ranking:
        if last:
            look = judge.showdown(order, hole, board)
        elif order in ("high", "short_deck"):
            look = _promise(judge, hole, board)
        elif will_draw and order == judge.rules.ranking[0]:
            worths = card_worths(judge, hole, board)
            look = np.where(worths >= KEPT, worths - KEPT, 0).sum(0)
        elif will_draw and _draws_both_ways(judge.rules):
            worths = _low_half_worths(judge, hole)
            look = np.where(worths >= KEPT, worths - KEPT, 0).sum(0)
        else:
            low = "ace_to_five" if order == "eight_or_better" else order
            look = judge.value(low, np.concatenate([hole, board]))
        looks.append(shares_below(look) * (look > 0))
    return looks[0] if len(looks) == 1 else shares_below(np.max(looks, 0) + np.min(looks, 0) / 3)


def _promise(judge: Judge, hole: Array, board: Array) -> Array:
    """A high hand's value, with something for what it may become."""
    cards = np.concatenate([hole, board])
    order: Order = "short_deck" if "short_deck" in judge.rules.ranking else "high"
    values = judge.showdown(order, hole, board) if len(board) <= 3 else judge.value(order, cards)
    suits = judge.suits(cards)
    suited = np.bitwise_count(suits).max(0)
    if len(cards) <= 3:
        heights = judge.height.take(cards)
        score = heights.sum(0) + heights.max(0) + 3 * (suited == len(cards)) + 1
        return np.where(values >> KIND, values, score)
    drawing = (suited >= 4) | (_open_four(np.bitwise_or.reduce(suits, 0)) > 0)
    place = int(DRAW_STANDING * len(values))
    return np.where(drawing, np.maximum(values, np.partition(values, place)[place]), values)


def shares_below(values: Array) -> Array:
    shares = np.empty(len(values))
    shares[values.argsort()] = (np.arange(len(values)) + 0.5) / len(values)
    return shares
