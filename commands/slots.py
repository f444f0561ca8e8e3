"""The kinds of value that a verb's pattern can ask for. A new kind is one more row in SLOTS."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import date, datetime, time
from difflib import get_close_matches
from typing import NamedTuple

from commands.choices import CHOICE_NAMES, CHOICES, SCREENS, squeezed
from commands.spelling import nearest, one_typo, one_typo_from_any, quoted
from commands.verb import Verb
from door.cards.card import RANKS, SUITS, parse_cards, parse_wilds
from door.errors import Refusal
from door.games.poker.actions import Size
from door.games.video.gam import find_game
from door.screen._glossary import by_name, find_term
from door.screen._lessons import find_lesson
from door.services.poker import read_code
from door.words import listed

# 18 digits fit the database's integers. The limit on an amount is a setting, checked later.
_WHOLE = re.compile(r"[0-9]{1,18}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}")
_CARD_NAMES = tuple(rank + suit for rank in RANKS.lower() for suit in SUITS)
_SIZES = {"pot": Size("pot"), "half": Size("pot", 0.5), "min": Size("min"), "max": Size("max")}
_SECONDS_IN = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
# After HELP, these ask the room and not the manual.
_PLEAS = frozenset(
    ("me", "us", "him", "her", "them", "you", "yourself", "please", "pls", "plz", "anyone", "anybody")
) | {"someone", "somebody", "everyone", "guys", "folks", "needed", "wanted", "here", "now", "out", "lol"}


class Chips(int):
    """A number that the limit on any amount applies to."""


class Picks(NamedTuple):
    """Cards chosen by position (from 1) or by name. The game refuses repeats and cards not held."""

    positions: tuple[int, ...]
    cards: tuple[int, ...]


class Scope(NamedTuple):
    """What the words of one line may refer to, in lower case."""

    games: Collection[str]
    verbs: Mapping[str, Verb]
    machines: Collection[str] = ()  # as the pay tables spell them
    explicit: bool = False  # the line is marked as a command, so it can't be chat
    house: Mapping[str, int] = {}  # the numbers of the house's tables, by id


class Slot(NamedTuple):
    wanted: str
    read: Callable[[str, Scope], object | None]  # None when the text doesn't fit
    # The other two are asked only about text that didn't fit.
    complain: Callable[[str, Scope], str] | None = None
    is_typo: Callable[[str, Scope], bool] = lambda text, scope: False
    takes_rest: bool = False
    verbatim: bool = False  # free text, which keeps its spacing and its full stop


def keyword(word: str) -> Slot:
    lower = word.lower()
    return Slot(
        word,
        read=lambda text, _: text.lower() == lower or None,
        is_typo=lambda text, _: one_typo(text.lower(), lower),
    )


def whole_number(text: str) -> int | None:
    return int(text.replace(",", "")) if _WHOLE.fullmatch(text) else None


def not_whole_number(text: str) -> str:
    if re.fullmatch(r"[0-9,]+-[0-9,]+", text):
        return f"{quoted(text)} is a range: choose one number in it."
    if re.fullmatch(r"[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+", text):
        return f"{quoted(text)} is too large."
    if re.fullmatch(r"-[0-9,]+", text):
        return f"{quoted(text)} is not a whole number: leave out the minus sign."
    return f"{quoted(text)} is not a whole number."


def _nearly_a_number(text: str) -> bool:
    return sum(char not in "0123456789" for char in text) <= 1


def _number(wanted: str) -> Slot:
    return Slot(
        wanted,
        read=lambda text, _: whole_number(text),
        complain=lambda text, _: not_whole_number(text),
        is_typo=lambda text, _: _nearly_a_number(text),
    )


def _amount(wanted: str) -> Slot:
    def read(text: str, _: Scope) -> Chips | None:
        return None if (number := whole_number(text)) is None else Chips(number)

    return _number(wanted)._replace(read=read)


def _word(wanted: str) -> Slot:
    return Slot(wanted, lambda text, _: text)


def _free_text(wanted: str) -> Slot:
    return _word(wanted)._replace(takes_rest=True, verbatim=True)


def _read_time(text: str) -> int | None:
    """In seconds. A bare number is minutes."""
    match = re.fullmatch(r"([0-9]{1,6})([smhdw]?)", text.lower())
    return int(match[1]) * _SECONDS_IN[match[2] or "m"] if match else None


def _read_clock(text: str) -> time | None:
    if match := re.fullmatch(r"(0?[1-9]|1[0-2])(?::([0-5][0-9]))?([ap])m", text.lower()):
        return time(int(match[1]) % 12 + 12 * (match[3] == "p"), int(match[2] or 0))
    match = re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", text)
    return time(int(match[1]), int(match[2])) if match else None


def _read_date(text: str) -> date | None:
    try:
        return datetime.strptime(text, "%Y-%m-%d").date()
    except ValueError:
        return None


def _read_percents(text: str) -> tuple[float, ...] | None:
    words = re.sub("[,/%]", " ", text).split()
    fits = words and all(re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3})?", word) for word in words)
    return tuple(map(float, words)) if fits else None


def _read_game(text: str, scope: Scope) -> str | None:
    return text.lower() if text.lower() in scope.games else None


def no_game(text: str, scope: Scope) -> str:
    words = re.sub("['-]", "", text.lower()).split()
    guesses = [game for game in scope.games if game.rstrip("0123456789") in words]
    if guess := None if guesses else nearest("".join(words), scope.games):
        guesses = [guess]
    if guesses:
        return f"There is no game {quoted(text)}. Did you mean {listed(guesses, 'or')}?"
    closest = listed(_closest(text, scope.games))
    games = ", ".join(sorted(scope.games))
    return f"There is no game {quoted(text)}. Nearest in spelling: {closest}. The games are {games}."


def _closest(text: str, names: Collection[str]) -> list[str]:
    spelt = {name.lower(): name for name in names}
    return [spelt[name] for name in get_close_matches(text.lower()[:40], spelt, cutoff=0)]


def _no_machine(text: str, scope: Scope) -> str:
    closest = "; ".join(_closest(text, scope.machines))
    return f"There is no video poker game {quoted(text)}. VIDEO LIST shows them. Nearest: {closest}."


def _no_poker_game(text: str, scope: Scope) -> str:
    if text.lower() in ("paigow", "video", *scope.house):
        return f"{quoted(text)} is played against the house. Choose from {', '.join(sorted(scope.games))}."
    return no_game(text, scope)


def _read_size(text: str) -> Size | None:
    text = text.lower()
    if match := re.fullmatch(r"([0-9]{1,4}(?:\.[0-9]{1,2})?)([%x])", text):
        return Size("pot", float(match[1]) / 100) if match[2] == "%" else Size("times", float(match[1]))
    return _SIZES.get(text)


def _read_change(text: str) -> int | None:
    chips = whole_number(text[1:] if text[0] in "+-" else text)
    return -chips if chips and text[0] == "-" else chips


def _no_preference(text: str, _: Scope) -> str:
    names = CHOICE_NAMES | dict.fromkeys(SCREENS, "screen")
    guess = nearest(text, names)
    hint = f"Did you mean {names[guess].upper()}?" if guess else "SET lists them."
    return f"There is no preference {quoted(text)}. {hint}"


def verb_key(text: str) -> str:
    return " ".join(text.lower().removeprefix("/").split())


def guessable(names: Iterable[str]) -> list[str]:
    """Without shorthand such as ? and W, which is one typo from any letter."""
    return [name for name in names if len(name) > 1]


def _read_topic(text: str, scope: Scope) -> str | None:
    return next((verb.topic for verb in scope.verbs.values() if verb.topic.lower() == text.lower()), None)


def _read_term(text: str, _: Scope) -> str | None:
    return text if text.lower() not in _PLEAS and (find_lesson(text) or find_term(text)) else None


def _read_unknown(text: str, scope: Scope) -> str | None:
    """Whatever can't be chat: a marked line, one word that is no plea, or a misspelt term."""
    if scope.explicit or text.startswith("/"):
        return text
    word = text.lower().rstrip("?!.")
    if word in _PLEAS or one_typo_from_any(word, guessable(scope.verbs)):  # The verb's slot corrects it.
        return None
    return text if word.isalpha() or one_typo_from_any(word, by_name()) else None


