"""Short deck, badugi, five-card Omaha and pineapple."""

from itertools import pairwise
from random import Random

import pokerkit as pk
import pytest

from door.bots.poker.jobs import advise, decide, fallback
from door.cards.card import cards_text, parse_cards
from door.cards.ranking import best_five, ranker
from door.games.poker import events as ev
from door.games.poker import hand as engine
from door.games.poker.actions import Configure
from door.games.poker.moves import AllIn, Call, Discard
from door.games.poker.strength import name_of, value_of
from door.games.poker.view import hand_view
from door.screen.poker.guide import rules_text
from tests.poker.builders import ANN, VARIANTS, Felt, only, stacked


@pytest.mark.parametrize(
    ("game", "ladder"),
    [
        (
            "shortdeck",
            {
                "Ac Ad Ah Kc Qd": "three of a kind, aces",
                "Ac 6d 7h 8c 9d": "straight, nine high",
                "Tc 6d 7h 8c 9d": "straight, ten high",
                "Ac Ad Ah Kc Kd": "full house, aces full of kings",
                "Jc 6c 7c 8c 9c": "flush, jack high",
                "6c 6d 6h 6s 7c": "four of a kind, sixes",
                "Ac 6c 7c 8c 9c Kc Td": "straight flush, nine high",
            },
        ),
        (
            "badugi",
            {
                "Kc Qc 2c Ac": "one card, A low",
                "Ac Ad 2c 2d": "two cards, 2-A low",
                "Ac 2d 3h 4h": "three cards, 3-2-A low",
                "Kc Qd Jh Ts": "badugi, K-Q-J-T low",
                "Ac 2d 3h 4s": "badugi, 4-3-2-A low",
            },
        ),
    ],
)
def test_hands_from_the_worst_up(game, ladder):
    rules = VARIANTS[game]
    assert {text: name_of(rules, parse_cards(text), ()) for text in ladder} == ladder
    values = [value_of(rules, rules.ranking[0], parse_cards(text), ()) for text in ladder]
    assert values == sorted(set(values))


@pytest.mark.parametrize(
    ("game", "size", "theirs"), [("shortdeck", 7, pk.ShortDeckHoldemHand), ("badugi", 4, pk.BadugiHand)]
)
def test_random_hands_rank_as_in_pokerkit(game, size, theirs):
    rules, rng = VARIANTS[game], Random(game)
    rank = ranker(rules.ranking[0])
    hands = sorted((rng.sample(rules.deck, size) for _ in range(300)), key=rank)
    values = [(rank(hand), theirs.from_game(cards_text(hand, ""))) for hand in hands]
    for (low, their_low), (high, their_high) in pairwise(values):
        assert their_low < their_high if low < high else their_low == their_high


def test_only_the_cards_that_count_make_a_badugi_hand():
    assert best_five(parse_cards("Ac 2d 3h 4h"), ranker("badugi")) == parse_cards("Ac 2d 3h")


def at_the_discard(game, hole, rival):
    felt = Felt(VARIANTS[game], 50, 50).deal(stacked(hole, rival))
    felt.play(Call(), Call())
    return felt


def test_pineapple_gives_up_a_card_before_the_flop():
    felt = Felt(VARIANTS["pineapple"], 50, 50).deal(stacked("Ac Kd 2c", "7h 7d Qs", board="2d 3d 8s 9s Jh"))
    felt.play(AllIn(), Call())
    assert felt.options.choices() == "DISCARD 1 card by number"
    felt.refuses(felt.move(Discard((1, 2))), "too many")
    events = felt.play(Discard((1,)), Discard())
    assert [cards_text(shown.hole) for shown in only(ev.Shown, events)] == ["7h 7d", "Kd 2c"]
    assert felt.finish() == [0, 100]


@pytest.mark.parametrize(
    ("game", "hole", "rival", "kept"),
    [
        ("pineapple", "Ac Ad 7h", "2c 3c 4c", "Ad Ac"),
        ("pineapple", "Ac Kc 2h", "2c 3c 4c", "Ac Kc"),
        ("badugi", "Ac 2d 3h Kh", "Kc Qc Jc Tc", "Ac 3h 2d"),
        ("badugi", "Ac 2d 3h 6s", "Kc Qc Jc Tc", "Ac 6s 3h 2d"),
    ],
)
def test_the_ais_and_hint_keep_the_right_cards(game, hole, rival, kept):
    hand = at_the_discard(game, hole, rival).hand
    view = hand_view(hand, hand.actor.player.id)
    for move in (advise(view).move, fallback(view), decide("easy", view, 1), decide("shark", view, 1)):
        twin = hand.copy()
        engine.play(twin, 0, move)
        assert cards_text(card for card in twin.seats[0].hole if card in hand.seats[0].hole) == kept


@pytest.mark.parametrize(
    ("game", "change", "reason"),
    [
        ("shortdeck", {"jokers": 1}, "need the full deck"),
        ("shortdeck", {"wild": "6"}, "need the full deck"),
        ("shortdeck", {"aces": "low"}, "own rule for aces"),
        ("badugi", {"wild": "2"}, "only in high games"),
        ("pineapple", {"cycles": 2}, "has no draw"),
        ("omaha5", {"max_discard": 2}, "has no draw"),
    ],
)
def test_a_setting_that_cannot_apply_is_refused(game, change, reason):
    Felt(VARIANTS[game], 50, 50).refuses(Configure(ANN, False, change), reason)


@pytest.mark.parametrize(
    ("game", "words"),
    [("shortdeck", "flush, full house"), ("badugi", "4-3-2-A"), ("pineapple", "discards a card")],
)
def test_the_rules_say_what_is_different(game, words):
    assert words in rules_text(VARIANTS[game])
