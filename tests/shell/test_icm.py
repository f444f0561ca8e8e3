import pytest


@pytest.mark.parametrize(
    ("stacks", "payouts"),
    [("5000 3000 2000", "50,30,20"), ("5,000 3,000 2,000", "50%, 30%, 20%"), ("5, 3, 2", "50 30 20")],
)
def test_each_stack_is_valued(pokerdoor, stacks, payouts):
    assert pokerdoor("icm", *stacks.split(), "--payouts", payouts) == (0, "38.39 32.75 28.86\n", "")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("5 3", "--payouts"),
        ("5 --payouts 100", "2 to 12 stacks"),
        ("5 x --payouts 100", "'x' is not a stack"),
        ("5 0 --payouts 100", "'0' is not a stack"),
        ("5 -3 --payouts 100", "'-3' is not a stack"),
        ("5 3 --payouts 50,30,20", "more prizes (3) than players (2)"),
        ("5 3 --payouts 30,70", "best first"),
        ("5 3 --payouts nan", "'nan' is not a prize"),
        ("5 3 --payouts ,", "no prize"),
        ("5 3 --payouts 1,000", "a thousand as 1000"),
        ("5 " * 13 + "--payouts 100", "at most 12 players"),
    ],
)
def test_a_mistake_gets_one_line(pokerdoor, line, reason):
    status, out, err = pokerdoor("icm", *line.split())
    assert status and not out
    assert reason in err and err.count("\n") == 1
