"""Invite codes and their links, as lines of text."""

import re

from door.screen.marks import Style, styled


def code_line(code: str) -> str:
    return f"{styled(Style.HEADING, 'Invite code:')} {styled(Style.COMMAND, code)}"


_CODE_LINE = re.compile(f"^(.*?){code_line('([0-9A-Z]+)')}$", re.MULTILINE)  # Typed text has no styles.


def with_links(text: str, public_url: str) -> str:
    """Each invite code with its link under it. The page's address is a setting, so no event holds it."""
    if not public_url:
        return text
    start = f"{styled(Style.HEADING, 'Invite link:')} {public_url.rstrip('/')}/t/"
    return _CODE_LINE.sub(lambda line: f"{line[0]}\n{line[1]}{start}{line[2]}", text)
