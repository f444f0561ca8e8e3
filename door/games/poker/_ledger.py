"""A night's ledger: who is up, who is down, and who would hand what to whom."""

from collections.abc import Iterator, Sequence

from door.games.poker._night_events import Ledger, LedgerRow, Payment
from door.games.poker.table import Table


def nights_stream(table_id: int) -> str:
    """Holds the ledger of each night that has ended."""
    return f"nights:{table_id}"


def ledger_of(table: Table) -> Ledger:
    assert table.night
    stacks = {chair.player.id: chair.chips for chair in table.chairs}
    rows = [
        LedgerRow(book.player, book.bought, book.cashed, stacks.get(book.player.id, 0))
        for book in table.night.books
    ]
    rows.sort(key=lambda row: -row.net)
    return Ledger(table.night.number, tuple(rows), tuple(squaring_up(rows)))


def squaring_up(rows: Sequence[LedgerRow]) -> Iterator[Payment]:
    """Fewer payments than players: equal amounts pair off, and then the biggest."""
    left = {row.player: row.net for row in rows if row.net}
    while left:
        pairs = ((payer, payee) for payer in left for payee in left if 0 < left[payee] == -left[payer])
        payer, payee = next(pairs, (min(left, key=left.__getitem__), max(left, key=left.__getitem__)))
        chips = min(-left[payer], left[payee])
        if chips <= 0:
            return
        yield Payment(payer, payee, chips)
        left[payer] += chips
        left[payee] -= chips
        left = {player: net for player, net in left.items() if net}
