"""What the room teaches."""

from commands._lessons import lesson
from commands.request import Request
from door.cards.card import card_text
from door.protocol import _lessons as wire
from door.screen._glossary import terms
from door.screen._lessons import NAMES, Part


async def lessons(request: Request, number: int | None) -> wire.Lessons:
    taught = [await lesson(request.node, name) for name in NAMES if name != "glossary"]
    return wire.Lessons(
        [wire.Lesson(each.name, each.title, list(map(_part, each.parts))) for each in taught],
        [wire.GlossaryTerm(term.title, term.also, term.subject, term.meaning) for term in terms()],
    )


def _part(part: Part) -> wire.LessonPart:
    cards, marked = list(map(card_text, part.cards)), list(map(card_text, part.marked))
    return wire.LessonPart(part.title, cards, marked, part.text, part.rows)
