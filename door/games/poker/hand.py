"""One hand of poker, from the antes to the awards.

Each street deals its cards and then passes through three phases: pay (for a face-up card), draw and bet.
A phase is a queue of the seats that have yet to act, and most are empty in most games. After each move,
`_proceed` runs the hand on until somebody must decide again, or it is over.

`play` changes the hand in place, but only once the move is known to be legal.

Once nobody can bet or draw, the hands are turned up and the rest is a runout. A table asks for it `paced`,
and calls `deal_on` for each street. Its only move is `Twice`, which comes before its first card.
"""

from collections.abc import Sequence

from door.cards.card import RANKS
from door.errors import Refusal
from door.games.contract import Event
from door.games.poker import _twice, betting, dealing
from door.games.poker import events as ev
from door.games.poker._afterwards import bare as bare
from door.games.poker._afterwards import rabbit as rabbit
from door.games.poker._twice import awaits_twice as awaits_twice
from door.games.poker.moves import Discard, Fold, Move, Options, Twice
from door.games.poker.pots import award_pots, show_events, showdown_order
from door.games.poker.rules import Rank, streets_of
from door.games.poker.state import Act, Hand, Seat, Setup
from door.games.poker.strength import has_pair_or_better

# A turn's number holds its hand's, so that a late move can't land in the next hand.
TURNS_PER_HAND = 1_000_000


def begin(setup: Setup, stacks: Sequence[int], *, paced: bool = False) -> tuple[Hand, list[Event]]:
    seats = [Seat(player, stack) for player, stack in zip(setup.players, stacks, strict=True)]
    hand = Hand(setup, seats, turn=setup.hand_id * TURNS_PER_HAND)
    events: list[Event] = [
        ev.HandBegan(setup.hand_id, setup.players[-1], setup.rules.ante, setup.rules.tutor, setup.rules)
    ]
    betting.post_antes(hand, events)
    betting.post_blinds(hand, events)
    _deal_afresh(hand, events)
    _proceed(hand, events, paced)
    return hand, events


def options(hand: Hand) -> Options:
    """What the player on turn may do. Prompts, refusals, the AI and replay all go by this."""
    if hand.phase == "bet":
        return betting.bet_options(hand)
    return dealing.draw_options(hand) if hand.phase == "draw" else betting.pay_options(hand)


def require_turn(hand: Hand, index: int, move: Move) -> None:
    """Refuse a move that this seat can't make now, whatever its size."""
    if hand.phase == "over":
        raise Refusal("The hand is over.")
    if hand.seats[index].folded:
        raise Refusal("You have folded. You are dealt in again with the next hand.")
    if isinstance(move, Twice):
        _twice.require_open(hand, index)
        return
    if hand.phase == "runout":
        raise Refusal("The hands are turned up, so there is no more to do but see the cards.")
    if index != hand.queue[0] and not isinstance(move, Fold):
        name = hand.seats[hand.queue[0]].player.name
        raise Refusal(f"It isn't your turn: {name} is to {hand.phase}. You can wait, or FOLD.")


def play(hand: Hand, index: int, move: Move, *, paced: bool = False) -> list[Event]:
    require_turn(hand, index, move)
    if isinstance(move, Twice):
        hand.moves += 1
        return _twice.agree(hand, index)
    events: list[Event] = []
    on_turn = index == hand.queue[0]
    if isinstance(move, Fold):
        betting.forfeit_bring_in(hand, index, events)
        _fold(hand, index)
        events.append(ev.Acted(hand.seats[index].player, "fold"))
        if hand.is_fair_play:
            betting.forfeit_bet(hand, index, events)
    elif hand.phase == "bet":
        betting.wager(hand, move, events)
    elif hand.phase == "pay":
        betting.pay(hand, move, events)
    elif isinstance(move, Discard):
        dealing.draw(hand, move, events)
    else:
        raise Refusal(f"This is the draw, not a betting round. {options(hand).choices()}.")
    hand.moves += 1
    if on_turn or not _awaits_move(hand):
        _proceed(hand, events, paced)
    return events


def deal_on(hand: Hand) -> list[Event]:
    """The next street of a runout."""
    events = [] if hand.runs else _twice.start_runout(hand)
    _deal(hand, hand.street + 1, events)
    hand.phase, hand.queue = "runout", ()
    if not _cards_to_come(hand):
        _finish(hand)
    return events


