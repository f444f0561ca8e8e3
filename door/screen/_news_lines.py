"""A session's news of chat and the house, as lines of text."""

from door.messages._headlines import SinceLastCall
from door.messages.house import Kicked, Notice, Replaced, RoleChanged, VoidAlert
from door.messages.news import (
    BackFromAway,
    ChannelEntered,
    ChannelTraffic,
    ChatSlowed,
    Crowd,
    Greeted,
    GuestGreeted,
    Heard,
    MainTable,
    Motd,
    Reseated,
    SeatedInTournament,
    StoppedWatching,
    Topic,
    ToppedUp,
    TurnedOut,
    Unseated,
    Whispered,
)
from door.screen._season_lines import news_lines
from door.screen.chat_lines import EARLIER, chat_text, crowd_text, some_names, whisper_text
from door.screen.marks import Style, styled

MOST_NAMED = 12


def heard_text(heard: Heard) -> str:
    text = chat_text(heard.event, mentioned=True) if heard.mentioned else chat_text(heard.event)
    return text if heard.earlier_at is None else f"{EARLIER} {text}"


def talk_text(news: Whispered | Crowd | ChannelTraffic) -> str:
    """What is shown as chat is, with its time."""
    match news:
        case Whispered(sender, text, _, waited_s):
            return whisper_text(sender.name, text, waited_s)
        case Crowd(came, went):
            return crowd_text(came, went)
        case ChannelTraffic(player, joined):
            return styled(Style.QUIET, f"{player.name} {'joins' if joined else 'leaves'} the channel.")


def motd_line(text: str) -> str:
    return f"{styled(Style.HEADING, 'Message of the day:')} {text}"


def news_text(news: object) -> str:
    match news:
        case ChannelEntered(name, True):
            return f"You open {name}. /TOPIC describes it, and /INVITEONLY ON makes it private."
        case ChannelEntered(name, _, others):
            return f"You are in {name}, {f'with {some_names(others, MOST_NAMED)}' if others else 'alone'}."
        case Topic(channel, text):
            return f"{styled(Style.HEADING, f'Topic of {channel}:')} {text}"
        case ChatSlowed(burst, per_second):
            limit = f"a burst of {burst} lines, then {per_second} a second"
            return f"Slowing your chat: the limit is {limit}. Nothing is dropped."
        case BackFromAway():
            return "You are no longer away."
        case Greeted(name, chips):
            return f"Hello, {name}. You have {chips:,} chips."
        case SinceLastCall(headlines, now):
            return news_lines("Since your last call:", headlines, now)
        case GuestGreeted(name):
            return (
                f"Hello, {name}. You are a guest: HELP lists your commands, and anything else is table talk."
            )
        case ToppedUp(chips):
            return f"You were short, so the house tops you up with {chips} chips. It does that once a day."
        case Motd(text):
            return motd_line(text)
        case Unseated():
            return (
                "START opens a poker table, VIDEO a machine, and SCAN lists poker and pai gow.\n"
                "HELP has the rest. Anything else that you type is chat."
            )
        case Reseated(table):
            return f"You are back in your seat at table {table}."
        case SeatedInTournament(tournament, table, seated, is_main):
            where = f"Your seat is at table {table}" if seated else f"You watch table {table}"
            return f"{where}, in tournament {tournament}.{f' MAIN {table} goes there.' * (not is_main)}"
        case MainTable(table, changed):
            return f"Table {table} is {'now ' * changed}your main table."
        case StoppedWatching(table):
            return f"You stop watching table {table}."
        case Replaced():
            return "You have logged in from somewhere else, so this line is closed."
        case Kicked(_, farewell):
            return farewell
    return styled(Style.WARNING, _warning(news))


def _warning(news: object) -> str:
    match news:
        case TurnedOut(by, channel, disbanded, back_in):
            verb = "disbands" if disbanded else "removes you from"
            return f"{by.name} {verb} {channel}. You are back in {back_in}."
        case RoleChanged(_, sysop):
            return "You are now a sysop. HELP lists your commands." if sysop else "You are no longer a sysop."
        case VoidAlert(number, hand_id, reason):
            hand = f", with hand {hand_id}" if hand_id else ""
            return f"Sysop alert: table {number} was voided{hand}: {reason}."
        case Notice(text):
            return text
    return str(news)  # a refusal
