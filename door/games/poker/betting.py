"""Forced bets and betting rounds. `bet_options` is the one judge of what is legal."""

from operator import attrgetter

from door.cards.card import HIDDEN, RANKS, rank_name
from door.errors import Refusal
from door.games.contract import Event
from door.games.poker import events as ev
from door.games.poker.moves import AllIn, Bet, Call, Check, Move, NoRaise, Options, RaiseBy, RaiseTo
from door.games.poker.state import Act, Deed, Hand, Seat
from door.games.poker.strength import bring_in_height, has_pair_or_better, ranker_for

_PLAIN_CALL = Call()


def post_antes(hand: Hand, events: list[Event]) -> None:
    script = hand.setup.script
    antes = script.antes if script and script.antes else (hand.rules.ante,) * len(hand.seats)
    if not any(antes):
        return
    for seat, ante in zip(hand.seats, antes, strict=True):
        chips = min(ante, seat.stack)
        seat.stack -= chips
        if script and script.dead_antes:
            seat.dead = chips
        else:
            seat.paid = seat.bet = chips
    close_round(hand, events)


def blinds_of(hand: Hand) -> list[tuple[int, int]]:
    """Seats and their blinds, in the order posted. Heads up, the button has the small one."""
    rules, script = hand.rules, hand.setup.script
    order = (1, 0) if len(hand.seats) == 2 else range(len(hand.seats))
    if script and script.blinds:
        return [(index, script.blinds[index]) for index in order if script.blinds[index]]
    if hand.setup.dead_small_blind:
        return [(0, rules.big_blind), *_straddle(hand)]
    blinds = [pair for pair in zip(order, (rules.small_blind, rules.big_blind), strict=False) if pair[1]]
    return blinds + _straddle(hand)


def _straddle(hand: Hand) -> list[tuple[int, int]]:
    """It takes three players, and a stack that can post all of it."""
    if not (hand.setup.straddle and hand.rules.big_blind and len(hand.seats) > 2):
        return []
    index, chips = 1 if hand.setup.dead_small_blind else 2, 2 * hand.rules.big_blind
    seat = hand.seats[index]
    return [(index, chips)] if seat.stack + seat.bet >= chips else []


def post_blinds(hand: Hand, events: list[Event]) -> None:
    blinds = blinds_of(hand)
    has_small = len(blinds) - len(_straddle(hand)) > 1
    deeds: tuple[Deed, ...] = ("small_blind", "big_blind") if has_small else ("big_blind",)
    for place, (index, blind) in enumerate(blinds):
        if chips := min(blind, hand.seats[index].stack):
            _put_in(hand, index, deeds[place] if place < len(deeds) else "straddle", chips, events)
    for index, blind in hand.setup.posts:
        seat = hand.seats[index]
        if (chips := min(blind - seat.bet, seat.stack)) > 0:
            _put_in(hand, index, "post", chips, events)
    if blinds:
        hand.wagers = 1
        # A straddle is the big blind, where no limit sets the size of a raise.
        doubled = _straddle(hand) and hand.rules.limit in ("pot", "none")
        hand.last_raise = hand.rules.big_blind * (2 if doubled else 1)
        if hand.is_fair_play and can_be_bet(hand):
            hand.bet = max(hand.bet, *(blind for _, blind in blinds))


def can_be_bet(hand: Hand) -> bool:
    return sum(1 for seat in hand.seats if seat.stack and not seat.folded) > 1


def open_round(hand: Hand) -> None:
    hand.phase = "bet"
    if hand.current_street.bet == "none":
        return
    seats, rules = hand.seats, hand.rules
    blinds = blinds_of(hand) if hand.street == 0 else []
    bring_in = hand.street == 0 and rules.bring_in > 0 and not blinds
    showing = [index for index, seat in enumerate(seats) if seat.up and not seat.folded]
    if blinds:
        first = blinds[-1][0] + 1
    elif not showing or any(HIDDEN in seats[index].up for index in showing):
        first = 0
    elif bring_in:
        first = min(showing, key=lambda index: bring_in_height(rules, seats[index].up))
    else:
        rank = ranker_for(rules, rules.ranking[0], hand.board)
        first = max(showing, key=lambda index: rank(seats[index].up))
    hand.queue = _able_from(hand, first, len(seats))
    hand.bring_in_due = bring_in and len(hand.queue) > 1


def _able_from(hand: Hand, first: int, count: int) -> tuple[int, ...]:
    seats = hand.seats
    order = (*range(first, len(seats)), *range(first))[:count]
    return tuple([index for index in order if seats[index].stack and not seats[index].folded])


