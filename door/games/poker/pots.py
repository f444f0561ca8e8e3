"""Main and side pots, and who takes them."""

from door.cards.card import HIDDEN, Cards
from door.cards.naming import hand_name
from door.cards.ranking import Order
from door.errors import Refusal
from door.games.contract import Event
from door.games.poker import events as ev
from door.games.poker.state import Award, Hand, Pot
from door.games.poker.strength import name_of, suit_value, value_of


def pots_of(hand: Hand) -> list[Pot]:
    """The main pot first. Each all-in closes a pot; a player with chips left contends for them all."""
    seats = hand.seats
    top = max([seat.paid for seat in seats])
    # When the others fold before a short stack has called, it still wins only what it could have covered.
    covered = hand.phase == "over" and hand.is_fair_play
    reach = [min(top, seat.paid + seat.stack) if covered or not seat.stack else top for seat in seats]
    levels = sorted(set(reach))
    pots: list[Pot] = []
    chips = sum([seat.dead for seat in seats])
    floor = 0
    for level in levels:
        chips += sum([min(seat.paid, level) - floor for seat in seats if seat.paid > floor])
        eligible = [index for index in range(len(seats)) if reach[index] >= level]
        contenders = tuple([index for index in eligible if not seats[index].folded])
        # The last to fold had the pot to themselves before they did.
        contenders = contenders or (max(eligible, key=lambda index: seats[index].folded),)
        if pots and pots[-1].contenders == contenders:
            chips += pots.pop().chips
        if chips or (not level and len(levels) == 1):
            pots.append(Pot(chips, contenders))
        chips, floor = 0, level
    return pots


def showdown_order(hand: Hand) -> tuple[int, ...]:
    """From the last bettor of the last round or, if it had no bet, from the button's left."""
    live = [index for index, seat in enumerate(hand.seats) if not seat.folded]
    if len(live) < 2:
        return ()
    first = _last_bettor(hand) if hand.is_fair_play else 0
    return tuple(sorted(live, key=lambda index: index < first))


def _last_bettor(hand: Hand) -> int:
    street = None
    for act in reversed(hand.history):
        if street is None and act.deed in ("check", "call", "bet", "raise"):
            street = act.street
        if act.street == street and act.deed in ("bet", "raise"):
            return act.seat
    return 0


def award_pots(hand: Hand) -> None:
    hand.shown = showdown_order(hand)
    if any(HIDDEN in hand.seats[index].hole + hand.board + hand.second_board for index in hand.shown):
        raise Refusal("The showdown needs cards that are not known.")
    pots = pots_of(hand)
    awards: list[Award] = []
    for number, pot in enumerate(pots):
        if len(pot.contenders) == 1:
            awards.append(Award(pot.contenders[0], pot.chips, number, None, 0))
            continue
        for run, (board, chips) in enumerate(
            zip(hand.boards, _shares(pot.chips, len(hand.boards)), strict=True), 1
        ):
            contests = _contests(hand, pot.contenders, board)
            for (order, value, winners), half in zip(contests, _shares(chips, len(contests)), strict=True):
                for index, share in zip(winners, _shares(half, len(winners)), strict=True):
                    awards.append(Award(index, share, number, order, value, run if hand.runs == 2 else 0))
    hand.awards = tuple(awards)
    if hand.setup.muckers and not hand.turned_up:
        _muck_the_beaten(hand, pots)


def _muck_the_beaten(hand: Hand, pots: list[Pot]) -> None:
    """Each is judged only against the hands shown before it, as its owner would be."""
    order, hand.shown = hand.shown, ()
    for index in order:
        fields = [
            tuple([seat for seat in pot.contenders if seat == index or seat in hand.shown])
            for pot in pots
            if index in pot.contenders
        ]
        leads = any(
            index in winners for field in fields for *_, winners in _contests(hand, field, hand.board)
        )
        if leads or index not in hand.setup.muckers or not hand.seats[index].stack:
            hand.shown += (index,)
        else:
            hand.mucked += (index,)


def _contests(hand: Hand, contenders: tuple[int, ...], board: Cards) -> list[tuple[Order, int, list[int]]]:
    """The best value and its holders, for each ranking that somebody qualifies for."""
    contests = [(order, *_best(hand, order, contenders, board)) for order in hand.rules.ranking]
    return [contest for contest in contests if contest[1]]


def _best(hand: Hand, order: Order, contenders: tuple[int, ...], board: Cards) -> tuple[int, list[int]]:
    rules = hand.rules
    values = {index: value_of(rules, order, hand.seats[index].hole, board) for index in contenders}
    best = max(values.values())
    winners = [index for index in contenders if values[index] == best]
    if best and len(winners) > 1 and rules.ties == "suit":
        suits = {index: suit_value(rules, order, hand.seats[index].hole, board) for index in winners}
        winners = [index for index in winners if suits[index] == max(suits.values())]
    return best, winners


def _shares(chips: int, ways: int) -> list[int]:
    """Odd chips go one each to the first board, the high hand, and the seats nearest the button's left."""
    each, odd = divmod(chips, ways)
    return [each + (place < odd) for place in range(ways)]


def show_events(hand: Hand) -> list[Event]:
    events: list[Event] = []
    for index in showdown_order(hand):
        seat = hand.seats[index]
        if index in hand.shown:
            names = [name_of(hand.rules, seat.hole, board) for board in hand.boards]
            events.append(ev.Shown(seat.player, seat.hole, " / ".join(names)))
        elif index in hand.mucked:
            events.append(ev.Mucked(seat.player))
    return events


def result_events(hand: Hand) -> list[Event]:
    """The showdown and the winners, told only once the hand is paid."""
    events = show_events(hand)
    side_pots = hand.awards[-1].pot > 0
    for award in hand.awards:
        name = hand_name(award.value, award.order) if award.order else ""
        if award.order in ("ace_to_five", "deuce_to_seven") and "high" in hand.rules.ranking:
            name += "" if name.endswith(" low") else " for low"  # or a pair would read as the high hand
        share = award.pot, award.board, award.order
        shared = sum((other.pot, other.board, other.order) == share for other in hand.awards) > 1
        pot = award.pot if side_pots else None
        kind = ev.WonOnBoard if award.board else ev.Won
        events.append(kind(hand.seats[award.seat].player, award.chips, name, pot, shared, award.board))
    return events
