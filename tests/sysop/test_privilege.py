import re

from commands.grammar import Command
from commands.patterns import shapes_of
from commands.slots import Scope
from commands.verb import Access
from commands.vocabulary import GRAMMAR
from tests.calls.scenes import seated
from tests.nodes.database import sql

SAMPLES = ("alice", "1", "2", "20", "holdem", "Ks", "#side", "help", "pot", "4QQQQ4QQQQ", "bell", "plain")
HINTS = {
    "key": "chips.starting",
    "address": "203.0.113.7",
    "machine": "1",
    "games": "holdem razz",
    "verb": "fold",
    "topic": "chat",
    "action": "/wave",
    "clock": "20:00",
    "date": "2030-12-31",
}
GUARDED = "accounts balances transfers tables members hands deeds sanctions settings bulletins logins"


def lines_for(verb, games):
    """Each form with and without each of its optional parts."""
    for form in verb.forms:
        slots = re.findall(r"<(\w+)>", form.pattern)
        for shape in shapes_of(form):
            words = [
                slot.wanted if place is None else HINTS.get(slots[place]) or sample(slot, games)
                for slot, place in zip(shape.slots, shape.places, strict=True)
            ]
            yield " ".join([f"/{verb.name}", *words])


def sample(slot, games):
    return next(text for text in SAMPLES if slot.read(text, Scope(games, {"help": None})) is not None)


async def test_an_ordinary_caller_is_refused_every_form_of_every_guarded_verb(pub):
    alice, bob = await seated(pub, "alice", "bob")
    await alice.do("start tournament")
    games = pub.node.cardroom.variants
    guarded = [verb for verb in GRAMMAR.verbs if verb.access is not Access.ANYONE]
    assert {"KILL", "BAN", "CONFIG", "SHUTDOWN", "DEAL", "ANTE"} <= {verb.name for verb in guarded}
    lines = [line for verb in guarded for line in lines_for(verb, games)]
    assert all(isinstance(GRAMMAR.parse(line, games), Command) for line in lines)

    def everything():
        return [sql(pub.state, f"SELECT * FROM {table}") for table in GUARDED.split()]

    before = everything()
    allowed = []
    for line in [*lines, "/MOTD hello", "/MOTD OFF", "/DEALER bob", "/DEALER OFF"]:
        if not re.search("Only (a sysop|the dealer|the host)", reply := await bob.do(line)):
            allowed.append((line, reply))
    assert allowed == []
    assert everything() == before
    assert await alice.news() == ""