def no_help(text: str, guess: str | None = None) -> str:
    hint = (
        f"Did you mean HELP {guess.upper()}?"
        if guess
        else "HELP ALL lists the commands, and GAMES the games."
    )
    return f"There is no command, topic or game {quoted(text)}. {hint}"


def no_verb(text: str, verbs: Mapping[str, Verb]) -> str:
    guess = nearest(verb_key(text), guessable(verbs))
    hint = f"Did you mean /{guess.upper()}?" if guess else "HELP lists the commands."
    return f"There is no command {quoted(text)}. {hint}"


def _parse_picks(text: str) -> Picks:
    positions: list[int] = []
    names = []
    for word in text.replace(",", " ").split():
        if word.isascii() and word.isdigit():
            positions += map(int, word)
        else:
            names.append(word)
    return Picks(tuple(positions), parse_cards(" ".join(names)))


def _cards(wanted: str, parse: Callable[[str], object]) -> Slot:
    def read(text: str, _: Scope) -> object | None:
        try:
            return parse(text) if text.replace(",", "").strip() else None
        except Refusal:
            return None

    def complain(text: str, _: Scope) -> str:
        try:
            parse(text)
        except Refusal as refusal:
            return str(refusal)
        return f"{quoted(text)} names no card."

    return Slot(wanted, read, complain, lambda text, _: one_typo_from_any(text, _CARD_NAMES), takes_rest=True)


