"""What a name looks like, by Unicode's confusables data (UTS #39). Look-alikes share a skeleton."""

import unicodedata
from functools import cache


def skeletons(name: str) -> tuple[str, str]:
    """As written, and in lower case.

    `I` passes for `l` but `i` doesn't, and names ignore case. One skeleton would either let `Bi11` in beside
    `BILL`, or keep `Kal` out beside `Kai`.
    """
    return _skeleton(name), _skeleton(name.casefold())


def _skeleton(name: str) -> str:
    # NFD is the standard's. NFKD then adds the forms that its data leaves out, such as full-width letters.
    for form in ("NFD", "NFKD"):
        name = _bare("".join(map(_prototype, unicodedata.normalize(form, name))))
    # A prototype can lie outside the encoding of an older PostgreSQL database that holds the name itself.
    return name.casefold().encode("ascii", "backslashreplace").decode()


def _bare(text: str) -> str:
    """Without accents, which ASCII terminals drop, or the direction marks in the library's data."""
    parts = unicodedata.normalize("NFD", text)
    return "".join(char for char in parts if unicodedata.category(char) not in ("Mn", "Cf"))


@cache
def _prototype(char: str) -> str:
    """The library lists each pair both ways round, so a prototype is known by having many partners."""
    from confusable_homoglyphs.confusables import confusables_data  # Only a new account needs it.

    partners = [str(each["c"]) for each in confusables_data.get(char, ())]
    if len(partners) != 1:
        return char
    [partner] = partners
    if len(partner) > 1 or len(confusables_data[partner]) > 1:
        return partner
    return min(char, partner)
