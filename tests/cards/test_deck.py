from collections import Counter

import pytest

from door.cards.card import cards_text
from door.cards.deck import _uniform_below, fresh_deck, shuffled


def seeds(count):
    return (number.to_bytes(32, "big") for number in range(count))


def chi_square(counts, cells):
    assert len(counts) == cells
    expected = counts.total() / cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_fresh_decks():
    assert [fresh_deck(jokers) for jokers in range(3)] == [tuple(range(size)) for size in (52, 53, 54)]
    with pytest.raises(ValueError, match="not 3"):
        fresh_deck(3)


def test_shuffles_are_pinned_because_stored_hands_replay_from_their_seeds():
    assert cards_text(shuffled(fresh_deck(), bytes(32), "deal")) == (
        "Ah Ts 9s 4s 5h Jc Qd 7c 4d Tc 8c 6h 2h 2c Ac 7d Td 9d 6d 3d Qh 9c 4h 6c 5c Th "
        "5s Kc 9h 8d Js 6s 2d Jd 7h 5d 3s 7s Kh Kd 8h Qs 3h Ks 2s Ad As 4c Jh 8s Qc 3c"
    )
    assert cards_text(shuffled(fresh_deck(2), bytes(range(32)), "draw 1")) == (
        "Kd 3h 9s 5h 8d 2h 9h 5s 7d 7s Th 6s 3s Ah 2c Qh Kh 7h 8h 6c Ad 5c 6h Ks Kc 4d As "
        "Jh 4c Qs 9c 2s O Qd 6d 8s 4h Qc Tc 2d O 3c 5d Jd 4s Ts 3d Ac 8c 7c Jc Td Js 9d"
    )


@pytest.mark.parametrize("size", [0, 1, 2, 54])
def test_a_shuffle_keeps_every_card(size):
    assert sorted(shuffled(range(size), bytes(32), "deal")) == list(range(size))


def test_labels_give_different_orders():
    assert len({shuffled(fresh_deck(), bytes(32), f"draw {number}") for number in range(50)}) == 50


def test_every_order_of_five_cards_is_equally_likely():
    counts = Counter(shuffled(range(5), seed, "deal") for seed in seeds(24_000))
    assert chi_square(counts, 120) < 173  # p = 0.001 at 119 degrees of freedom


def test_every_card_is_equally_likely_in_every_place():
    counts = Counter(cell for seed in seeds(5200) for cell in enumerate(shuffled(fresh_deck(), seed, "deal")))
    # Rows and columns have fixed sums, hence the factor.
    assert chi_square(counts, 52 * 52) * 51 / 52 < 2830  # p = 0.001 at 2,601 degrees of freedom


def test_the_incomplete_block_is_rejected():
    # Taking the remainder without rejection would put half of these in the lowest third.
    counts = Counter(_uniform_below(3 << 510, seed, "deal") >> 510 for seed in seeds(3000))
    assert chi_square(counts, 3) < 13.8  # p = 0.001 at 2 degrees of freedom


def test_more_cards_than_a_digest_can_order_are_refused():
    with pytest.raises(ValueError, match="too many cards"):
        shuffled(range(99), bytes(32), "deal")
