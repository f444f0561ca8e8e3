"""Mucks, cards shown by choice, second boards and the rabbit, as lines of text."""

from door.games.poker import events as ev
from door.screen.marks import Style, cards, styled
from door.screen.poker.lines import pot_name, with_article
from door.screen.table_lines import Reader, tells
from door.words import capital


@tells(ev.Mucked)
def _mucked(event: ev.Mucked, reader: Reader) -> str:
    return f"{reader.does(event.player, 'muck')}."


@tells(ev.Bared)
def _bared(event: ev.Bared, reader: Reader) -> str:
    name = f" ({event.name})" if event.name else ""
    return f"{reader.does(event.player, 'show')} {cards(event.cards)}{name}."


@tells(ev.AgreedTwice)
def _agreed(event: ev.AgreedTwice, reader: Reader) -> str:
    return f"{reader.does(event.player, 'agree')} to run it twice."


@tells(ev.RunTwice)
def _run_twice(event: ev.RunTwice, reader: Reader) -> str:
    if event.deck_short:
        return "The deck is too short for two boards, so it is run once."
    return "It is run twice: two boards, for half of the pot each."


@tells(ev.SecondBoardDealt)
def _second_board(event: ev.SecondBoardDealt, reader: Reader) -> str:
    label = f"{event.street}, second board" if event.street else "second board"
    return f"{capital(label)}: {cards(event.board)}"


@tells(ev.WonOnBoard)
def _won_on_board(event: ev.WonOnBoard, reader: Reader) -> str:
    source = "" if event.pot is None else f" from {pot_name(event.pot)}"
    how = f"on the {'first' if event.board == 1 else 'second'} board with {with_article(event.name)}"
    return styled(
        Style.WIN, f"{event.player.name} wins {event.chips}{source} {how}{', a split' * event.shared}."
    )


@tells(ev.RabbitShown)
def _rabbit(event: ev.RabbitShown, reader: Reader) -> str:
    after = f" after {cards(event.board)}" if event.board else ""
    return f"The rabbit: {cards(event.cards)} would have come{after}."
