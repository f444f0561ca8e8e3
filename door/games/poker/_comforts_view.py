"""What one player may know of a table's comforts, and of a private table's night."""

from msgspec import Struct

from door.games.poker.table import Table


class Comforts(Struct, frozen=True, kw_only=True):
    chips: str = ""  # "practice chips" or "home chips", where they aren't from wallets
    status: str = ""  # why no hand is coming, such as "Paused"
    offers: tuple[str, ...] = ()  # commands that are worth a button while it isn't the viewer's turn
    in_time_bank: bool = False  # the deadline is the end of the time bank of the player on turn


NO_COMFORTS = Comforts()


def comforts_of(table: Table, player: int) -> Comforts:
    return Comforts(chips="practice chips" if table.practice else "")
