"""What a caller may be called."""

import re
import unicodedata

from door.errors import Refusal

LONGEST = 20

# Words that the door itself says, or that commands take in place of a name.
_RESERVED = (
    "ai",
    "bot",
    "house",
    "thehouse",
    "dealer",
    "admin",
    "system",
    "pokerdoor",
    "you",
    "all",
    "on",
    "off",
)
_LOOKALIKES = str.maketrans("013457", "oieast")


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _bare(name: str) -> str:
    return "".join(
        char for char in unicodedata.normalize("NFKD", name_key(name)) if not unicodedata.combining(char)
    )


def _skeleton(word: str) -> str:
    return re.sub(r"[^a-z0-9]", "", word).translate(_LOOKALIKES)


def check_name(name: str, *, sysop: bool = False) -> None:
    bare = _bare(name)
    if not re.fullmatch(rf"[a-zæøðþł][a-zæøðþł0-9_.-]{{1,{LONGEST - 1}}}", bare):
        raise Refusal(
            f"A name is 2 to {LONGEST} characters and starts with a letter. "
            "It may hold Latin letters, digits, dots, dashes and underscores."
        )
    marked = not {"ai", "bot"}.isdisjoint(re.split(r"[_.-]", bare))
    if _skeleton(bare) in _RESERVED or marked or ("sysop" in _skeleton(bare) and not sysop):
        raise Refusal(f"The name {name} could be taken for an AI, the house or the sysop. Choose another.")
