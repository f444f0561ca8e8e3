"""Which rules versions a game can play."""

from door.errors import Refusal


def require_known(version: int, latest: int) -> None:
    """A game keeps every earlier version's behaviour, since stored hands must replay for good."""
    if not 1 <= version <= latest:
        advice = f" It knows up to version {latest}: upgrade pokerdoor." if version > latest else ""
        raise Refusal(f"The hand was played under rules version {version}, which this release lacks.{advice}")
