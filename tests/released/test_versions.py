"""A game replays the hands of every rules version up to its own."""

import json

import pytest

from door.errors import Refusal
from door.games.paigow import round as pai_gow
from door.games.poker import record as poker
from door.games.video import hand as video


def replay_poker(setup, moves):
    setup = poker.decode_setup(setup)
    return poker.replay(setup, {player.id: 200 for player in setup.players}, moves)[0].setup


@pytest.mark.parametrize(
    ("scene", "game", "read"),
    [
        ("draw", poker, replay_poker),
        ("video", video, lambda *log: video.read_log(*log)[0]),
        ("pai gow ez", pai_gow, lambda *log: pai_gow.read_log(*log)[0]),
    ],
)
async def test_earlier_versions_are_read_and_a_later_one_is_refused(old, monkeypatch, scene, game, read):
    monkeypatch.setattr(game, "RULES_VERSION", 3)
    number = old.number(scene)
    [(setup,)] = await old.rows(f"SELECT setup FROM hands WHERE id = {number}")
    log = await old.rows(f"SELECT move FROM hand_log WHERE hand_id = {number} ORDER BY seq")

    def under(version):
        changed = json.dumps(json.loads(setup) | {"version": version})
        return read(changed.encode(), [move.encode() for (move,) in log])

    assert [under(version).version for version in (1, 2, 3)] == [1, 2, 3]
    with pytest.raises(Refusal, match=r"rules version 4, .* up to version 3: upgrade pokerdoor"):
        under(4)
    with pytest.raises(Refusal, match="rules version 0"):
        under(0)
