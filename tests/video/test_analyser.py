import random
import subprocess
from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import comb
from pathlib import Path

import pytest

from benchmarks.video import build, c_return
from door.bots.video.analyser import analyse, holds
from door.bots.video.deals import distinct_deals
from door.cards.card import RANKS, parse_cards
from door.games.video.gam import MOST_PAY, read_gam, site_games
from door.games.video.paytable import CODES, PayLine, PayTable

GAMES = site_games(None)
JACKS = GAMES["Jacks or Better"]
SHARED = Path(__file__).parents[3] / "shared"
RETURNS = {
    "Jacks or Better": 99.543904,
    "Jacks or Better - Bonus": 99.165973,
    "Jacks or Better - Double Bonus": 98.813526,
    "Kings or Better - Triple Bonus": 98.519232,
    "Joker Poker": 101.000055,
    "Deuces Wild": 102.666151,
    "Deuces Wild - Full Pay": 100.761961,
    "Deuces Deluxe": 100.235879,
    "7's Wild": 98.798834,
    "Deuces & Joker Wild": 99.067538,
}
needs_shared = pytest.mark.skipif(not SHARED.exists(), reason="the reference files aren't on this machine")


def odd_table(seed, codes=CODES, most=MOST_PAY):
    rng = random.Random(seed)
    lines = [
        PayLine(rng.choice(RANKS), code, rng.randint(1, most), rng.randint(1, most))
        for code in sorted(codes)
        if rng.random() < (0.2 if code[0] in "345" and code[1] in RANKS else 0.7)
    ]
    return PayTable("Odd", tuple(lines), tuple(sorted(rng.sample(range(13), seed % 4))), seed // 4 % 2)


def check_by_drawing(table, cards, units, fewest_held):
    rest = [card for card in table.deck() if card not in cards]
    for hold in holds(table, cards, units):
        if len(hold.positions) >= fewest_held:
            kept = tuple(cards[position - 1] for position in hold.positions)
            ends = Counter(table.line_for(kept + drawn, units) for drawn in combinations(rest, 5 - len(kept)))
            assert hold.counts == tuple(ends[line] for line in range(len(table.lines)))
            assert hold.draws == ends.total()
            paid = sum(line.pays(units) * ends[index] for index, line in enumerate(table.lines))
            assert hold.value == float(Fraction(paid, hold.draws * units))


@pytest.mark.parametrize("name", RETURNS)
def test_the_known_returns(name):
    assert analyse(GAMES[name]).percent == pytest.approx(RETURNS[name], abs=1e-6)


@needs_shared
def test_the_returns_of_the_dos_sample():
    found = [analyse(table).percent for table in read_gam(SHARED / "samples/games.gam").values()]
    assert found == pytest.approx([93.735827, 99.138752], abs=1e-6)


def test_the_published_variance_and_royal_cycle():
    analysis = analyse(JACKS)
    assert (round(analysis.variance, 4), round(1 / analysis.frequencies[0])) == (19.5147, 40391)


def test_the_distinct_deals_stand_for_every_deal():
    assert sum(len(batch.weights) for batch in distinct_deals(JACKS)) == 134_459
    for table in (JACKS, odd_table(7)):
        assert sum(batch.weights.sum() for batch in distinct_deals(table)) == comb(len(table.deck()), 5)


def test_the_worked_values():
    assert round(holds(JACKS, parse_cards("Th Ah Kh Jh 3c"), 5)[0].value, 2) == 18.49
    assert round(holds(JACKS, parse_cards("2c 4c 7c 9c Td"), 5)[0].value, 2) == 1.15
    pair, straight, other_straight, *rest = holds(JACKS, parse_cards("4c 4d 5h 6s 7c"), 5)
    assert (pair.positions, round(pair.value, 2), pair.draws) == ((1, 2), 0.82, 16215)
    assert pair.counts == (0, 0, 45, 165, 0, 0, 1854, 2592, 0)
    assert (round(straight.value, 2), straight.value, len(rest)) == (0.68, other_straight.value, 29)


def test_a_jackpot_counts_only_at_five_units():
    cards = parse_cards("Ah Kh Qh Qs 4c")
    assert holds(JACKS, cards, 5)[0].positions == (3, 4)
    assert holds(JACKS, cards, 4, 9000.5) == holds(JACKS, cards, 4)
    best = holds(JACKS, cards, 5, 9000.5)[0]
    [listed] = (hold for hold in holds(JACKS, cards, 5) if hold.positions == best.positions == (1, 2, 3))
    assert best.value == pytest.approx(listed.value + 9000.5 / 5 / 1081)


@pytest.mark.parametrize(
    "table",
    [
        GAMES["Deuces & Joker Wild"],
        *(pytest.param(t, marks=pytest.mark.slow) for t in (*list(GAMES.values())[:-1], odd_table(7))),
    ],
    ids=lambda table: table.name,
)
@pytest.mark.slow
def test_standing_pat_is_paid_as_the_machine_pays_every_kind_of_hand(table):
    for ranks in combinations_with_replacement(range(14), 5):
        suited = [rank * 4 + ranks[:at].count(rank) for at, rank in enumerate(ranks)]
        mixed = [card if card >= 52 else card // 4 * 4 + at % 4 for at, card in enumerate(suited)]
        for cards in (suited, mixed):
            if max(map(ranks.count, ranks)) < 5 and set(cards) <= set(table.deck()):
                [pat] = (hold for hold in holds(table, cards, 5) if hold.draws == 1)
                assert (pat.counts.index(1) if any(pat.counts) else None) == table.line_for(cards, 5)


@pytest.mark.parametrize("seed", range(8))
def test_odd_tables_agree_with_drawing_every_card(seed):
    table, rng = odd_table(seed), random.Random(seed)
    likely = [card for card in table.deck() if table.is_wild(card) or card % 4 == 0]
    check_by_drawing(table, rng.sample(likely, 5), 1 + seed % 2 * 4, fewest_held=3)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 6])
def test_odd_tables_agree_on_every_hold(seed):
    table = odd_table(seed)
    check_by_drawing(table, random.Random(seed).sample(table.deck(), 5), 5, fewest_held=0)


def test_extreme_tables():
    all_wild = PayTable("All", (PayLine("Royal", "RFW", MOST_PAY, MOST_PAY * 5),), tuple(range(13)), 1)
    assert analyse(all_wild).percent == pytest.approx(100 * MOST_PAY)
    only_five = PayTable("Five", (PayLine("Flush", "FL", 0, 30), PayLine("Five", "5X", 0, 9)))
    assert analyse(only_five, 1) == (0, 0, (0, 0))
    assert analyse(only_five).frequencies[1] == 0
    assert {hold.value for hold in holds(only_five, range(5), 1)} == {0}


@pytest.mark.slow
@needs_shared
def test_odd_tables_agree_with_the_c_program(tmp_path):
    try:
        program = build(SHARED / "reference/vp_exact.c", tmp_path)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("there is no C compiler")
    for seed in range(16):
        # The C program pays 02 for any five wild cards, which is the same only with one wild rank.
        table = odd_table(seed, CODES if seed % 4 == 1 else CODES - {"02"}, most=5000)
        assert analyse(table).percent == pytest.approx(c_return(program, table), abs=1e-6)
