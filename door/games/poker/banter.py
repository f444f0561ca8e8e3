"""When an AI says something. It goes by a finished hand's public result alone, so it gives nothing away."""

from door.games.poker import events as ev
from door.games.poker.state import Hand

EVERY_HANDS = 3


def remarks(hand: Hand) -> list[ev.Remarked]:
    number, skip = divmod(hand.setup.hand_id, EVERY_HANDS)
    ais = [index for index, seat in enumerate(hand.seats) if seat.player.is_ai]
    if skip or not ais:
        return []
    index = ais[number % len(ais)]
    shown, won = index in hand.shown + hand.mucked, hand.won(index) > hand.seats[index].stake
    occasion: ev.Occasion = ("won" if shown else "stole") if won else "lost" if shown else "folded"
    return [ev.Remarked(hand.seats[index].player, occasion, number)]
