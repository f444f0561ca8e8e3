"""Each game's front, by its kind."""

from door.screen.front import Front
from door.screen.paigow.front import PAI_GOW
from door.screen.poker.front import POKER
from door.screen.table_lines import Reader, table_text
from door.screen.video.front import VIDEO

# Importing a front also registers the tellers of its events, so take `table_text` from here.
__all__ = ["FRONTS", "Reader", "table_text"]

FRONTS: dict[str, Front] = {"poker": POKER, "video": VIDEO, "paigow": PAI_GOW}
