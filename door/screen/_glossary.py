"""What the room's words mean."""

import re
from functools import cache

from msgspec import Struct, yaml

from door.files import data_path
from door.words import capital


class Term(Struct, frozen=True):
    name: str
    also: list[str]
    subject: str
    meaning: str

    @property
    def title(self) -> str:
        return capital(self.name)


def term_key(text: str) -> str:
    """The same for ALL IN, all-in and "allin?"."""
    return re.sub(r"[-\s']", "", text.lower()).rstrip("?!")


@cache
def terms() -> list[Term]:
    subjects = yaml.decode(data_path("glossary.yaml").read_bytes(), type=dict[str, dict[str, str]])
    found = []
    for subject, meanings in subjects.items():
        for names, meaning in meanings.items():
            name, *also = names.split(", ")
            found.append(Term(name, also, subject, meaning))
    return found


@cache
def by_name() -> dict[str, Term]:
    return {name.lower(): term for term in terms() for name in (term.name, *term.also)}


@cache
def _by_key() -> dict[str, Term]:
    return {term_key(name): term for name, term in by_name().items()}


def find_term(text: str) -> Term | None:
    key = term_key(text)
    return next(filter(None, map(_by_key().get, (key, key.removesuffix("s"), f"{key}s"))), None)
