"""Chances and winning cards in words, the same in the log and on the felt."""

from door.cards.card import rank_name
from door.games.poker._showdown_events import BestHand, Chances
from door.screen.marks import Style, cards, styled
from door.screen.table_lines import Reader


def kicker_words(best: BestHand) -> str:
    return "" if best.kicker is None else f"{rank_name(best.kicker)} kicker"


def best_hand_text(event: BestHand, reader: Reader) -> str:
    decided = f" The {kicker} decides." if (kicker := kicker_words(event)) else ""
    return f"{reader.does(event.player, 'play')} {cards(event.cards)}.{decided}"


def chances_text(event: Chances, reader: Reader) -> str:
    hands = ", ".join(f"{styled(Style.NAME, each.player.name)} {each.percent}%" for each in event.hands)
    return f"{'Chances' if event.exact else 'Chances, roughly'}: {hands}."
