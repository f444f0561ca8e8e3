"""The pool in the ledger: buy-ins go in, and refunds, bounties and prizes come out."""

from door.chips import BANK, Purse, Transfer, home_purse
from door.games.contract import Outcome
from door.games.poker._ledger import squaring_up
from door.games.poker._night_events import Ledger, LedgerRow
from door.games.tournament._state import Tournament


def collect(state: Tournament, out: Outcome, player: int, chips: int) -> None:
    """Less than zero is a refund."""
    if chips < 0:
        pay(state, out, player, -chips, "refund")
    elif chips:
        state.pool += chips
        out.transfers.append(Transfer(_home(state, player), Purse(BANK.owner, state.id), chips, "entry"))


def pay(state: Tournament, out: Outcome, player: int, chips: int, reason: str) -> None:
    if chips:
        state.pool -= chips
        out.transfers.append(Transfer(Purse(BANK.owner, state.id), _home(state, player), chips, reason))


def _home(state: Tournament, player: int) -> Purse:
    return home_purse(player, practice=state.night is not None)


def split(chips: int, ways: int) -> list[int]:
    """Odd chips go to the first."""
    return [chips // ways + (place < chips % ways) for place in range(ways)]


def ledger_of(state: Tournament) -> Ledger:
    """Until it is paid out, the pool counts as belonging to those still in."""
    if state.phase == "open":
        held = {player: entrant.paid for player, entrant in state.entrants.items()}
    else:
        left = state.players_left
        held = dict(zip(left, split(state.pool, len(left)), strict=True))
    rows = [
        LedgerRow(each.player, each.paid, each.prize + each.bounties, held.get(player, 0))
        for player, each in state.entrants.items()
    ]
    rows.sort(key=lambda row: -row.net)
    return Ledger(1, tuple(rows), tuple(squaring_up(rows)))
