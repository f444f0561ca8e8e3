import pytest


@pytest.mark.parametrize(
    ("args", "name"),
    [
        (["5c 6h 7d 9c 4d 2s Tc", "--wild", "2"], "Straight, ten high"),
        (["O", "9h", "7c", "8c", "Kc"], "Pair of kings"),
        (["sa,SK", "qsjs10s"], "Royal flush"),
        (["As Kd Qc Jh Ts", "--aces", "LOW"], "King high"),
        (["As Ad Js 2c O", "--wild", "Js", "--wild", "2"], "Five of a kind, aces"),
    ],
)
def test_the_best_hand_is_named(pokerdoor, args, name):
    assert pokerdoor("rank", *args) == (0, f"{name}\n", "")


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (["As", "SA"], "As is there twice"),
        (["As Zz"], "'Zz' is not a card"),
        ([""], "Give 1 to 12"),
        (["O O O"], "too many jokers"),
        (["As", "--wild", "x"], "not a rank or a card"),
        (["As", "--aces", "middle"], "'high', 'low'"),
    ],
)
def test_a_mistake_gets_one_line(pokerdoor, args, reason):
    status, out, err = pokerdoor("rank", *args)
    assert status and not out
    assert reason in err and err.count("\n") == 1
