"""The pub's events as lines of text. A line is the same for all its readers, but for those it mentions."""

from collections.abc import Sequence

from door.games.contract import Event
from door.messages.chat import (
    Arrived,
    CutOff,
    Departed,
    Emoted,
    Invited,
    InviteOnlySet,
    Paged,
    Said,
    TopicSet,
    Uninvited,
)
from door.screen.marks import Style, styled
from door.words import count, duration, listed

EARLIER = styled(Style.QUIET, "[earlier]")
MOST_NAMED = 4


def _place(number: int) -> str:
    return f"Tournament {-number}" if number < 0 else f"Table {number}"


def chat_text(event: Event, *, mentioned: bool = False) -> str:
    match event:
        case Said(player=player, text=text, table=table):
            label = "" if table is None else styled(Style.QUIET, f"[{_place(table)}]") + " "
            words = styled(Style.MENTION, text) if mentioned else text
            return f"{label}<{styled(Style.NAME, player.name)}> {words}"
        case Emoted(player=player, text=text):
            return styled(Style.MENTION if mentioned else Style.ACTION, f"* {player.name} {text}")
        case Paged(player=player, text=text):
            return styled(Style.PRIVATE, f"{player.name} pages you{f': {text}' if text else '.'}")
        case Invited(player=player, channel=channel):
            return styled(
                Style.PRIVATE, f"{player.name} invites you to {channel}. JOIN {channel} goes there."
            )
    notice = _notice(event)
    return notice and styled(Style.QUIET, notice)


def _notice(event: Event) -> str:
    match event:
        case Arrived(player=player):
            return f"{player.name} comes in."
        case Departed(player=player, ejected="disconnected"):
            return f"{player.name} is disconnected by its owner."
        case Departed(player=player, ejected=how) if how:
            return f"{player.name} is {how} by a sysop."
        case Departed(player=player, dropped=dropped):
            return f"{player.name} {'hangs up' if dropped else 'logs off'}."
        case CutOff(players=players):
            return f"{listed([player.name for player in players])} is cut off."
        case TopicSet(player=player, topic=topic):
            return f"{player.name} sets the topic: {topic}" if topic else f"{player.name} clears the topic."
        case InviteOnlySet(player=player, invite_only=shut):
            return f"{player.name} makes the channel {'invite-only' if shut else 'open to all'}."
        case Uninvited(player=player, guest=guest):
            return f"{player.name} removes {guest.name} from the channel."
    return ""


def whisper_text(sender: str, text: str, waited_s: float | None = None) -> str:
    how = "whispers" if waited_s is None else f"whispered {duration(waited_s)} ago"
    return styled(Style.PRIVATE, f"{sender} {how}: {text}")


def some_names(names: Sequence[str], most: int = MOST_NAMED) -> str:
    return listed(
        names if len(names) <= most else [*names[: most - 1], count(len(names) - most + 1, "other")]
    )


def crowd_text(came: Sequence[str], went: Sequence[str]) -> str:
    parts = [f"{some_names(names)} {verb}." for names, verb in ((came, "came in"), (went, "left")) if names]
    return styled(Style.QUIET, " ".join(parts))
