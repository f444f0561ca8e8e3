"""Lessons and the glossary, laid out for a terminal of some width."""

import textwrap
from collections.abc import Iterator
from itertools import groupby

from door.screen._glossary import Term, terms
from door.screen._lessons import RANKED, Lesson, Part, ranks_lesson
from door.screen.marks import Style, cards, styled


def lesson_text(lesson: Lesson, width: int) -> str:
    lines = [line for part in lesson.parts for line in _part(part, width)]
    return "\n".join([styled(Style.HEADING, lesson.title), *lines])


def _part(part: Part, width: int) -> Iterator[str]:
    rest = [card for card in part.cards if card not in part.marked]
    shown = " ".join(filter(None, [cards(part.marked), f"({cards(rest)})" if rest else ""]))
    if part.title:
        fits = len(part.title) + len(shown) + len(part.cards) + 2 <= width  # a card is painted as two
        yield styled(Style.HEADING, part.title) + ((": " if fits else "\n  ") + shown if shown else "")
    indent = "  " if part.title else ""
    yield from _wrapped(part.text, width, indent)
    sizes = [max(map(len, column)) for column in zip(*part.rows, strict=True)]
    indent = "  " if sum(sizes) + 2 * len(sizes) <= width else ""
    for number, (first, *figures) in enumerate(part.rows):
        line = "  ".join([first.ljust(sizes[0]), *map(str.rjust, figures, sizes[1:])])
        yield indent + (line if number else styled(Style.QUIET, line))


def _wrapped(text: str, width: int, indent: str = "  ") -> list[str]:
    return textwrap.wrap(text, width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)


def term_text(term: Term, width: int) -> str:
    title = term.title
    part = Part(title, text=term.meaning)
    if term.name in RANKED:
        part = next(each for each in ranks_lesson().parts if each.title == title)
    return "\n".join(_part(part, width))


def glossary_text(width: int) -> str:
    lines = []
    for subject, group in groupby(terms(), lambda term: term.subject):
        lines += [styled(Style.HEADING, subject), *_wrapped(", ".join(term.name for term in group), width)]
    return "\n".join(lines)
