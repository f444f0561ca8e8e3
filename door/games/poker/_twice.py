"""Running it twice: who has agreed, and whether a runout gets a second board."""

from door.errors import Refusal
from door.games.contract import Event
from door.games.poker import events as ev
from door.games.poker.dealing import streets_to_come
from door.games.poker.state import Hand


def require_open(hand: Hand, index: int) -> None:
    if not hand.rules.board_cards:
        raise Refusal(f"There is no board to run twice in {hand.rules.title}.")
    if not hand.rules.twice:
        raise Refusal("This hand can't be run twice. The dealer's TWICE ON allows it from the next one.")
    if hand.runs:
        raise Refusal("It is too late to run it twice: the cards are coming.")
    if not _board_to_come(hand):
        raise Refusal("The whole board is out, so there is nothing to run twice.")
    if index in hand.agreed:
        raise Refusal("You have already agreed to run it twice.")


def agree(hand: Hand, index: int) -> list[Event]:
    """The AIs always agree, and say so when the first caller does."""
    ais = [other for other in _live(hand) if hand.seats[other].player.is_ai]
    new = [each for each in dict.fromkeys([index, *ais]) if each not in hand.agreed]
    hand.agreed += tuple(new)
    return [ev.AgreedTwice(hand.seats[each].player) for each in new]


def awaits_twice(hand: Hand) -> bool:
    """Whether a runout is about to start, and a caller's word could still give it two boards."""
    starting = hand.phase == "runout" and not hand.runs
    return starting and _is_allowed(hand) and _deck_bears_two(hand) and not _all_agree(hand)


def start_runout(hand: Hand) -> list[Event]:
    hand.runs = 1
    if not (_is_allowed(hand) and _all_agree(hand)):
        return []
    if not _deck_bears_two(hand):
        return [ev.RunTwice(deck_short=True)]
    hand.runs, hand.second_board = 2, hand.board
    return [ev.RunTwice()]


def _live(hand: Hand) -> list[int]:
    return [index for index, seat in enumerate(hand.seats) if not seat.folded]


def _board_to_come(hand: Hand) -> int:
    return sum(street.board for street in streets_to_come(hand))


def _is_allowed(hand: Hand) -> bool:
    return hand.rules.twice and _board_to_come(hand) > 0


def _all_agree(hand: Hand) -> bool:
    if hand.setup.script and hand.setup.script.twice:
        return True
    return all(index in hand.agreed or hand.seats[index].player.is_ai for index in _live(hand))


def _deck_bears_two(hand: Hand) -> bool:
    each = sum(street.down + street.up for street in streets_to_come(hand))
    extras = 4 if hand.rules.extra_card_on else 0
    return len(hand.stub) >= 2 * _board_to_come(hand) + each * len(_live(hand)) + extras
