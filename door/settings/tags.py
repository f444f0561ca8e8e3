"""The short name that keeps one bulletin board's accounts apart from another's."""

import re

DEFAULT_TAG = "BBS"
TAG_RULE = "1 to 12 letters, digits, dashes and underscores, starting with a letter or digit"


def is_tag(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,11}", text) is not None
