"""The analyser's jobs, named so that a node can ask for them without importing numpy itself."""

from door.bots.video.results import Hold
from door.cards.card import Cards
from door.games.video.paytable import PayTable


def warm_up(table: PayTable) -> None:
    from door.bots.video.analyser import prepare

    prepare(table)


def rank_holds(table: PayTable, cards: Cards, units: int, jackpot_units: float) -> list[Hold]:
    from door.bots.video.analyser import holds

    return holds(table, cards, units, jackpot_units)


def return_percent(table: PayTable) -> float:
    from door.bots.video.analyser import analyse

    return analyse(table).percent