def prompt(hand: Hand) -> ev.YourTurn:
    return ev.YourTurn(hand.turn, options(hand), hand.pot, to=(hand.seats[hand.queue[0]].player.id,))


def _fold(hand: Hand, index: int) -> None:
    seat = hand.seats[index]
    hand.folds += 1
    seat.folded = hand.folds
    hand.muck += seat.hole
    seat.held = seat.hole
    seat.hole = seat.up = ()
    hand.queue = tuple([waiting for waiting in hand.queue if waiting != index])
    hand.history += (Act(index, hand.street, "fold", 0),)


def _contested(hand: Hand) -> bool:
    return len(hand.seats) - hand.folds > 1


def _cards_to_come(hand: Hand) -> bool:
    return any(street.down or street.up or street.board for street in dealing.streets_to_come(hand))


def _runs_out(hand: Hand) -> bool:
    if not hand.is_fair_play or betting.can_be_bet(hand):
        return False
    return _cards_to_come(hand) and not any(
        street.draw or street.discard for street in dealing.streets_to_come(hand)
    )


def _awaits_move(hand: Hand) -> bool:
    if not hand.queue or not _contested(hand):
        return False
    if hand.phase == "pay":
        return betting.can_be_bet(hand)
    return hand.phase == "draw" or betting.actor_has_a_choice(hand)


def _proceed(hand: Hand, events: list[Event], paced: bool) -> None:
    while not _awaits_move(hand):
        hand.queue = ()
        if hand.phase == "runout":
            while not paced and hand.phase == "runout":
                events += deal_on(hand)
            return
        if hand.phase == "bet" or not _contested(hand):
            if not _next_street(hand, events):
                _finish(hand)
                return
        elif hand.phase == "pay" and (hand.current_street.draw or hand.current_street.discard):
            hand.phase = "draw"
            hand.queue = tuple([index for index, seat in enumerate(hand.seats) if not seat.folded])
        else:
            betting.open_round(hand)
    hand.turn += 1
    events.append(ev.TurnBegan(hand.seats[hand.queue[0]].player, hand.phase))
    events.append(prompt(hand))


def _next_street(hand: Hand, events: list[Event]) -> bool:
    """Close the betting and deal on. False if the hand is over instead."""
    rules = hand.rules
    unopened = rules.pair_to_open and hand.street == 0 and not hand.wagers
    betting.close_round(hand, events)
    if not _contested(hand):
        return False
    if unopened:
        if (
            hand.deals >= rules.most_deals
            or not betting.can_be_bet(hand)
            or hand.current_street.bet == "none"
        ):
            return False
        events.append(ev.Redealt("unopened"))
        _deal_afresh(hand, events)
    elif _runs_out(hand):
        hand.phase, hand.shown, hand.turned_up = "runout", showdown_order(hand), True
        events += show_events(hand)
    elif hand.street + 1 < len(streets_of(rules)):
        _deal(hand, hand.street + 1, events)
    else:
        return False
    return True


def _deal(hand: Hand, street: int, events: list[Event]) -> None:
    hand.street = street
    hand.phase = "pay"
    owing = dealing.deal_street(hand, hand.current_street, events)
    hand.queue = tuple([index for index in dict.fromkeys(owing) if hand.seats[index].stack])


def _deal_afresh(hand: Hand, events: list[Event]) -> None:
    needed = hand.rules.pair_to_stay
    while True:
        dealing.gather_and_shuffle(hand)
        _deal(hand, 0, events)
        if needed is None or _fold_unqualified(hand, needed, events):
            return
        events.append(ev.Redealt("unqualified"))


def _fold_unqualified(hand: Hand, needed: Rank, events: list[Event]) -> bool:
    """Fold the hands that are too weak to stay. False, and none is folded, if that is all of them."""
    live = [index for index, seat in enumerate(hand.seats) if not seat.folded]
    weak = [i for i in live if not has_pair_or_better(hand.rules, hand.seats[i].hole, hand.board, needed)]
    if weak == live:
        return False
    for index in weak:
        _fold(hand, index)
        events.append(ev.Unqualified(hand.seats[index].player, RANKS.index(needed)))
    return True


def _finish(hand: Hand) -> None:
    for index in hand.setup.script.mucks if hand.setup.script else ():
        if _contested(hand) and not hand.seats[index].folded:
            _fold(hand, index)
    hand.phase = "over"
    award_pots(hand)
