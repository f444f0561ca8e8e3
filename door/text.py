"""What a caller types stays text."""

import re
import unicodedata

MAX_MARKS = 4  # More accents than this on one letter only spill into the lines above and below.
MAX_ZERO_WIDTH = 8  # A regional flag is an emoji and six invisible tags.

ESCAPE_SEQUENCE = re.compile(
    r"""
      (?: \x1b\[ | \x9b ) [0-?]* [ -/]* [@-~]?
    | (?: \x1b[\]PX^_] | [\x90\x98\x9d-\x9f] ) [^\x07\x1b\x9c]* (?: [\x07\x9c] | \x1b\\ )?
    | \x1b [ -/]* [0-~]?
    """,
    re.VERBOSE,
)
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f"
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f"  # writing direction
    r"\u2028\u2029\ufeff"  # line and paragraph separators, byte order mark
    r"\ud800-\udfff"
    r"\ue000-\uf8ff\U000f0000-\U0010ffff]"  # private use: the screen layer's markup
)


def clean(text: str) -> str:
    """Remove whatever could move a cursor, restyle a screen or reorder a line."""
    if text.isascii() and text.isprintable():
        return text
    text = ESCAPE_SEQUENCE.sub("", text).replace("\t", " ")
    return _bound_marks(_UNSAFE.sub("", text))


def _bound_marks(text: str) -> str:
    kept = []
    run = 0
    for char in text:
        category = unicodedata.category(char)
        if category in ("Mn", "Me", "Cf"):
            if run >= (MAX_ZERO_WIDTH if category == "Cf" else MAX_MARKS):
                continue
            run += 1
        else:
            run = 0
        kept.append(char)
    return "".join(kept)
