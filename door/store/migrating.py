"""The numbered scripts that build each database's schema."""

from pathlib import Path


def scripts_for(database: str) -> list[str]:
    paths = sorted((Path(__file__).parent / "migrations" / database).glob("*.sql"))
    return [path.read_text(encoding="utf-8") for path in paths]
