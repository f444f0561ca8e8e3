"""The name of a poker hand, in a sentence."""


def with_article(name: str) -> str:
    return f"a {name}" if name.startswith(("pair", "straight", "flush", "full", "royal")) else name
