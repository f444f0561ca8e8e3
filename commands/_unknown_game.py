"""Telling the name of a game that we don't have from a sentence that starts like a command."""

from collections.abc import Iterator, Sequence

from commands.choices import squeezed
from commands.patterns import Shape, cause, is_near_miss
from commands.slots import SLOTS, Scope, Slot, whole_number
from commands.spelling import one_typo_from_any

_LONGEST_NAME = 4  # in words
# With one of these, or a word in -ing, it is talk: "game over", "pick me", "start holdem anyone".
_EVERYDAY_WORDS = """
a again already an and any anybody anyone are away call chat everyone first for games guys he her here him
i in is it later me more my next night no now of off on one out over please pls plz quick slow someone
soon that the them then there this time to today tomorrow tonight too up us wanted was we what when who
with without yet you your
"""
_EVERYDAY = frozenset(_EVERYDAY_WORDS.split())


def unknown_game(name: str, shapes: Sequence[Shape], words: list[str], scope: Scope) -> str | None:
    """What to say, if words that fit no shape of the verb `name` were meant as a game."""
    places = list(_places_for_a_game(shapes, words, scope))
    if not places:
        return None
    place, slot = max(places, key=lambda found: found[0])
    typed = words[place:]
    if len(typed) > 1 and whole_number(typed[-1]) is not None:
        typed = typed[:-1]
    if (
        typed[1:]
        and slot is SLOTS["game"]
        and slot.read(typed[0], scope)
        and is_near_miss(shapes, words, scope)
    ):
        return None  # The game is right, and its chips are wrong.
    known = scope.games if slot is SLOTS["game"] else " ".join(scope.machines).lower().split()
    text = " ".join(typed)
    if not _reads_as_a_name(typed, set(known)) or slot.read(text, scope) is not None:
        return None
    return slot.complain(text, scope) if typed[1:] and slot.complain else cause(name, shapes, words, scope)


def _places_for_a_game(shapes: Sequence[Shape], words: list[str], scope: Scope) -> Iterator[tuple[int, Slot]]:
    """Those that the words lead up to, as SNG does in START SNG."""
    for shape in shapes:
        for place, (slot, word) in enumerate(zip(shape.slots, words, strict=False)):
            if slot in (SLOTS["game"], SLOTS["machine"]):
                yield place, slot
            if slot.read(word, scope) is None:
                break


def _reads_as_a_name(typed: list[str], known: set[str]) -> bool:
    """One word does. A few do if they hold a name that we know, as "texas holdem" and "high low" do."""
    words = [word.lower() for word in typed]
    if not 0 < len(words) <= _LONGEST_NAME or any(
        word in _EVERYDAY or word.endswith("ing") or not word[0].isalnum() or not word[-1].isalnum()
        for word in words
    ):
        return False
    if len(words) == 1:
        return True
    spellings = {squeezed(word).replace("'", "") for word in (*words, "".join(words))}
    return not known.isdisjoint(spellings) or one_typo_from_any("".join(words), known)
