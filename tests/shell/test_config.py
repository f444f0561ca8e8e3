from tests.nodes.database import sql


def test_config_prints_the_file_and_what_is_stored(pokerdoor, played):
    (played / "pokerdoor.yaml").write_text("chips: {top_up: 7, starting: 8}")
    sql(played, "INSERT INTO settings VALUES ('chips.starting', '55')")
    out = pokerdoor("config")[1]
    assert "# Source: CONFIG\n  starting: 55\n" in out and "# Source: file\n  top_up: 7\n" in out
    pokerdoor("user", "add", "Cy", stdin=b"hunter2\n")
    assert " 55 chips" in pokerdoor("user", "list")[1]


def test_check_reads_every_file_and_makes_no_database(pokerdoor, tmp_path):
    assert pokerdoor("config", "--check")[0] == 0
    assert "starting: 1000" in pokerdoor("config")[1]
    assert list(tmp_path.iterdir()) == []
    for name in ("variants.yaml", "pokerdoor.yaml"):
        (tmp_path / name).write_text("mine: [")
        status, _, error = pokerdoor("config", "--check")
        assert status == 1 and name in error
