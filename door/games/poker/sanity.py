"""Laws that every finished hand obeys. It shares no code with the engine, so it won't share its bugs."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from door.games.poker.state import Hand


def broken_laws(hand: Hand, opening: Sequence[int]) -> Iterator[str]:
    seats = hand.seats
    won = [0] * len(seats)
    for award in hand.awards:
        won[award.seat] += award.chips

    if sum(won) != sum(seat.paid + seat.dead for seat in seats):
        yield "the payouts differ from the stakes"
    for seat, start in zip(seats, opening, strict=True):
        if min(seat.stack, seat.paid, seat.dead) < 0 or seat.stack + seat.paid + seat.dead != start:
            yield f"{seat.player.name}'s chips don't add up to their opening stack"
    if any(award.chips < 0 for award in hand.awards):
        yield "a payout is negative"

    cards = [*hand.stub, *hand.muck, *hand.board, *(card for seat in seats for card in seat.hole)]
    # Two boards start with the cards that they share.
    pairs = zip(hand.board, hand.second_board, strict=False)
    cards += [second for _, second in dropwhile(lambda pair: pair[0] == pair[1], pairs)]
    lowest = 16 if "short_deck" in hand.setup.rules.ranking else 0
    if sorted(cards) != list(range(lowest, 52 + hand.setup.rules.jokers)):
        yield "the deck has a card twice, or has lost one"

    if any(won[index] > 0 for index in hand.mucked):
        yield "a mucked hand wins"

    live = [seat for seat in seats if not seat.folded]
    dead = sum(seat.dead for seat in seats)
    # A folded player keeps only a side pot that no live player could reach.
    reach = max((seat.paid + seat.stack for seat in live), default=0)
    unreachable = sum(max(0, seat.paid - reach) for seat in seats)
    if sum(chips for seat, chips in zip(seats, won, strict=True) if seat.folded) > unreachable:
        yield "a folded hand wins"
    for seat, chips in zip(seats, won, strict=True):
        if not seat.stack and chips > dead + sum(min(other.paid, seat.paid) for other in seats):
            yield f"{seat.player.name} wins a pot that they didn't pay into"
