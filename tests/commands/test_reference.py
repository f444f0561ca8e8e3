from pathlib import Path

from commands.reference import reference
from commands.vocabulary import ALL_VERBS, GRAMMAR

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"


def test_the_reference_is_up_to_date():
    assert PAGE.read_text() == reference(), "Run: python -m commands.reference > docs/commands.md"


async def test_the_reference_says_what_help_says(pub):
    alice, page = await pub.call("alice"), PAGE.read_text()
    listed = await alice.do("help all")
    for verb in filter(lambda verb: verb.topic, GRAMMAR.verbs):
        assert verb.name in listed
        own, *elsewhere = (await alice.do(f"/help /{verb.name}")).split("\nAt other tables ")
        names = {verb.name, *verb.aliases}
        others = [each for each in ALL_VERBS if each.topic and names & {each.name, *each.aliases}]
        others.remove(verb)
        assert elsewhere == [f"({each.topic}): {each.usage}\n  {each.summary}." for each in others]
        assert all(f"`{each.usages[-1]}` | {each.summary}." in page for each in others)
        usage, *explanation = own.split("\n")
        assert all(f"`{form}`" in page for form in usage.replace(", or ", ", ").split(", "))
        assert all(line.strip() in page for line in explanation)
