"""REVIEW, as a command and as an ask."""

import asyncio

import pytest

from door.errors import Refusal
from tests.calls.conftest import seeded_deals  # noqa: F401
from tests.tournament_calls.scenes import entered, shove_until
from tests.web.asking import answer, guest, play_hand
from tests.web.test_past_hands import cards_in, seated


@pytest.mark.slow
async def test_a_guest_reads_the_same_review_on_the_page_as_at_a_terminal(pub):
    ann = await pub.browse("ann")
    await ann.do("start private holdem")
    gus = await guest(pub, "gus", ann.views[1]["private"]["code"])
    held = await play_hand(pub, ann, gus)
    review, steps = await answer(gus, "review"), (await answer(gus, "replay"))["steps"]
    await gus.sync()
    gus.frames.clear()
    await gus.do("review 1")
    told = [frame["text"].strip() for frame in gus.got("text")]
    assert told[1:] == [
        *(x for each in review["decisions"] for x in each["text"].splitlines()),
        review["summary"],
    ]
    assert not cards_in(review) & set(held[ann])
    at = [next(step for step in steps if step["moves"] >= each["move"]) for each in review["decisions"]]
    assert [(step["text"], len(step["view"]["board"])) for step in at] == [
        ("You check.", n) for n in (0, 3, 4, 5)
    ]

    stored, seats = await pub.node.store.hands.load(1), pub.node.cardroom.ai_seats
    me = next(iter(stored.opening_stacks))
    first = asyncio.create_task(seats._review(stored, me, pub.node.records))
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="still being worked out"):
        await seats._review(stored, me, pub.node.records)
    assert await first == await seats._review(stored, me, pub.node.records)


async def test_a_review_is_refused_with_the_cause(pub):
    async def why(client, line):
        reply = await client.command(line)
        assert not reply["ok"]
        return reply["message"]

    (ann, bob), eve = await seated(pub, "holdem", "ann", "bob"), await pub.browse("eve")
    assert "no finished hands" in await why(ann, "review")
    await ann.do("deal")
    assert "still in play" in await why(ann, "review 1")
    await bob.do("fold")
    assert "weren't dealt into hand 1" in await why(eve, "review 1")
    assert "no hand 99" in await why(eve, "review 99")
    assert (await answer(bob, "review"))["summary"] == "You had no decision to make in this hand."
    for line in ("video", "deal", "stand"):
        await eve.do(line)
    assert "video poker" in (await why(eve, "review")).lower()
    for line in ("quit", "join paigow", "bet 10", "house"):
        await eve.do(line)
    assert "pai gow" in (await why(eve, "review 3")).lower()


@pytest.mark.slow
async def test_a_tournament_hand_is_reviewed_in_chips(pub):
    callers = await entered(pub, "start sng", "ann", "bob")
    await callers[0].do("begin")
    await pub.settle()
    await shove_until(pub, "wins the tournament", *callers)
    told = await callers[0].do("review 1")
    assert "Chance " in told
    assert "This weighs chips, not prizes." in told
