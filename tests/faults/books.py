"""Counts the chips, apart from the product's own check."""

from tests.faults.receipts import GAMES
from tests.nodes.database import sql


async def check_chips(store, state):
    """Each caller has what they were given, plus what they won. Each table has what the ledger says."""
    [(total,)] = sql(state, "SELECT COALESCE(SUM(chips), 0) FROM balances")
    assert total == 0, f"chips: the balances add up to {total}"
    strays = sql(
        state,
        """SELECT owner, SUM(chips) FROM (
            SELECT owner, chips, table_id FROM balances
            UNION ALL SELECT target_owner, -chips, target_table FROM transfers
                WHERE hand_id IS NOT NULL OR target_table = 0 AND source_table = 0
            UNION ALL SELECT source_owner, chips, source_table FROM transfers WHERE hand_id IS NOT NULL
        ) WHERE owner > 0 AND table_id NOT IN (SELECT id FROM tables WHERE practice)
        GROUP BY owner HAVING SUM(chips) <> 0""",
    )
    assert not strays, f"chips: these callers are out by these amounts: {strays}"
    for row, ledger in await store.tables.with_stacks():
        game = GAMES[row.kind]
        table = game.decode(row.state)
        stacks = {owner: chips for owner, chips in game.stacks(table).items() if chips}
        assert stacks == ledger, f"chips: table {row.number} has {stacks}, and the ledger {ledger}"
        if row.kind == "poker" and table.hand:
            opening = (await store.hands.load(table.hand.setup.hand_id)).opening_stacks
            held = {seat.player.id: seat.stack + seat.stake for seat in table.hand.seats}
            assert held == opening, f"chips: table {row.number} dealt to {opening}, and now has {held}"
