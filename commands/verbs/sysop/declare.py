"""What the sysop's verbs have in common."""

from commands.verb import Access, Form, Verb

TOPIC = "Sysop"


def sysop_verb(name: str, summary: str, *forms: Form, detail: str = "", slash_only: bool = True) -> Verb:
    return Verb(name, TOPIC, summary, forms, access=Access.SYSOP, detail=detail, slash_only=slash_only)
