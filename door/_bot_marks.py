"""How a person's bot is recognised, by its name or by its token."""

import re
import secrets

BOT_MARK = "[BOT]"  # ends a bot's name. No other account's can hold a bracket.
_TOKEN = re.compile(r"bot_[0-9a-f]{32}", re.IGNORECASE)


def is_bot_name(name: str) -> bool:
    return name.endswith(BOT_MARK)


def unmarked(name: str) -> str:
    """In any case, as a caller may type it."""
    return name[: -len(BOT_MARK)] if is_bot_name(name.upper()) else name


def new_bot_token() -> str:
    """Short enough for a 40-column screen, and one word to a double click."""
    return f"bot_{secrets.token_hex(16)}"


def holds_bot_token(text: str) -> bool:
    return _TOKEN.search(text) is not None
