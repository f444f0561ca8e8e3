"""The command reference, from what HELP reads: python -m commands.reference > docs/commands.md"""

from commands.verbs.helping import notes
from commands.vocabulary import ALL_VERBS

_HEAD = """# Commands

Type them in any case. A slash before one is optional, unless it is shown. Words in [brackets] can be left
out, and lower-case words stand for your own. `python -m commands.reference` makes this page from `HELP`.
"""


def reference() -> str:
    parts = [_HEAD]
    for topic in dict.fromkeys(verb.topic for verb in ALL_VERBS if verb.topic):
        parts.append(f"\n## {topic}\n\n| Command | Job |\n|---|---|\n")
        for verb in ALL_VERBS:
            if verb.topic == topic:
                forms = "<br>".join(f"`{form}`" for form in verb.usages)
                parts.append(f"| {forms} | {' '.join([f'{verb.summary}.', *notes(verb)])} |\n")
    return "".join(parts)


if __name__ == "__main__":
    print(reference(), end="")
