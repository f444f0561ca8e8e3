"""What happened, on the wire. Only the fields named here are ever taken from an event."""

from door.games.contract import Event, Player
from door.games.poker import events as ev
from door.messages.chat import Said
from door.messages.news import Heard
from door.protocol._messages import Chat, Happened
from door.protocol._poker import cards_on_wire


def happened(event: Event, text: str, number: int) -> Happened:
    """`number` is a table's or, below zero, a tournament's."""
    name, cards = str(event.__struct_config__.tag), tuple[int, ...]()
    player, chips = getattr(event, "player", None), getattr(event, "chips", getattr(event, "prize", 0))
    if isinstance(event, ev.Acted):
        name, chips = f"poker.{event.deed}", 0 if event.deed == "draw" else event.amount
    elif isinstance(event, ev.BoardDealt):
        cards = event.board[-event.count :]
    elif isinstance(event, ev.Shown | ev.CardsHeld):
        cards = event.hole
    return Happened(
        name,
        text,
        number if number > 0 else None,
        -number if number < 0 else None,
        player.name if isinstance(player, Player) else "",
        chips if isinstance(chips, int) else 0,
        cards_on_wire(cards),
    )


def chat_of(heard: Heard, text: str, now: float) -> Chat:
    chat = Chat(text, heard.earlier_at or now, mentioned=heard.mentioned)
    if isinstance(said := heard.event, Said):
        chat.name, chat.said = said.player.name, said.text
        chat.table = said.table if (said.table or 0) > 0 else None
    return chat
