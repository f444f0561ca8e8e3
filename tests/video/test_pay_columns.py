"""A pay table keeps its five columns on a screen of 80."""

import re

from door.games.video.gam import GAMES_FILE, site_games
from door.games.video.paytable import PayLine, PayTable
from door.screen.canvas import cells_of
from door.screen.marks import PLAIN
from door.screen.video.lines import pay_rows, pays_text

LONG = "Royal Flush of the Most Splendid and Exalted Kind Ever Dealt"


async def test_every_machine_shows_every_name_and_pay(dial):
    alice = await dial("alice", size=(80, 24))
    for number, table in enumerate(site_games(None).values(), 1):
        await alice.do(f"video {number}", f"machine: {re.escape(table.name)}")
        for name, pays, _ in pay_rows(table):
            await alice.until(" +".join([re.escape(name), *map(str, pays)]))


async def test_a_sysops_long_names_and_pays_are_shortened(pub, dial):
    (pub.state / GAMES_FILE).write_text(f"[Palace]\n{LONG}; RF; 250000; 4000000\nFlush; FL; 6\n")
    alice = await dial("alice", size=(80, 24))
    await alice.do("video palace", "Royal Flush of the.* 250K 500K 750K 1M 4M")
    await alice.until("Flush +6 +12 +18 +24 +30")


def test_plain_lines_fit_and_line_up():
    lines = (PayLine(LONG, "RF", 10**9, 5 * 10**9), PayLine("同花", "FL", 6, 30))
    head, name, royal, flush = pays_text(PayTable("Palace", lines)).translate(PLAIN).split("\n")
    assert name.strip() == LONG
    assert royal.split() == [str(units * 10**9) for units in range(1, 6)]
    assert len(head) == len(royal) == len(cells_of(flush)) < 80