def actor_has_a_choice(hand: Hand) -> bool:
    """False when the player on turn owes nothing and is owed nothing, and nobody could call a bet."""
    actor = hand.seats[hand.queue[0]]
    for seat in hand.seats:
        if seat is not actor and not seat.folded and seat.stack + seat.bet > actor.bet:
            return True
    # A post is made out of turn, so a shorter stack may have yet to answer it.
    return bool(hand.setup.posts) and any(hand.seats[index].bet < actor.bet for index in hand.queue)


def close_round(hand: Hand, events: list[Event]) -> None:
    """Give back an uncalled bet, and clear the round."""
    *_, second, top = sorted(hand.seats, key=attrgetter("bet"))
    if not (top.folded and hand.is_fair_play):
        _give_back(top, top.bet - second.bet, events)
    for seat in hand.seats:
        seat.bet = 0
        seat.faced = None
    hand.bet = hand.last_raise = hand.wagers = 0
    hand.queue = ()
    hand.bring_in_due = False


def forfeit_bet(hand: Hand, index: int, events: list[Event]) -> None:
    """A player who has folded leaves their bet in the pot, bar what nobody still in could have matched."""
    seat = hand.seats[index]
    others = [other for other in hand.seats if other is not seat]
    excess = seat.bet - max([other.bet + (0 if other.folded else other.stack) for other in others])
    _give_back(seat, excess, events)
    if excess > 0 or not can_be_bet(hand):
        hand.bet = max([each.bet for each in hand.seats])


def _give_back(seat: Seat, chips: int, events: list[Event]) -> None:
    if chips > 0:
        seat.bet -= chips
        seat.paid -= chips
        seat.stack += chips
        events.append(ev.Returned(seat.player, chips))


def _full_raise(hand: Hand) -> int:
    rules = hand.setup.rules
    if rules.limit == "fixed":
        return rules.max_bet if hand.current_street.bet == "big" else rules.min_bet
    return max(rules.min_bet, hand.last_raise)


def _full_raise_to(hand: Hand, step: int) -> int:
    # A bring-in is no wager: the first one completes it, where it is short of a bet.
    return step if not hand.wagers and hand.bet < step else hand.bet + step


def _owed(hand: Hand, seat: Seat) -> int:
    owed = hand.setup.rules.bring_in if hand.bring_in_due else hand.bet - seat.bet
    return owed if owed < seat.stack else seat.stack


def bet_options(hand: Hand) -> Options:
    rules = hand.setup.rules
    seat = hand.seats[hand.queue[0]]
    all_in_to = seat.stack + seat.bet
    call = _owed(hand, seat)
    step = _full_raise(hand)
    if no_raise := _no_raise(hand, seat, step):
        return Options("bet", call, hand.bet, 0, 0, no_raise, all_in_to, hand.bring_in_due)
    min_to = _full_raise_to(hand, step)
    if rules.limit == "none":
        max_to = all_in_to
    elif rules.limit == "pot":
        max_to = max(min_to, 2 * hand.bet - seat.bet + hand.pot)
    else:
        max_to = min_to if rules.limit == "fixed" else max(min_to, min_to - step + rules.max_bet)
    min_to, max_to = min(min_to, all_in_to), min(max_to, all_in_to)
    return Options("bet", call, hand.bet, min_to, max_to, None, all_in_to, hand.bring_in_due)


def _no_raise(hand: Hand, seat: Seat, step: int) -> NoRaise | None:
    rules = hand.setup.rules
    if seat.stack + seat.bet <= hand.bet:
        return "stack"
    for other in hand.seats:
        if other is not seat and not other.folded and other.stack + other.bet > hand.bet:
            break
    else:
        return "uncallable"
    if rules.raises != "unlimited" and hand.wagers > rules.raises:
        return "capped"
    if seat.faced is not None and hand.bet - seat.faced < step:
        return "not_reopened"
    opening = rules.pair_to_open and hand.street == 0 and not hand.wagers
    if (
        opening
        and rules.pair_to_open
        and not has_pair_or_better(rules, seat.hole, hand.board, rules.pair_to_open)
    ):
        return "openers"
    return None


