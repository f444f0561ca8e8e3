"""The AIs' table talk."""

from door.games.poker import events as ev
from door.screen.marks import Style, styled
from door.screen.table_lines import Reader

_REMARKS: dict[ev.Occasion, tuple[str, ...]] = {
    "won": (
        "Even a stopped clock, as they say.",
        "I'll keep those warm for you.",
        "Sorry. Well, not very.",
        "That one goes in my memoirs.",
        "The cards did the work. I only carried them.",
    ),
    "stole": (
        "You'll never know.",
        "Wise. Or was it?",
        "I've already forgotten what I had.",
        "It costs a call to find out.",
        "Quiet table tonight.",
    ),
    "lost": (
        "Nice hand.",
        "I had to see it.",
        "Look after those. I'll want them back.",
        "Well played, drat you.",
        "Who shuffled that deck?",
    ),
    "folded": (
        "Patience is a strategy.",
        "I'm only resting my chips.",
        "Next one's mine.",
        "Is the kitchen still open?",
        "I come for the conversation, really.",
    ),
}


def remark_text(event: ev.Remarked, reader: Reader) -> str:
    remarks = _REMARKS[event.occasion]
    words = remarks[(event.number - event.player.id) % len(remarks)]
    return f"{styled(Style.NAME, event.player.name)} says: {words}"
