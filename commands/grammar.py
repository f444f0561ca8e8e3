"""What a line means: a command, chat, or a near miss that gets the verb's usage.

A line marked with a slash or POKER is always a command. An unmarked one is a command if it fits a
verb, and chat unless it nearly does. Nothing is ever guessed at, because a wrong guess costs chips.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from commands._unknown_game import unknown_game
from commands.patterns import cause, fit, is_near_miss, shapes_of
from commands.slots import Scope, no_verb, not_whole_number, verb_key, whole_number
from commands.spelling import one_typo
from commands.verb import Form, Verb

_PREFIX = "poker"
_SECRET = "password"
_WHISPER = "whisper"
# Slips for WHISPER and /MSG besides a typo: a wrong key for the slash, or a lost space.
_WHISPER_SLIP = re.compile(r"\W*(?:whisper(?!(?:ed|ing|ers?|s)\b)|(?:msg|mgs|smg|mssg|msgg)\b)|[\\.?]reply$")


@dataclass(frozen=True, slots=True)
class Command:
    verb: Verb
    form: Form
    args: tuple[object, ...]  # one for each slot, None where an optional one was left out
    table: int | None


@dataclass(frozen=True, slots=True)
class Chat:
    text: str


@dataclass(frozen=True, slots=True)
class Misfit:
    message: str
    verb: Verb | None


@dataclass(frozen=True, slots=True)
class Line:
    """A typed line, split into its parts."""

    text: str
    body: str  # ends with the words as they were typed, spacing and all
    explicit: bool  # it is marked as a command
    number: str | None  # the digits before the verb
    words: list[str]  # from the verb on

    def naming(self, name: str, count: int) -> "Line":
        """With one name in place of the first words after the verb."""
        tail = self.body.split(None, len(self.body.split()) - len(self.words) + 1 + count)[-1]
        rest = self.words[1 + count :]
        body = " ".join([self.words[0], name, *[tail] * bool(rest)])
        return replace(self, body=body, words=[self.words[0], name, *rest])


class Grammar:
    def __init__(self, verbs: Iterable[Verb], everywhere: Iterable[Verb] = ()) -> None:
        """`everywhere` also has the verbs of other games' tables, whose names these may have taken."""
        self.verbs = tuple(verbs)
        self.everywhere = tuple(everywhere) or self.verbs
        self._named: dict[str, Verb] = {}
        for verb in self.verbs:
            for name in map(verb_key, (verb.name, *verb.aliases)):
                if self._named.setdefault(name, verb) is not verb:
                    raise ValueError(f"Two verbs are called {name.upper()}")
        self._slashed = {verb_key(name) for verb in self.verbs for name in verb.aliases if name[0] == "/"}
        phrases = {name: verb for name, verb in self._named.items() if " " in name}
        self._phrase_starts = {name.split()[0] for name in phrases}
        self._spellings = {name.replace(" ", "-"): verb for name, verb in phrases.items()} | self._named
        self._shapes = {
            verb.name: [shape for form in verb.forms for shape in shapes_of(form)] for verb in self.verbs
        }
        self._alone: dict[str, Command] = {}  # lines that are only a verb, as most moves are

    @property
    def names(self) -> Collection[str]:
        """Every name and alias, in lower case."""
        return self._named.keys()

    def find(self, word: str) -> Verb | None:
        """The verb with this name or alias, in any case, with or without its slash."""
        return self._spellings.get(verb_key(word))

    def parse(
        self,
        line: str,
        games: Collection[str],
        machines: Collection[str] = (),
        house: Mapping[str, int] | None = None,
    ) -> Command | Chat | Misfit | None:
        """None for a blank line. It may name poker `games`, given in lower case, and video `machines`."""
        split = self.split(line)
        return None if split is None else self.interpret(split, games, machines, house)

    def split(self, line: str) -> Line | None:
        line = line.strip()
        if not line:
            return None
        explicit = line[0] == "/"
        body = line[1:] if explicit else line
        # A move copied from a prompt brings the prompt's punctuation with it.
        words = (body[:-1] if line[-1] in ".," and body[-2:-1].isalnum() else body).split()

        if len(words) > 1 and words[0].lower() == _PREFIX and (explicit or self._opens_command(words[1:])):
            explicit, words = True, words[1:]
        number = None
        if words and _is_digits(words[0]):
            number, words = words[0], words[1:]
        return Line(line, body, explicit, number, words)

    def interpret(
        self, line: Line, games: Collection[str], machines: Collection[str], house: Mapping[str, int] | None
    ) -> Command | Chat | Misfit:
        explicit, number, words = line.explicit, line.number, line.words
        verb, rest = self._leading_verb(words)

        secret = bool(words) and words[0].lower().startswith(_SECRET)
        if verb is None or (not explicit and (verb.slash_only or words[0].lower() in self._slashed)):
            if secret:
                return _kept_secret(self.find(_SECRET))
            if explicit:
                return Misfit(self._no_command(words, number), None)
            if _is_mistyped_whisper(words) and (whisper := self.find(_WHISPER)):
                reason = "That looks like a mistyped whisper, so it was not sent. To chat, put SAY before it."
                return Misfit(f"{reason} Usage: {whisper.usage}", whisper)
            return Chat(line.text)

        table = None if number is None else whole_number(number)
        if number is not None and table is None:
            return Misfit(f"No table has that number: {not_whole_number(number)}", verb)
        alone = table is None and not rest
        if alone and (command := self._alone.get(verb.name)):
            return command
        scope = Scope(games, self._named, machines, explicit, house or {})
        shapes = self._shapes[verb.name]
        for shape in shapes:
            if (args := fit(shape, rest, line.body, scope)) is not None:
                command = Command(verb, shape.form, args, table)
                if alone:
                    self._alone[verb.name] = command
                return command
        if secret:
            return _kept_secret(verb)
        if lacking := unknown_game(verb.name.upper(), shapes, rest, scope):
            return Misfit(f"{lacking} Usage: {verb.usage}", verb)
        if explicit or (not verb.opens_sentences and is_near_miss(shapes, rest, scope)):
            return Misfit(f"{cause(verb.name.upper(), shapes, rest, scope)} Usage: {verb.usage}", verb)
        return Chat(line.text)

    def _opens_command(self, words: list[str]) -> bool:
        return (
            _is_digits(words[0])
            or (self._leading_verb(words)[0] is not None and words[0].lower() not in self._slashed)
            or words[0].lower().startswith(_SECRET)
        )

    def _leading_verb(self, words: list[str]) -> tuple[Verb | None, list[str]]:
        if not words:
            return None, words
        first = words[0].lower()
        if first in self._phrase_starts and len(words) > 1:
            verb = self._spellings.get(f"{first} {words[1].lower()}")
            if verb is not None:
                return verb, words[2:]
        return self._spellings.get(first), words[1:]

    def _no_command(self, words: list[str], number: str | None) -> str:
        if words:
            return no_verb(words[0], self._named)
        return f"A command must follow the {'table number' if number else 'slash'}. HELP lists the commands."


def _is_digits(word: str) -> bool:
    return word.isascii() and word.isdigit()


def _is_mistyped_whisper(words: list[str]) -> bool:
    if words and words[0].lower() == _PREFIX:
        words = words[1:]
    if len(words) < 2:
        return False
    first = words[0].lower()
    return _WHISPER_SLIP.match(first) is not None or (len(words) > 2 and one_typo(first, _WHISPER))


def _kept_secret(verb: Verb | None) -> Misfit:
    usage = f" Usage: {verb.usage}" if verb else ""
    return Misfit(f"That line may hold a password, so it was not sent to anyone.{usage}", verb)
