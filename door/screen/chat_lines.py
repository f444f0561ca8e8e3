"""The pub's events as lines of text, for one reader."""

from door.games.contract import Event
from door.messages.chat import Arrived, Departed, Said
from door.screen.marks import Style, styled


def chat_text(event: Event, reader: int) -> str:
    match event:
        case Said(player, text):
            return f"<{styled(Style.NAME, player.name)}> {text}"
        case Arrived(player) if player.id != reader:
            return styled(Style.QUIET, f"{player.name} comes in.")
        case Departed(player, dropped) if player.id != reader:
            return styled(Style.QUIET, f"{player.name} {'hangs up' if dropped else 'logs off'}.")
    return ""
