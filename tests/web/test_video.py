"""A video poker machine, as a program sees it."""

import json

from door.cards.card import card_text
from door.games.video.hand import round_of
from tests.web.asking import answer, refused
from tests.web.test_secrecy import CARD, validator


async def test_moves_play_a_hand_and_no_frame_tells_an_undrawn_card(pub):
    ann, spy = await pub.browse("ann"), await pub.browse("spy")
    await ann.do("video joker poker")
    await spy.do("watch 1")
    idle = ann.views[1]
    await ann.do(idle["moves"][0]["line"], turn=idle["turn"])
    dealt, setup = ann.views[1], (await pub.node.tables.by_number(1)).state.hand.setup
    holds = (await answer(ann, "trainer", 1))["holds"]
    assert len(holds) == 32
    assert [hold["value"] for hold in holds] == sorted((hold["value"] for hold in holds), reverse=True)
    assert await refused(spy, "trainer", 1) == "forbidden"
    told = json.dumps([frame for frame in ann.frames + spy.frames if frame["type"] != "welcome"])
    assert set(CARD.findall(told)) <= set(dealt["cards"])
    assert "seed" not in told
    assert spy.views[1] == dealt | {"moves": [], "mine": False, "funds": None}

    await ann.do("hold 2 4", turn=dealt["turn"])
    drawn = ann.views[1]
    assert drawn["cards"] == [card_text(card) for card in round_of(setup, (2, 4)).final]
    assert drawn["funds"] == idle["funds"] - 5 + drawn["hand"]["won"]
    assert len({idle["turn"], dealt["turn"], drawn["turn"]}) == 3
    for stale in (idle, dealt):
        assert (await ann.command("deal", turn=stale["turn"]))["code"] == "stale_turn"
    for frame in ann.frames + spy.frames:
        validator(frame["type"]).validate(frame)


async def test_a_machine_that_takes_the_last_ones_number_is_named_as_main(pub):
    ann = await pub.browse("ann")
    for line in ("video", "practice on"):
        await ann.do(line)
    moved = [(frame["type"], frame["table"]) for frame in ann.frames if frame["type"] in ("main", "gone")]
    assert moved[-2:] == [("gone", 1), ("main", 1)]
