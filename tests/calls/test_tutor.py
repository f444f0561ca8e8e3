"""The tutor, and AI seats at a live table."""

import asyncio
import re

import pytest

from door.games.poker.moves import Bet
from door.games.poker.timing import RUNOUT_PAUSE_S
from door.services.runtime._workers import WorkerFailed
from tests.calls.scenes import refused
from tests.poker.builders import VARIANTS
from tests.support.client import play_out


@pytest.mark.parametrize("game", [game for game in VARIANTS if game != "showdown"])
async def test_a_hint_can_always_be_typed_back(pub, game):
    alice = await pub.call("alice")
    await alice.do("tutor on")
    await alice.do(f"start {game}")
    hints = 0
    while hints < 4:
        news = await alice.do("hint")
        if advice := re.search(r"Hint: ([A-Z0-9 ]+)", news):
            assert re.search(r"winning chance is about \d+%", news)
            assert ("Pot odds" in news) != advice[1].startswith(("DISCARD", "STAND"))
            assert (await alice.do(advice[1])).startswith("You ")
            hints += 1
        else:
            await pub.clock.advance(RUNOUT_PAUSE_S)  # in case they are all-in
            await alice.do("rebuy")
            await alice.do("deal")


async def test_no_hint_while_another_caller_is_in_the_hand(pub, dealt):
    alice, bob = dealt
    await refused(pub, bob, {"hint": "another caller, alice"}, witness=alice)
    await refused(pub, alice, {"hint": "isn't your turn"})


async def test_classic_explains_each_step_and_each_broken_rule_until_told_not_to(pub):
    alice = await pub.call("alice")
    await alice.do("start classic")
    assert re.search(
        r"Tutor: The ante.*Tutor: Only you see.*Your turn to bet.*\nTutor:", await alice.do("deal"), re.DOTALL
    )
    assert "Tutor: Cards are swapped only in the draw" in await alice.do("discard 1")
    assert "Tutor: A bet has a range" in await alice.do("raise 99999")
    assert "Tutor:" in await play_out(alice)
    await alice.do("tutor off")
    assert "Tutor:" not in await alice.do("deal") + await alice.do("discard 9")


async def test_the_tutor_is_heard_only_by_its_pupil(pair):
    alice, bob = pair
    await alice.do("tutor on")
    assert "Tutor:" in await alice.do("deal")
    assert "Tutor: Players move one at a time" in await alice.do("call")
    assert "Tutor:" not in await bob.news()


async def test_the_dealers_level_reaches_the_bot_and_outlasts_a_change_of_game(pub):
    alice, levels = await pub.call("alice"), set()
    run = pub.node.worker.run

    async def watched(job, level, *args):
        levels.add(level)
        return await run(job, level, *args)

    pub.node.worker.run = watched
    await alice.do("start")
    assert "AIs play at shark level" in await alice.do("ai shark")
    await alice.do("game stud")
    alice.send("deal")
    await play_out(alice)
    assert levels == {"shark"}
    assert "Usage: AI EASY" in await alice.do("ai shrak")


async def dead(*job):
    raise WorkerFailed("it has died")


async def late(*job):
    await asyncio.Event().wait()


async def illegal(*job):
    return Bet(10**6)


@pytest.mark.parametrize("worker", [dead, late, illegal])
async def test_the_seat_still_moves_when_the_worker_fails(pub, monkeypatch, worker):
    monkeypatch.setattr("door.services.poker._ai_seats.LATE_S", 0)
    alice = await pub.call("alice")
    pub.node.worker.run = worker
    await alice.do("start")
    alice.send("deal")
    assert re.search(r"\[AI\] (checks|bets).* wins ", await play_out(alice), re.DOTALL)
    assert await pub.problems() == []


@pytest.mark.parametrize("talk", [True, False])
async def test_table_talk_comes_only_between_hands(pub, talk):
    await pub.serve(ai={"talk": talk})
    alice = await pub.call("alice")
    await alice.do("start")
    for hand in range(1, 7):
        alice.send("deal")
        during, after = (await play_out(alice) + await alice.news()).rsplit(" wins ", 1)
        assert "says:" not in during
        assert ("[AI] says: " in after) == (talk and hand % 3 == 0)