def wager(hand: Hand, move: Move, events: list[Event]) -> None:
    """Make the move of the player on turn, or refuse it with nothing changed."""
    # The commonest move is always legal, so it needs no look at the options.
    total = None if move == _PLAIN_CALL else _raise_total(hand, move, bet_options(hand))
    index = hand.queue[0]
    seat = hand.seats[index]
    if total is None:
        owed = _owed(hand, seat)
        deed: Deed = "bring_in" if hand.bring_in_due else "call" if owed else "check"
        _put_in(hand, index, deed, owed, events)
        hand.queue = hand.queue[1:]
    else:
        if total >= _full_raise_to(hand, _full_raise(hand)):
            for other in hand.seats:
                other.faced = None
            hand.last_raise = total - hand.bet
        hand.wagers += 1
        _put_in(hand, index, "raise" if hand.bet else "bet", total - seat.bet, events)
        hand.queue = _able_from(hand, index + 1, len(hand.seats) - 1)
    seat.faced = hand.bet
    hand.bring_in_due = False


def _raise_total(hand: Hand, move: Move, options: Options) -> int | None:
    """The total that a legal move bets or raises to, or None if it checks or calls."""
    match move:
        case Call(chips):
            if chips is not None and chips != options.call:
                raise _refusal(f"You owe {options.call or 'nothing'}, not {chips}", options)
            return None
        case Check():
            if options.call:
                raise _refusal(f"You can't check: it costs {options.call} to stay in", options)
            return None
        case RaiseTo(chips):
            total = chips
        case Bet(chips):
            if options.bet:
                raise _refusal(f"There is already a bet of {options.bet}", options)
            total = chips
        case RaiseBy(chips):
            total = options.bet + chips
        case AllIn():
            if options.no_raise in ("stack", "uncallable"):
                return None
            total = options.all_in_to
        case _:
            raise _refusal("This is a betting round, not the draw", options)
    if options.no_raise:
        raise _refusal(_why_no_raise(hand, options.no_raise), options)
    if not options.min_to <= total <= options.max_to:
        raise _refusal(_why_out_of_range(move, total, options), options)
    return total


def _refusal(cause: str, options: Options) -> Refusal:
    return Refusal(f"{cause}. {options.choices()}.")


def _why_no_raise(hand: Hand, reason: NoRaise) -> str:
    rules = hand.rules
    match reason:
        case "stack":
            return "Calling takes all your chips, so you can't raise"
        case "uncallable":
            return "Nobody has the chips to call a raise"
        case "capped":
            return f"This table allows {rules.raises or 'no'} raise{'s' * (rules.raises != 1)} in a round"
        case "not_reopened":
            return "That all-in was short of a full raise, so it doesn't reopen the betting"
        case "openers":
            pair = rank_name(RANKS.index(rules.pair_to_open or "J"), plural=True)
            return f"You need a pair of {pair} or better to open"


def _why_out_of_range(move: Move, total: int, options: Options) -> str:
    as_total = isinstance(move, RaiseTo) and options.bet
    noun = "raise is to" if as_total else "raise is" if options.bet else "bet is"
    base = 0 if as_total else options.bet
    if total < options.min_to:
        return f"The smallest {noun} {options.min_to - base}"
    if options.max_to == options.all_in_to:
        return f"You don't have that many chips: your largest {noun} {options.max_to - base}"
    lead = "All-in is above the limit: the" if isinstance(move, AllIn) else "The"
    return f"{lead} largest {noun} {options.max_to - base}"


def pay_options(hand: Hand) -> Options:
    return Options("pay", min(hand.rules.top_bet, hand.seats[hand.queue[0]].stack))


def pay(hand: Hand, move: Move, events: list[Event]) -> None:
    """Pay for a face-up card."""
    options = pay_options(hand)
    index = hand.queue[0]
    seat = hand.seats[index]
    all_in = options.call == seat.stack
    if move not in (Call(), Call(options.call)) and not (all_in and move == AllIn()):
        raise _refusal(f"Your face-up card costs {options.call} to stay in", options)
    seat.stack -= options.call
    seat.dead += options.call
    hand.history += (Act(index, hand.street, "pay", options.call),)
    events.append(ev.Acted(seat.player, "pay", options.call, all_in=all_in))
    hand.queue = hand.queue[1:]


def forfeit_bring_in(hand: Hand, index: int, events: list[Event]) -> None:
    """A bring-in is forced, so folding doesn't dodge it."""
    if hand.bring_in_due and hand.queue[0] == index:
        _put_in(hand, index, "bring_in", min(hand.rules.bring_in, hand.seats[index].stack), events)
        hand.bring_in_due = False


def _put_in(hand: Hand, index: int, deed: Deed, chips: int, events: list[Event]) -> None:
    seat = hand.seats[index]
    seat.stack -= chips
    seat.bet += chips
    seat.paid += chips
    raised = seat.bet - hand.bet if seat.bet > hand.bet else 0
    hand.bet += raised
    hand.history += (Act(index, hand.street, deed, chips),)
    events.append(ev.Acted(seat.player, deed, chips, raised, seat.bet, not seat.stack))
