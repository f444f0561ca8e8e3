"""Main and side pots, and who takes them."""

from door.cards.card import HIDDEN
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
    levels = sorted({seat.paid for seat in seats if not seat.stack} | {max([seat.paid for seat in seats])})
    pots: list[Pot] = []
    chips = sum([seat.dead for seat in seats])
    floor = 0
    for level in levels:
        chips += sum([min(seat.paid, level) - floor for seat in seats if seat.paid > floor])
        eligible = [index for index, seat in enumerate(seats) if seat.stack or seat.paid >= level]
        contenders = tuple([index for index in eligible if not seats[index].folded])
        # The last to fold had the pot to themselves before they did.
        contenders = contenders or (max(eligible, key=lambda index: seats[index].folded),)
        if pots and pots[-1].contenders == contenders:
            chips += pots.pop().chips
        if chips or (not level and len(levels) == 1):
            pots.append(Pot(chips, contenders))
        chips, floor = 0, level
    return pots


def award_pots(hand: Hand) -> None:
    live = tuple([index for index, seat in enumerate(hand.seats) if not seat.folded])
    hand.shown = live if len(live) > 1 else ()
    if any(HIDDEN in hand.seats[index].hole + hand.board for index in hand.shown):
        raise Refusal("The showdown needs cards that are not known.")
    awards: list[Award] = []
    for number, pot in enumerate(pots_of(hand)):
        if len(pot.contenders) == 1:
            awards.append(Award(pot.contenders[0], pot.chips, number, None, 0))
            continue
        contests = [(order, *_best(hand, order, pot.contenders)) for order in hand.rules.ranking]
        contests = [contest for contest in contests if contest[1]]
        for (order, value, winners), half in zip(contests, _shares(pot.chips, len(contests)), strict=True):
            for index, chips in zip(winners, _shares(half, len(winners)), strict=True):
                awards.append(Award(index, chips, number, order, value))
    hand.awards = tuple(awards)


def _best(hand: Hand, order: Order, contenders: tuple[int, ...]) -> tuple[int, list[int]]:
    rules = hand.rules
    values = {index: value_of(rules, order, hand.seats[index].hole, hand.board) for index in contenders}
    best = max(values.values())
    winners = [index for index in contenders if values[index] == best]
    if best and len(winners) > 1 and rules.ties == "suit":
        suits = {index: suit_value(rules, order, hand.seats[index].hole, hand.board) for index in winners}
        winners = [index for index in winners if suits[index] == max(suits.values())]
    return best, winners


def _shares(chips: int, ways: int) -> list[int]:
    """Odd chips go one each to the first: the high hand, and the seats nearest the button's left."""
    each, odd = divmod(chips, ways)
    return [each + (place < odd) for place in range(ways)]


def result_events(hand: Hand) -> list[Event]:
    """The showdown and the winners, told only once the hand is paid."""
    events: list[Event] = []
    for index in hand.shown:
        seat = hand.seats[index]
        events.append(ev.Shown(seat.player, seat.hole, name_of(hand.rules, seat.hole, hand.board)))
    side_pots = hand.awards[-1].pot > 0
    for award in hand.awards:
        name = hand_name(award.value, award.order) if award.order else ""
        shared = sum((other.pot, other.order) == (award.pot, award.order) for other in hand.awards) > 1
        pot = award.pot if side_pots else None
        events.append(ev.Won(hand.seats[award.seat].player, award.chips, name, pot, shared))
    return events
