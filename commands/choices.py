"""The preferences that SET knows: their names, what they are for, and the words for their values."""

from typing import NamedTuple, get_args, get_type_hints

from msgspec import Struct

from door.settings.preferences import Client, Preferences


class Choice(NamedTuple):
    kept_in: type[Struct]
    about: str
    aliases: tuple[str, ...] = ()


CHOICES = {
    "screen": Choice(Client, "Plain lines, colour, or a drawn table", ("mode",)),
    "charset": Choice(Client, "The character set", ("encoding",)),
    "suits": Choice(Client, "How suits are shown"),
    "mouse": Choice(Client, "Clicks on cards and moves"),
    "theme": Choice(Preferences, "The table's colours", ("background", "felt")),
    "fourcolour": Choice(Preferences, "A colour for each suit", ("fourcolor", "4colour", "4color")),
    "back": Choice(Preferences, "The backs of the cards", ("backs", "cardback", "cardbacks")),
    "bell": Choice(Preferences, "For turns and mentions; auto spares a plain screen", ("beep",)),
    "timestamps": Choice(Preferences, "The time (UTC) before each line of chat", ("timestamp",)),
    "muck": Choice(Preferences, "Hide a beaten poker hand at a showdown"),
    "speed": Choice(Preferences, "How fast a machine turns its cards; 5 is at once", ("dealspeed",)),
    "winbell": Choice(Preferences, "The bell on a win at a machine"),
    "hintline": Choice(
        Preferences, "A machine's hint line: what to press, or the best hold", ("hint", "hints")
    ),
    "figures": Choice(Preferences, "Your figures on leaving a machine", ("stats",)),
    "credits": Choice(Preferences, "Whether practice credits are kept, or reset each game or visit"),
}
CHOICE_NAMES = {name: key for key, choice in CHOICES.items() for name in (key, *choice.aliases)}
_SPELLINGS = {"color": "colour", "ansi": "colour", "fullscreen": "full", "yes": "on", "no": "off"}
_SPELLINGS |= {"true": "on", "false": "off", "grey": "slate", "gray": "slate"}
_SPELLINGS |= {"colors": "colour", "colours": "colour"}
# The kinds of screen, which SET takes without the word SCREEN.
SCREENS = {
    word: screen
    for word in ("plain", "colour", "full", *_SPELLINGS)
    if (screen := _SPELLINGS.get(word, word)) in ("plain", "colour", "full")
}


def squeezed(word: str) -> str:
    return "".join(char for char in word.lower() if char not in " -_")


def values_of(key: str) -> dict[str, object]:
    """Each allowed value, by the word for it."""
    kind = get_type_hints(CHOICES[key].kept_in)[key]
    return {"on": True, "off": False} if kind is bool else {str(value): value for value in get_args(kind)}


def word_for(value: object) -> str:
    return ("off", "on")[value] if isinstance(value, bool) else str(value)


def read_value(key: str, typed: str) -> object | None:
    word = squeezed(typed)
    if word == "default":
        default: object = getattr(CHOICES[key].kept_in(), key)
        return default
    values = {squeezed(name): value for name, value in values_of(key).items()}
    return values.get(_SPELLINGS.get(word, word))
