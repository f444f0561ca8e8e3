"""The pub's events as lines of text, for one reader."""

from door.games.contract import Event
from door.messages import Arrived, Departed, Said, VoidAlert
from door.screen.marks import Style, styled


def chat_text(event: Event, reader: int) -> str:
    match event:
        case Said(player, text):
            return f"<{styled(Style.NAME, player.name)}> {text}"
        case Arrived(player) if player.id != reader:
            return styled(Style.QUIET, f"{player.name} comes in.")
        case Departed(player, dropped) if player.id != reader:
            return styled(Style.QUIET, f"{player.name} {'hangs up' if dropped else 'logs off'}.")
        case VoidAlert(number, hand_id, reason):
            hand = f", with hand {hand_id}" if hand_id else ""
            return styled(Style.WARNING, f"Sysop alert: table {number} was voided{hand}: {reason}.")
    return ""
