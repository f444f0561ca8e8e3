"""Callers of whose names a board gives only the first word are told apart by where they live."""

import hashlib

from door.store.accounts import Accounts, BoardIdentity

_PLACE = "place:"  # starts the hash of a location, which is kept in place of a real name's


async def placed(accounts: Accounts, who: BoardIdentity, place: str) -> BoardIdentity:
    """The first such caller has the plain alias, so their account outlives a change of drop file.

    An account that was opened without a place stays open to the word from anywhere, since nothing
    says which of its callers owns it. For that one `who` is returned as it came.
    """
    mark = _PLACE + hashlib.sha256(place.encode()).hexdigest()
    apart = f"{who.alias_key}\n{mark}"
    marks = await accounts.real_name_hashes(who.board, who.alias_key, apart)
    first = marks.get(who.alias_key, mark)
    if apart in marks or (first.startswith(_PLACE) and first != mark):
        return who._replace(alias_key=apart, real_name_hash=mark, alias_spelling="")
    return who._replace(real_name_hash=mark) if first == mark else who
