"""What may be shown once a hand is over. None of it is logged, and none changes the checksum."""

from collections.abc import Sequence

from door.errors import Refusal
from door.games.contract import Event
from door.games.poker import events as ev
from door.games.poker.dealing import deal_street, places_named, streets_to_come
from door.games.poker.state import Hand
from door.games.poker.strength import name_of


def rabbit(hand: Hand) -> list[Event]:
    """Show the rest of the board."""
    if hand.phase != "over":
        raise Refusal("The rabbit comes once the hand is over.")
    if not hand.rules.board_cards:
        raise Refusal(f"There is no board in {hand.rules.title}, so there is no rabbit.")
    if not hand.rules.rabbit:
        raise Refusal("That hand had no rabbit. The dealer's RABBIT ON allows it from the next one.")
    if hand.rabbit:
        raise Refusal("The rabbit has been shown already.")
    twin = hand.copy()
    for street in streets_to_come(hand):
        twin.street += 1
        deal_street(twin, street, [])
    if twin.board == hand.board:
        raise Refusal("The whole board was dealt, so there is no rabbit.")
    if twin.shuffles != hand.shuffles:
        raise Refusal("The deck ran out, so the rabbit would show cards that were thrown away.")
    hand.rabbit = twin.board[len(hand.board) :]
    return [ev.RabbitShown(hand.board, hand.rabbit)]


def bare(hand: Hand, index: int, positions: Sequence[int] = (), cards: Sequence[int] = ()) -> list[Event]:
    """Show the cards named, by position from 1 or by value, or else all that the seat held."""
    if hand.phase != "over":
        raise Refusal("You can show your cards once the hand is over.")
    seat = hand.seats[index]
    hole = seat.hole or seat.held
    if not hole:
        raise Refusal("You had no cards in the last deal.")
    named = [hole[place] for place in places_named(hole, positions, cards, "SHOW alone shows them all")]
    chosen = tuple(named) or hole
    seen = {*(hole if index in hand.shown else seat.up), *seat.bared}
    if seen.issuperset(chosen):
        raise Refusal(f"The table has already seen {'that card' if len(chosen) == 1 else 'those cards'}.")
    seat.bared = tuple([card for card in hole if card in chosen or card in seat.bared])
    if seen.union(chosen).issuperset(hole):
        return [ev.Bared(seat.player, hole, name_of(hand.rules, hole, hand.board))]
    return [ev.Bared(seat.player, chosen)]
