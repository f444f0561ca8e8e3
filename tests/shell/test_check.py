import pytest

from tests.nodes.database import sql


@pytest.mark.parametrize("flags", [(), ("--all",)])
def test_a_sound_database_passes(pokerdoor, played, flags):
    assert pokerdoor("check", *flags) == (0, "All is sound: the database, the ledger and 2 hands.\n", "")


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        ("UPDATE balances SET chips = chips + 1 WHERE owner = 1 AND table_id = 0", "transfers add up to"),
        ("DROP TRIGGER transfers_never_go; DELETE FROM transfers WHERE hand_id = 1", "paid other amounts"),
        (
            "UPDATE hand_log SET move = replace(move, ':7', ':6') WHERE hand_id = 2",
            "Hand 2: its replay differs",
        ),
        ("DELETE FROM hand_log WHERE hand_id = 2", "Hand 2: its log doesn't replay"),
        ("UPDATE hands SET checksum = 'x' WHERE id = 2", "Hand 2: its replay differs"),
        (
            "UPDATE hands SET setup = json_set(setup, '$.seed', "
            "'QUFB' || substr(hex(zeroblob(20)), 2) || '=')",
            "Hand 1: its replay differs",
        ),
        ("UPDATE hand_players SET opening_stack = 150", "Hand 1: its replay differs"),
        ("UPDATE hands SET status = 'void' WHERE id = 1", "it is void, yet chips moved"),
        ("UPDATE hands SET status = 'playing' WHERE id = 1", "it is playing, yet chips moved"),
        ("DELETE FROM hands WHERE id = 2", "2 hands were dealt, but 1"),
        ("UPDATE tables SET state = '{'", "Table 1: its state is unreadable"),
        ("UPDATE tables SET kind = 'whist'", "Table 1: its state is unreadable"),
        ("UPDATE tables SET state = json_set(state, '$.chairs[0].chips', 999)", "differ from the ledger"),
        ("UPDATE tables SET closed = 1", "closed or missing"),
    ],
)
def test_tampering_is_found(pokerdoor, played, tampering, finding):
    for statement in tampering.split(";"):
        sql(played, statement)
    status, out, err = pokerdoor("check")
    assert (status, err) == (1, "")
    assert finding in out
    assert out.splitlines()[-1].startswith("Found ")


def test_no_database_is_not_a_sound_one(pokerdoor, tmp_path):
    status, _, err = pokerdoor("check")
    assert status == 1
    assert "There is no database" in err
    assert list(tmp_path.iterdir()) == []
