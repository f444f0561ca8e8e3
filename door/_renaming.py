"""What becomes of a name when its account is renamed or deleted."""

import re

from door._bot_marks import BOT_MARK, is_bot_name


def renamed_in(text: str, old: str, new: str) -> str:
    """Not as a part of another's name: Ann is neither Anna, Mary-Ann nor Ann@BBS."""
    word = rf"(?<![\w#])(?<!\w[.@-]){re.escape(old)}(?![\w#]|[.@\[-]\w)"
    return re.sub(word, lambda _: new, text, flags=re.IGNORECASE)


def name_when_deleted(player: int, old: str) -> str:
    """No living account's name holds a #."""
    return f"deleted#{player}{BOT_MARK * is_bot_name(old)}"
