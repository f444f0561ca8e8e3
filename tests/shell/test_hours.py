import time

from tests.nodes.database import sql


def test_close_and_open(pokerdoor, played):
    assert "The door is closed. Please call again later." in pokerdoor("close")[1]
    pokerdoor("close", "Back\nat \x1b[2J9.")
    status, _, error = pokerdoor("close", "x" * 501)
    assert status and "at most 500" in error
    assert pokerdoor("who")[1] == "Nobody is online.\nThe door is closed: Back at 9.\n"
    assert pokerdoor("open")[1] == "The door is open.\n"
    assert pokerdoor("open")[1] == "The door is open already.\n"


def test_who_leaves_out_the_callers_of_a_dead_node(pokerdoor, played):
    now = time.time()
    for node, (player, name) in enumerate(sql(played, "SELECT id, name FROM accounts ORDER BY name"), 90):
        beat_at = now if name == "Ann" else now - 120
        sql(played, "INSERT INTO nodes (id, name, beat_at) VALUES (?, ?, ?)", node, name, beat_at)
        sql(
            played,
            "INSERT INTO logins (player, name, node_id, node_name, token, transport, address, since)"
            " VALUES (?, ?, ?, 'OWL:1', 't', 'door', '', ?)",
            *(player, name, node, now - 7200),
        )
    assert pokerdoor("who")[1].splitlines() == [
        "Name  Node   By    From  Online   Tables",
        "Ann   OWL:1  door  -     2 hours  1",
        "1 caller online.",
    ]
