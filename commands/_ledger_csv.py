"""A ledger for a spreadsheet."""

import csv
from io import StringIO

from door.games.poker._night_events import Ledger

_FORMULA_STARTS = ("=", "+", "-", "@")


def ledger_csv(ledger: Ledger) -> str:
    text = StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(("player", "bought", "cashed", "stack", "net"))
    for row in ledger.rows:
        name = "'" * row.player.name.startswith(_FORMULA_STARTS) + row.player.name
        writer.writerow((name, row.bought, row.cashed, row.stack, row.net))
    return text.getvalue()
