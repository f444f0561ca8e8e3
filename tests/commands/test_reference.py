from pathlib import Path

from commands.dispatch import GRAMMAR
from commands.reference import reference

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"


def test_the_reference_is_up_to_date():
    assert PAGE.read_text() == reference(), "Run: python -m commands.reference > docs/commands.md"


async def test_the_reference_says_what_help_says(pub):
    alice, page = await pub.call("alice"), PAGE.read_text()
    listed = await alice.do("help all")
    for verb in filter(lambda verb: verb.topic, GRAMMAR.verbs):
        assert verb.name in listed
        usage, *explanation = (await alice.do(f"/help /{verb.name}")).split("\n")
        assert all(f"`{form}`" in page for form in usage.replace(", or ", ", ").split(", "))
        assert all(line.strip() in page for line in explanation if "At " not in line[:5])
