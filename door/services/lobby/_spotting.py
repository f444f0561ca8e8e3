"""Finds the news in a paid hand. It reads only events that the whole table saw."""

from collections import Counter
from collections.abc import Iterator

from msgspec import json

from door.games.contract import Player
from door.games.poker.events import Shown, Won
from door.games.poker.table import Table
from door.games.video._royals import is_royal
from door.games.video.events import VideoDrawn
from door.messages._headlines import BigPot, Headline, Royal
from door.services.tables import FinishedHand

BIG_POT_CHIPS = 100
BIG_POT_BETS = 20  # big blinds or smallest bets, so that high stakes don't make every hand news


def headlines_in(hand: FinishedHand) -> Iterator[Headline]:
    if hand.table.practice:
        return
    won: Counter[Player] = Counter()
    names: dict[Player, str] = {}
    royals: list[Player] = []
    for event in hand.events:
        match event:
            case Won(player, chips, name, to=None) if not player.is_ai:
                won[player] += chips
                names[player] = names.get(player) or name
            case Shown(player, _, name, to=None) if "royal flush" in name and not player.is_ai:
                royals.append(player)
            case VideoDrawn(to=None) if is_royal(event.cards):
                yield Royal(hand.at, event.player, "video poker", event.pay)
    # Getting one's own chips back from a split pot is no news.
    big = [each for each, chips in won.items() if chips >= BIG_POT_CHIPS and hand.net[each.id] > 0]
    if not (royals or big):
        return
    table = json.decode(hand.table.state, type=Table)
    if table.hand and any(seat.player.is_bot for seat in table.hand.seats):  # It may have lost on purpose.
        return
    rules = table.hand.rules if table.hand else table.rules
    for player in royals:
        yield Royal(hand.at, player, rules.title, won[player])
    for player in big:
        if player not in royals and won[player] >= BIG_POT_BETS * (rules.big_blind or rules.min_bet):
            yield BigPot(hand.at, player, rules.title, won[player], names[player])