SLOTS: dict[str, Slot] = {
    "chips": _amount("a number of chips"),
    "min": _amount("the least amount"),
    "max": _amount("the greatest amount"),
    "small": _amount("the small amount"),
    "big": _amount("the big amount"),
    "table": _number("a table number")._replace(
        read=lambda text, scope: scope.house.get(text.lower()) or whole_number(text),
        is_typo=lambda text, scope: _nearly_a_number(text) or one_typo_from_any(text, scope.house),
    ),
    "hand": _number("a hand number"),
    "page": _number("a page number"),
    "count": _number("a number"),
    "seconds": _number("a number of seconds"),
    "game": Slot(
        "a game", _read_game, _no_poker_game, lambda text, scope: one_typo_from_any(text, scope.games)
    ),
    # Any word fits, so that a line meant for one person is refused rather than said to the room.
    "name": _word("a name"),
    "verb": Slot(
        "a command",
        read=lambda text, scope: scope.verbs.get(verb_key(text)),
        complain=lambda text, scope: no_verb(text, scope.verbs),
        is_typo=lambda text, scope: one_typo_from_any(verb_key(text), guessable(scope.verbs)),
        takes_rest=True,  # an alias may be two words
    ),
    "topic": Slot("a topic", _read_topic, lambda text, _: no_help(text)),
    "term": Slot("a word of the game", _read_term, takes_rest=True),
    # Only the node knows its actions, so this takes whatever can't be chat.
    "action": Slot("an action", _read_unknown, takes_rest=True),
    "channel": Slot(
        "a #channel",
        read=lambda text, _: text if text.startswith("#") else None,
        complain=lambda text, _: f"A channel's name starts with #. Did you mean {quoted(f'#{text}')}?",
        is_typo=lambda text, scope: text.lower() == "main" or (scope.explicit and text[0].isalpha()),
    ),
    "screen": Slot("a kind of screen", lambda text, _: SCREENS.get(squeezed(text))),
    "address": _word("an address"),
    "key": _word("a setting"),
    "preference": Slot(
        "a preference",
        read=lambda text, _: CHOICE_NAMES.get(squeezed(text)),
        complain=_no_preference,
        is_typo=lambda text, _: one_typo_from_any(text, CHOICES),
    ),
    "code": Slot("an invite code", lambda text, _: read_code(text)),
    "size": Slot("a size such as POT, HALF or 75%", lambda text, _: _read_size(text)),
    "change": Slot("chips to add, or with a minus to take", lambda text, _: _read_change(text)),
    "minutes": _number("a number of minutes"),
    "night": _number("a night's number"),
    "games": Slot(
        "games", lambda text, _: tuple(text.lower().replace(",", " ").split()) or None, takes_rest=True
    ),
    "units": _number("a number of units"),
    "machine": Slot(
        "a video poker game",
        read=lambda text, scope: find_game(scope.machines, text),
        complain=_no_machine,
        is_typo=lambda text, scope: one_typo_from_any(text, " ".join(scope.machines).lower().split()),
        takes_rest=True,
    ),
    "time": Slot("a time such as 30m, 12h or 7d", lambda text, _: _read_time(text)),
    "tournament": _number("a tournament's number"),
    "clock": Slot("a time of day such as 20:00 or 8pm", lambda text, _: _read_clock(text)),
    "date": Slot("a date such as 2030-12-31", lambda text, _: _read_date(text)),
    "percents": Slot("percents such as 50 30 20", lambda text, _: _read_percents(text), takes_rest=True),
    "structure": Slot("a name such as standard", lambda text, _: text.lower() if text[0].isalpha() else None),
    "text": _free_text("some text"),
    "reason": _free_text("a reason"),
    "value": _free_text("a value"),
    "cards": _cards("cards, by position or by name", _parse_picks),
    "wilds": _cards("ranks or cards", parse_wilds),
}
