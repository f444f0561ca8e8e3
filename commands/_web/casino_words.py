"""The casino's events for a page, whose buttons and pay tables stand in for prompts and columns."""

from commands._wording import table_words
from door.games.contract import Event
from door.games.paigow import events as paigow
from door.games.video import events as video
from door.screen.front import Front
from door.screen.paigow.felt import summary
from door.screen.table_lines import Reader

# Each stands at the end of a line, and tells what to type.
_TYPING_TIPS: dict[type[Event], str] = {
    video.UnitsSet: " D deals.",
    video.MachineOff: " VIDEO starts another.",
    paigow.Wagered: " Now BET your main wager.",
}
_REWORDED = frozenset((*video.ALL, *paigow.ALL))


def page_words(front: Front, event: Event, reader: Reader) -> str:
    if type(event) not in _REWORDED:
        return table_words(front, event, reader)
    match event:
        case video.HoldWanted() | video.DealWanted() | paigow.SetWanted() | paigow.WagerWanted():
            return ""
        case video.MachineOn() | video.PaysChanged() | paigow.SeatTaken():
            return table_words(front, event, reader).partition("\n")[0]
        case paigow.FeltChanged():
            return f"The sysop has changed this table: {summary(event.config)}."
    words = table_words(front, event, reader)
    return words.replace(tip, "") if (tip := _TYPING_TIPS.get(type(event))) else words
