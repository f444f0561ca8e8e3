"""The earlier turns of a hand as the whole table saw them, rebuilt from one seat's view of it now."""

from collections.abc import Iterator

from msgspec.structs import replace

from door.cards.card import HIDDEN, RANKS, Cards, rank_of
from door.games.poker import betting
from door.games.poker.moves import Call, Move
from door.games.poker.rules import streets_of
from door.games.poker.state import RULES_VERSION, Act, Hand, Seat, Setup
from door.games.poker.view import HandView, hand_view
from door.messages._verdicts import move_of

Turn = tuple[Act, HandView, Move]

FORCED = ("small_blind", "big_blind", "straddle", "post")
NOBODY = 0  # no player's id


def dealt_by(view: HandView, seat: int, street: int) -> tuple[Cards, Cards]:
    """A seat's cards, with any that it has discarded for good, and the board, on that street."""
    rules, held = view.rules, view.seats[seat]
    cards = tuple(card if card in held.up else HIDDEN for card in held.cards)
    cards += (HIDDEN,) * (rules.hole_cards - len(cards) if rules.has_discard or held.folded else 0)
    count = shared = 0
    for past in streets_of(rules)[: street + 1]:
        count, shared = count + past.down + past.up, shared + past.board
        if extra := rules.extra_card_on:
            up = [card for card in cards[count - past.up : count] if card != HIDDEN]
            count += sum(rank_of(card) == RANKS.index(extra) for card in up)
    return cards[:count], view.board if street == view.street else view.board[:shared]


def turns(view: HandView) -> Iterator[Turn]:
    """Each free move in a betting round, with the view of its maker but for their own cards.

    It raises `Refusal` if the history doesn't follow today's rules, as a redeal or an old hand may not.
    """
    hand, forced = _begun(view)
    habits = {seat.player.id: seat.habits for seat in view.seats}
    for act in view.history[forced:]:
        if act.street != hand.street:
            _deal(hand, view, act.street)
        seat = hand.seats[act.seat]
        hand.queue = (act.seat,)
        if act.deed == "fold":
            seat.folded, seat.hole, seat.up = 1, (), ()
            hand.history += (act,)
            betting.forfeit_bet(hand, act.seat, [])
        elif act.deed == "pay":
            betting.pay(hand, Call(), [])
        elif act.deed == "draw":
            hand.history += (act,)
        else:
            move = move_of(act, seat.bet)
            seen = hand_view(hand, NOBODY, habits=habits)
            yield act, replace(seen, me=act.seat, options=betting.bet_options(hand)), move
            betting.wager(hand, move, [])


def _begun(view: HandView) -> tuple[Hand, int]:
    """The hand once it is dealt, and how many acts its blinds took."""
    forced = [act for act in view.history if act.deed in FORCED]
    deeds = [act.deed for act in forced]
    setup = Setup(
        view.id,
        view.rules,
        tuple(seat.player for seat in view.seats),
        b"",
        RULES_VERSION,
        dead_small_blind=len(view.seats) > 2 and view.rules.small_blind > 0 and "small_blind" not in deeds,
        posts=tuple(
            (act.seat, sum(each.amount for each in forced if each.seat == act.seat))
            for act in forced
            if act.deed == "post"
        ),
        straddle="straddle" in deeds,
    )
    hand = Hand(setup, [Seat(seat.player, seat.stack + seat.stake) for seat in view.seats])
    betting.post_antes(hand, [])
    betting.post_blinds(hand, [])
    _deal(hand, view, 0)
    hand.bring_in_due = view.rules.bring_in > 0 and not forced and view.rules.streets[0].bet != "none"
    return hand, len(forced)


def _deal(hand: Hand, view: HandView, street: int) -> None:
    if street:
        betting.close_round(hand, [])
    hand.street = street
    discarded = any(past.discard for past in streets_of(view.rules)[: street + 1])
    for index, seat in enumerate(hand.seats):
        cards, hand.board = dealt_by(view, index, street)
        if not seat.folded:
            seat.hole = cards[: len(cards) - discarded]
            seat.up = tuple(card for card in cards if card != HIDDEN)
