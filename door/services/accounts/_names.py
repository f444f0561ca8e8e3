"""What a caller may be called."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

from door._bot_marks import BOT_MARK, unmarked
from door.errors import Refusal

LONGEST = 20

# Who speaks for the door. No word of a name may be one of these.
_ROLES = ("ai", "bot", "house", "dealer", "admin", "administrator", "system", "pokerdoor")
_ROLE = re.compile(rf"(the|real)*({'|'.join(_ROLES)})")
# Words that the door says, or that commands take, in place of a name.
_KEYWORDS = ("you", "all", "on", "off")
_LOOKALIKES = str.maketrans("013457øðþł", "oieastodpl")


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _unaccented(name: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", name) if not unicodedata.combining(char))


def _skeleton(word: str) -> str:
    return re.sub(r"[_.-]", "", word.casefold()).translate(_LOOKALIKES)


def _claims_a_role(name: str, but: str = "") -> bool:
    """Only whole words count, so Abbot and Whitehouse pass where PokerBot and house_2 don't."""
    words = re.split(r"[_.-]", name)
    humps = re.findall(r"[A-Z]+(?![a-zæøðþł])|[A-Z]?[a-zæøðþł]+", name)
    for word in (name, *words, *humps):
        # Each digit at the end may be a letter in disguise, or part of a serial number.
        for end in range(len(word.rstrip("0123456789_.-")), len(word) + 1):
            if (role := _ROLE.fullmatch(_skeleton(word[:end]))) and role[2] != but:
                return True
    return False


def check_name(name: str, *, sysop: bool = False, bot: bool = False) -> None:
    bare, longest = _unaccented(name), LONGEST - len(BOT_MARK) * bot
    if not re.fullmatch(rf"[a-zæøðþł][a-zæøðþł0-9_.-]{{1,{longest - 1}}}", bare.casefold()):
        raise Refusal(
            f"A name is 2 to {longest} characters and starts with a letter. "
            "It may hold Latin letters, digits, dots, dashes and underscores."
        )
    if _claims_a_role(bare, but="bot" * bot) or ("sysop" in _skeleton(bare) and not sysop):
        raise Refusal(
            f"The name {name} could be taken for an AI, the house, the dealer or the sysop. Choose another."
        )
    if is_keyword(bare):
        raise Refusal(f"The name {name} could be taken for a word that commands use. Choose another.")


def is_keyword(word: str) -> bool:
    return _skeleton(word) in _KEYWORDS


def spelling(alias: str) -> str:
    """The same for `José O'Neil` and `jose_oneil`."""
    return "_".join(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", _unaccented(alias).casefold())))


def poses(alias: str) -> bool:
    bare = "_".join(re.findall(r"\w+", _unaccented(alias)))
    return _claims_a_role(bare) or "sysop" in _skeleton(bare)


def board_names(alias: str, board: str) -> Iterator[tuple[str, str, str]]:
    """Names for a board's caller, best first, each with its key and spelling. No local name has an @."""
    words = re.findall(r"\w+(?:[.'-]\w+)*", unicodedata.normalize("NFKC", alias))
    stem = "_".join(word for word in words if not poses(word))[:LONGEST].strip("_.'-")
    # A letter of another script could stand in for a Latin one that `poses` would have caught.
    scripts = {unicodedata.name(char, "").partition(" ")[0] for char in stem if char.isalpha()}
    if stem.lower() in ("", "the") or poses(stem) or ("LATIN" in scripts and scripts & {"GREEK", "CYRILLIC"}):
        stem = "Caller"
    for number in count(1):
        numbered = f"{stem}{number}" if number > 1 else stem
        yield f"{numbered}@{board}", name_key(f"{numbered}@{board}"), spelling(numbered)


def mention_key(name: str) -> str:
    """The word in chat that calls for this caller's attention."""
    return name_key(unmarked(name).partition("@")[0])
