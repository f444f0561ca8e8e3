"""The lessons, with the figures that they need from the analyser."""

from door.bots import video_jobs
from door.games.video.paytable import MOST_UNITS
from door.screen._lessons import EV_HANDS, Lesson, draws_lesson, ev_lesson, poker_lesson, ranks_lesson
from door.services.node import Node
from door.services.runtime import run_somehow

_WRITTEN = {"poker": poker_lesson, "ranks": ranks_lesson, "draws": draws_lesson}


async def lesson(node: Node, name: str) -> Lesson:
    if name in _WRITTEN:
        return _WRITTEN[name]()
    table, worker = next(iter(node.arcade.games.values())), node.arcade.trainer.worker
    holds = {
        cards: await run_somehow(worker, video_jobs.rank_holds, table, cards, MOST_UNITS, 0.0)
        for cards in EV_HANDS
    }
    return ev_lesson(table, holds)
