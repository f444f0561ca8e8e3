"""What this program is, for `--version`, ABOUT and the page."""

from functools import cache


@cache
def version() -> str:
    """As installed, so `pyproject.toml` is its one source."""
    from importlib import metadata  # slow to import, and a door starts for every call

    return metadata.version("pokerdoor")
