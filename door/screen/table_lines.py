"""A table's events as lines of text, for one reader. Each game adds the tellers of its own events."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from door.games.contract import Closed, Event, Left, Player
from door.screen.marks import Style, styled
from door.settings.preferences import Preferences
from door.words import count


class Reader(NamedTuple):
    player: int
    table: int  # its number
    practice: bool = False
    preferences: Preferences = Preferences()
    sees_picture: bool = False
    private: bool = False

    def does(self, player: Player, verb: str, third_person: str = "") -> str:
        """`You call`, or `bob calls`."""
        if player.id == self.player:
            return f"You {verb}"
        return f"{styled(Style.NAME, player.name)} {third_person or verb + 's'}"


E = TypeVar("E", bound=Event)
_TELLERS: dict[type[Event], Callable[[Any, Reader], str]] = {}


def tells(kind: type[E]) -> Callable[[Callable[[E, Reader], str]], Callable[[E, Reader], str]]:
    return lambda teller: _TELLERS.setdefault(kind, teller)


def table_text(event: Event, reader: Reader) -> str:
    """Any number of lines, or none."""
    teller = _TELLERS.get(type(event))
    return teller(event, reader) if teller else ""


def chips_text(chips: int, practice: bool) -> str:
    return count(chips, "practice chip" if practice else "chip")


def result_text(net: int) -> str:
    return styled(Style.WIN, f"won {net}") if net > 0 else f"lost {-net}" if net else "broke even"


@tells(Left)
def _left(event: Left, reader: Reader) -> str:
    mine = event.player.id == reader.player
    if event.why == "busted":
        return f"{reader.does(event.player, 'are', 'is')} out of chips."
    lead = {
        "moved": f"{reader.does(event.player, 'are', 'is')} moved from",
        "quit": reader.does(event.player, "leave"),
        "timeout": f"{reader.does(event.player, 'ran', 'ran')} out of time and left",
        "dropped": f"{reader.does(event.player, 'lost', 'lost')} the connection and left",
        "broke": f"{reader.does(event.player, 'are', 'is')} broke and leaves",
        "gave_way": f"{reader.does(event.player, 'give')} up a seat at",
        "booted": f"{reader.does(event.player, 'are', 'is')} removed from",
        "ended": f"{reader.does(event.player, 'leave')}",
    }[event.why]
    if not mine or event.practice or not event.chips:
        return f"{lead} table {reader.table}."
    return f"{lead} table {reader.table}, with {count(event.chips, 'chip')} for your wallet."


_FAULTS = {
    "checksums": "its checksums didn't match",
    "log": "the hand's stored log is damaged",
    "laws": "the hand's result broke the laws of the game",
    "state": "its stored state is damaged",
    "ledger": "its stacks differ from the ledger",
}


@tells(Closed)
def _closed(event: Closed, reader: Reader) -> str:
    restored = "Every stack and wager is back in its wallet, as it stood before the hand."
    hand = f"Hand {event.voided_hand}" if event.voided_hand else "Any hand in play"
    if reader.table < 0 and event.why != "vacated":  # A tournament's own: only damage closes it so.
        text = f"Tournament {-reader.table} is void, as its record is damaged. Its pool goes back."
        return styled(Style.WARNING, text)
    match event.why:
        case "broken":
            return f"Table {reader.table} breaks up." if event.next_table else ""
        case "killed":
            text = f"Table {reader.table} was closed by the sysop, {event.by}. Any hand in play is void."
        case "void":
            text = f"Table {reader.table} is closed: {_FAULTS[event.fault]}. {hand} is void."
        case "ai_cap" if event.capped and event.capped.id != reader.player:
            name = event.capped.name
            return f"{name} has won all that the AIs will lose to them today, so table {reader.table} closes."
        case "ai_cap":
            return (
                f"You have won all that the AIs will lose to you today, so table {reader.table} closes.\n"
                "Your chips are in your wallet, and the AIs will play you for practice."
            )
        case "withdrawn":
            return f"The sysop has withdrawn table {reader.table}. SCAN lists the others."
        case "expired":
            return f"Table {reader.table} closes, as nobody has played at it for a long time."
        case "vacated":
            return ""
        case _ if reader.private:
            return f"Table {reader.table} is closed for good."
        case _:
            return f"Table {reader.table} closes: no caller is seated."
    return styled(Style.WARNING, text) + ("" if reader.practice or reader.private else f"\n{restored}")
