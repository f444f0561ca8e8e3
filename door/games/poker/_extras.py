"""A table's part in straddles, two boards, shown cards and the rabbit. The hand has their rules."""

from msgspec import structs

from door.errors import Code, Refusal
from door.games.contract import Outcome
from door.games.poker import hand as engine
from door.games.poker._blinds import Lineup
from door.games.poker._night_events import WillStraddle
from door.games.poker.actions import Show
from door.games.poker.rules import Rules
from door.games.poker.state import Hand
from door.games.poker.table import Chair, Table


def rules_to_deal(table: Table) -> Rules:
    """A site's own game may allow what no tournament does."""
    return structs.replace(table.rules, straddle=False, twice=False) if table.duty else table.rules


def refuse_in_tournament(table: Table, what: str) -> None:
    if table.duty:
        raise Refusal(f"There is no {what} in a tournament.", code=Code.FORBIDDEN)


def straddle(table: Table, out: Outcome, player: int) -> None:
    chair = table.require_chair(player)
    refuse_in_tournament(table, "straddle")
    if not chair.straddles:  # It can always be taken back.
        if not table.rules.straddle:
            raise Refusal("The dealer hasn't allowed it with STRADDLE ON, so there is no straddle.")
        if not table.rules.big_blind:
            raise Refusal("This game has no blinds, so there is no straddle.")
    chair.straddles = not chair.straddles
    out.events.append(WillStraddle(chair.straddles, to=(player,)))


def takes_straddle(rules: Rules, lineup: Lineup) -> bool:
    if not (rules.straddle and rules.big_blind) or len(lineup.chairs) < 3:
        return False
    chair = lineup.chairs[1 if lineup.dead_small_blind else 2]
    wanted, chair.straddles = chair.straddles, False
    return wanted


def yet_to_agree(table: Table) -> tuple[int, ...]:
    """The callers whose TWICE a runout waits for. It doesn't wait if one of them has left."""
    hand = table.hand
    if hand is None or not engine.awaits_twice(hand):
        return ()
    asked = tuple(
        seat.player.id
        for index, seat in enumerate(hand.seats)
        if not (seat.folded or seat.player.is_ai or index in hand.agreed)
    )
    return asked if {chair.player.id for chair in table.callers}.issuperset(asked) else ()


def show(table: Table, out: Outcome, action: Show) -> None:
    table.require_chair(action.player)
    hand = _last_hand(table, "You can show your cards")
    index = hand.index_of(action.player)
    if index is None:
        raise Refusal("You weren't in the last hand, so you have no cards to show.")
    out.events += engine.bare(hand, index, action.positions, action.cards)


def rabbit(table: Table, out: Outcome, player: int) -> None:
    table.require_chair(player)
    if not table.rules.rabbit:
        refuse_in_tournament(table, "rabbit")
    out.events += engine.rabbit(_last_hand(table, "The rabbit comes"))


def _last_hand(table: Table, what: str) -> Hand:
    """To be changed: a table's copy shares it with the state before."""
    if table.hand or table.last_hand is None:
        raise Refusal(f"{what} once a hand is over, and until the next is dealt.")
    table.last_hand = table.last_hand.copy()
    return table.last_hand


def offers(table: Table, chair: Chair) -> list[str]:
    if table.hand or (hand := table.last_hand) is None:
        return ["TWICE"] * (chair.player.id in yet_to_agree(table))
    found = []
    index = hand.index_of(chair.player.id)
    if index is not None and index not in hand.shown:
        seat = hand.seats[index]
        found += ["SHOW"] * bool(set(seat.hole or seat.held).difference(seat.up, seat.bared))
    if hand.rules.rabbit and len(hand.board + hand.rabbit) < hand.rules.board_cards:
        found.append("RABBIT")
    return found
