"""The invariants of the stored data, each as a query for the rows that break it."""

from door.chips import AI_FUND, BANK, PRACTICE_BANK
from door.store.counters import COUNT_HANDS
from door.store.driver import Driver
from door.store.errors import SqlError, Unavailable
from door.store.hands import COUNT_PRUNED

MAX_EXAMPLES = 20
HOUSE_OWNERS = f"{BANK.owner}, {AI_FUND.owner}, {PRACTICE_BANK.owner}"

CHECKS = {
    "Purse({}, {}) holds {} chips, but its transfers add up to {}.": """
        SELECT owner, table_id, SUM(held), SUM(moved) FROM (
            SELECT owner, table_id, chips AS held, 0 AS moved FROM balances
            UNION ALL SELECT target_owner, target_table, 0, chips FROM transfers
            UNION ALL SELECT source_owner, source_table, 0, -chips FROM transfers
            UNION ALL SELECT owner, table_id, 0, chips FROM pruned_chips
        ) AS entries GROUP BY owner, table_id HAVING SUM(held) <> SUM(moved)""",
    "The balances add up to {}, not zero.": """
        SELECT total FROM (SELECT SUM(chips) AS total FROM balances) AS ledger WHERE total <> 0""",
    "Purse({}, {}) is overdrawn: it holds {} chips.": f"""
        SELECT owner, table_id, chips FROM balances
        WHERE chips < 0 AND NOT (table_id = 0 AND owner IN ({HOUSE_OWNERS}))""",
    "Purse({}, {}) holds {} chips at a table that is closed or missing.": """
        SELECT b.owner, b.table_id, b.chips FROM balances b LEFT JOIN tables t ON t.id = b.table_id
        WHERE b.table_id <> 0 AND b.chips <> 0 AND (t.id IS NULL OR t.closed)""",
    "Transfer {} moved {} chips between practice and real play.": f"""
        SELECT x.id, x.chips FROM transfers x
        LEFT JOIN tables s ON s.id = x.source_table LEFT JOIN tables t ON t.id = x.target_table
        WHERE COALESCE(s.practice, x.source_owner = {PRACTICE_BANK.owner})
           <> COALESCE(t.practice, x.target_owner = {PRACTICE_BANK.owner})""",
    "Player {} is still seated at the closed table with id {}.": """
        SELECT m.player, t.id FROM members m JOIN tables t ON t.id = m.table_id WHERE t.closed""",
    "Hand {} is still playing at the closed table with id {}.": """
        SELECT h.id, t.id FROM hands h JOIN tables t ON t.id = h.table_id
        WHERE h.status = 'playing' AND t.closed""",
    "{} hands were dealt, but {} are stored.": f"""
        SELECT dealt, kept FROM (
            SELECT ({COUNT_HANDS}) - ({COUNT_PRUNED}) AS dealt,
                   (SELECT COUNT(*) FROM hands) AS kept
        ) AS counts WHERE dealt <> kept""",
}


async def find_problems(driver: Driver) -> list[str]:
    problems = []
    try:
        problems += await driver.damage()
        async with driver.snapshot() as db:
            for message, sql in CHECKS.items():
                rows = await db.fetch(f"{sql} LIMIT {MAX_EXAMPLES}")
                problems += [message.format(*row) for row in rows]
    except (Unavailable, SqlError) as error:
        problems.append(f"The check could not finish: {error}")
    return problems
