"""Fitting the words after a verb to its patterns, and saying why they don't fit."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from commands.slots import SLOTS, Scope, Slot, keyword
from commands.spelling import quoted
from commands.verb import Form
from door.cards.card import parse_card

_PART = re.compile(r"(?P<optional>\[)?(?:<(?P<slot>\w+)>|(?P<keyword>[A-Z0-9/]+))(?(optional)\])")
_NUMBER_LIKE = re.compile(r"[-+$.]{0,2}\d")


class Shape(NamedTuple):
    """A pattern with each optional part either kept or left out, so that fitting never backtracks."""

    form: Form
    slots: tuple[Slot, ...]
    places: tuple[int | None, ...]  # each slot's index among the arguments; None for a keyword
    arity: int


def shapes_of(form: Form) -> Iterator[Shape]:
    choices: list[tuple[tuple[Slot, int | None] | None, ...]] = []
    arity = 0
    parts = form.pattern.split()
    for number, text in enumerate(parts, start=1):
        match = _PART.fullmatch(text)
        if match is None or (match["slot"] and match["slot"] not in SLOTS):
            raise ValueError(f"{text} in {form.pattern!r} is no keyword or slot")
        part = (SLOTS[match["slot"]], arity) if match["slot"] else (keyword(match["keyword"]), None)
        if part[0].takes_rest and number < len(parts):
            raise ValueError(f"{text} in {form.pattern!r} takes the rest of the line, so it must come last")
        arity += bool(match["slot"])
        choices.append((part, None) if match["optional"] else (part,))
    for choice in product(*choices):
        kept = [part for part in choice if part]
        yield Shape(form, tuple(slot for slot, _ in kept), tuple(place for _, place in kept), arity)


def fit(shape: Shape, words: list[str], line: str, scope: Scope) -> tuple[object, ...] | None:
    """The arguments, if the shape fits. `words` are the last words of `line`."""
    texts = _texts(shape, words)
    if len(texts) != len(shape.slots):
        return None
    args: list[object] = [None] * shape.arity
    for slot, place, text in zip(shape.slots, shape.places, texts, strict=True):
        if slot.verbatim:
            words_before = len(line.split()) - len(words) + len(texts) - 1
            text = line.split(None, words_before)[-1]
        value = slot.read(text, scope)
        if value is None:
            return None
        if place is not None:
            args[place] = value
    return tuple(args)


def _texts(shape: Shape, words: list[str]) -> list[str]:
    """The words, with those for a slot that takes the rest joined into one."""
    last = len(shape.slots) - 1
    if shape.slots and shape.slots[last].takes_rest and len(words) > last + 1:
        return [*words[:last], " ".join(words[last:])]
    return words


def is_near_miss(shapes: Sequence[Shape], words: list[str], scope: Scope) -> bool:
    """Whether words that fit no shape were still meant as a command."""
    if not words or _opens_with_a_card(shapes, words):
        return True
    for shape in shapes:
        # A whisper to a misspelt name must not go out to the whole room.
        if SLOTS["text"] in shape.slots:
            return True
        fitted = _fitted(shape, words, scope)
        if fitted == len(words) or _NUMBER_LIKE.match(words[fitted]):
            return True
        if fitted < len(shape.slots) == len(words) and (
            _is_only_a_typo(shape, words, fitted, scope) or _asks_for_a_game(shape, fitted)
        ):
            return True
    return _NUMBER_LIKE.match(words[0]) is not None


def _asks_for_a_game(shape: Shape, fitted: int) -> bool:
    """Keywords have led up to one, as in START SNG."""
    return SLOTS["game"] in shape.slots[1 : fitted + 1] and shape.places[0] is None


def _opens_with_a_card(shapes: Sequence[Shape], words: list[str]) -> bool:
    """In "late as usual" it is English, and not the ace of spades."""
    first, *rest = [parse_card(word.rstrip(",")) is not None for word in words]
    takes_cards = any(SLOTS[name] in shape.slots for shape in shapes for name in ("cards", "wilds"))
    return first and (takes_cards or words[0] != "as" or not rest or any(rest))


def _fitted(shape: Shape, words: list[str], scope: Scope) -> int:
    """How many of the first slots are filled."""
    count = 0
    for slot, text in zip(shape.slots, _texts(shape, words), strict=False):
        if slot.read(text, scope) is None:
            break
        count += 1
    return count


def _is_only_a_typo(shape: Shape, words: list[str], index: int, scope: Scope) -> bool:
    later = zip(shape.slots[index + 1 :], words[index + 1 :], strict=True)
    return shape.slots[index].is_typo(words[index], scope) and all(
        slot.read(word, scope) is not None for slot, word in later
    )


def cause(name: str, shapes: Sequence[Shape], words: list[str], scope: Scope) -> str:
    """What went wrong, where the shapes that fit the longest give out."""
    reach = [_fitted(shape, words, scope) for shape in shapes]
    index = max(reach)
    expected = [
        shape.slots[index]
        for shape, fitted in zip(shapes, reach, strict=True)
        if fitted == index < len(shape.slots)
    ]
    if index == len(words):
        wanted = [slot for slot in expected if slot.complain] or expected
        return f"{name} needs {_either(wanted)}."
    if not expected:
        return f"{name} has no place for {quoted(' '.join(words[index:]))}."
    word = words[index]
    slot = next((slot for slot in expected if slot.is_typo(word, scope)), None)
    if slot is None:
        stand_in = "1" if _NUMBER_LIKE.match(word) else word
        slot = max(expected, key=lambda slot: (slot.read(stand_in, scope) is not None, bool(slot.complain)))
    if slot.complain is None:
        return f"{name} expects {_either(expected)}, not {quoted(word)}."
    return slot.complain(" ".join(words[index:]) if slot.takes_rest else word, scope)


def _either(slots: list[Slot]) -> str:
    return " or ".join(dict.fromkeys(slot.wanted for slot in slots))
