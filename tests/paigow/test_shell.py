import re

import pytest

from tests.shell.conftest import pokerdoor as pokerdoor


def test_a_hand_is_set(pokerdoor):
    assert pokerdoor("paigow", "5h,6H", "h7 8h O", "Ks", "10d") == (
        0,
        "High: O 8h 7h 6h 5h (straight flush, nine high)\n"
        "Low: Ks Td (king-ten)\n"
        "Fortune: straight flush, 50 to 1 (with Envy, 20 to the other bettors)\n",
        "",
    )
    assert "Fortune: nothing" in pokerdoor("paigow", "As Qd 9c 7h 5d 3s 2c")[1]
    assert "straight, six high" in pokerdoor("paigow", "O 2d 3c 4h 5d Ks Qc", "--a2345-lowest")[1]


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        ([], "seven cards"),
        (["As", "--odds"], "either"),
        (["As Kd"], "That is 2 cards"),
        (["As As 2c 3c 4c 5c 6c"], "As is there twice"),
        (["O O 2c 3c 4c 5c 6c"], "has one"),
        (["As", "--seed", "0"], "go with --odds"),
        (["--odds", "--hands", "1"], "--hands"),
    ],
)
def test_a_mistake_gets_one_line(pokerdoor, args, reason):
    status, out, err = pokerdoor("paigow", *args)
    assert status and not out and reason in err and err.count("\n") == 1


@pytest.mark.slow
def test_the_odds(pokerdoor):
    status, out, _ = pokerdoor("paigow", "--odds", "--hands", 1400, "--seed", 5)
    assert status == 0 and "4.4292%" in out and "1,400 hands, seed 5" in out
    assert re.findall(r"  (.+): -?[\d.]+% ± [\d.]+%", out) == ["Classic", "EZ", "No Push", "Face Up"]
