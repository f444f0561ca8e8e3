import random
from collections import Counter
from itertools import permutations

import pytest

from door.bots.paigow.census import HANDS
from door.bots.paigow.side_bets import push_ace_chances
from door.bots.paigow.simulation import main_edges
from door.cards.card import parse_cards
from door.cards.deck import fresh_deck
from door.games.paigow.hands import ACE, QUEEN, high_card
from door.games.paigow.house_way import house_way
from door.games.paigow.payouts import Wagers, pay, push_ace_table
from door.settings.casino import DEFAULT_TABLES, PaiGowRules
from tests.paigow.cards import setting

CLASSIC, EZ, NO_PUSH, FACE_UP = (table.pai_gow for table in DEFAULT_TABLES)
STRONG, QUADS = "Ks Kd 8c 6h 2d / 9s 9d", "4s 4d 4c 4h 2s / Ad Kc"
MIDDLING, SPLITTING = "Js Jd 7c 5h 3d / Ah Qc", "Qs Qd 7d 5s 3c / 9h 8d"
QUEEN_HIGH, ACE_HIGH, JOKER_HIGH = "Qh 7h 5d 3s 2c / Jc 9c", "Ac 7h 5d 3s 9c / Kh Jc", "O 8h 7s 3h 2d / Kc Jh"


def paid(rules, mine, dealer, deciders="2c 3c", others=(), **wagers):
    others = [(name, parse_cards(cards.replace("/", ""))) for name, cards in others]
    return pay(rules, Wagers(**wagers), setting(mine), setting(dealer), parse_cards(deciders), others)


@pytest.mark.parametrize(("stake", "won"), [(1, 1), (2, 1), (19, 18), (20, 19), (499_999_999, 474_999_999)])
def test_commission_rounds_down_but_leaves_a_chip(stake, won):
    assert paid(CLASSIC, STRONG, MIDDLING, main=stake).returned == stake + won


@pytest.mark.parametrize(
    ("mine", "dealer", "returns"),
    [
        (STRONG, MIDDLING, [195, 200, 200, 200]),
        (MIDDLING, STRONG, [0, 0, 0, 0]),
        (SPLITTING, MIDDLING, [100, 100, 0, 100]),
        (STRONG, QUEEN_HIGH, [195, 100, 200, 200]),
        ("Ts 6d 4c 3h 2d / 9s 8d", QUEEN_HIGH, [0, 100, 0, 0]),
        (STRONG, ACE_HIGH, [195, 200, 200, 100]),
        (STRONG, JOKER_HIGH, [195, 200, 200, 100]),
        (STRONG, "Qh Qc 5d 3s 2c / Jc Jh", [100, 100, 0, 100]),
    ],
)
def test_each_variant(mine, dealer, returns):
    assert [paid(each.pai_gow, mine, dealer, main=100).returned for each in DEFAULT_TABLES] == returns


def test_ties_go_to_the_dealer():
    both = paid(CLASSIC, "Jh Jc 7d 5s 3c / O Qd", MIDDLING, main=10)
    assert (both.high, both.low, both.returned) == ("tie", "tie", 0)
    one = paid(CLASSIC, "Kh Kc 7d 5s 3c / As Qd", MIDDLING, main=10)
    assert (one.high, one.low, one.returned) == ("win", "tie", 10)


def test_the_wheel_follows_the_table():
    hands = "As 2d 3c 4h 5d / Qs Qd", "9s Td Jc Qh Kd / 2s 2c"
    assert paid(CLASSIC, *hands, main=1).high == "win"
    assert paid(PaiGowRules(a2345_second_highest=False), *hands, main=1).high == "lose"


@pytest.mark.parametrize(
    ("deciders", "returned", "reason"),
    [
        ("O Ks", 20, "joker beats the dealer's Ks"),
        ("O As", 0, "joker loses a tie with the dealer's As"),
        ("9c Ks", 0, "9c loses to the dealer's Ks"),
    ],
)
def test_no_push_decides_a_split(deciders, returned, reason):
    [payout] = paid(NO_PUSH, SPLITTING, MIDDLING, deciders, main=10).payouts
    assert (payout.returned, payout.reason) == (returned, f"a split: the players' {reason}")


@pytest.mark.parametrize(("table", "joker"), [("5_15_40", 15), ("5_12_40", 12)])
def test_push_ace_high(table, joker):
    rules = PaiGowRules(variant="face_up", push_ace_high=table)
    deals = (ACE_HIGH, JOKER_HIGH), (STRONG, JOKER_HIGH), (STRONG, ACE_HIGH), (ACE_HIGH, STRONG)
    assert [paid(rules, *deal, push_ace=1).returned for deal in deals] == [41, joker + 1, 6, 0]
    assert [odds for _, odds in push_ace_table(rules)] == [40, joker, 5]
    assert push_ace_table(CLASSIC) == ()


def test_fortune_and_envy():
    envy, others = PaiGowRules(envy=True), [("bob", QUADS), ("cy", STRONG)]
    assert paid(CLASSIC, QUADS, STRONG, fortune=5).returned == 155
    assert paid(envy, QUADS, STRONG, fortune=5).returned == 130
    lost, prize = paid(envy, MIDDLING, SPLITTING, others=others, fortune=5).payouts
    assert (lost.returned, prize.stake, prize.returned, prize.reason) == (0, 0, 5, "bob has four of a kind")
    assert paid(envy, MIDDLING, SPLITTING, others=others, fortune=4).returned == 0
    assert paid(CLASSIC, MIDDLING, SPLITTING, others=others, fortune=5).returned == 0
    assert paid(envy, MIDDLING, QUADS, fortune=5).returned == 0


def deals(count):
    rng, deck = random.Random(2), list(fresh_deck(1))
    for _ in range(count):
        rng.shuffle(deck)
        yield [tuple(deck[at : at + 7]) for at in range(0, 49, 7)]


@pytest.mark.slow
def test_the_chances_of_push_ace_high():
    both, joker, natural = push_ace_chances()
    assert (both + joker + natural) * HANDS == 12_944_820 + 1_485_960
    held = [[high_card(seven) for seven in packets].count(ACE) for packets in deals(100_000)]
    assert sum(aces * (aces - 1) for aces in held) / 42 / len(held) == pytest.approx(float(both), abs=0.0002)


@pytest.mark.slow
def test_the_main_edges():
    classic, ez, no_push = main_edges([CLASSIC, EZ, NO_PUSH], deals=30_000, seed=1)
    assert classic.share == pytest.approx(0.027, abs=0.0025)
    assert no_push.share == pytest.approx(0.039, abs=0.0025)

    # EZ's published 2.5% can't go with Classic's 2.7% (see docs/pai-gow-odds.md), so it is derived from that.
    won = Counter()
    for packets in deals(4000):
        for mine, dealer in permutations([house_way(seven, True) for seven in packets], 2):
            result = pay(CLASSIC, Wagers(main=100), mine, dealer, (0, 0), ())
            outcome = {195: 1, 100: 0, 0: -1}[result.returned]
            won["deals"] += 1
            won["commission"] += 0.05 * (outcome == 1)
            won["against queen high"] += outcome * (high_card(dealer.high + dealer.low) == QUEEN)
    expected = 0.027 + (won["against queen high"] - won["commission"]) / won["deals"]
    assert ez.share == pytest.approx(expected, abs=0.0025)
