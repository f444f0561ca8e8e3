"""Figures, and hands gone by."""

from commands.request import Request
from commands.verb import Form, Verb
from door.errors import Refusal
from door.games.poker.game import Poker
from door.games.video.events import Figures
from door.games.video.machine import MISTAKE_PARTS
from door.screen.fronts import FRONTS, Reader, table_text
from door.screen.marks import Style, styled
from door.screen.poker.records import room_figures
from door.screen.table_lines import result_text
from door.screen.video.lines import figures_text
from door.screen.words import count
from door.services.records import PastHand

TOPIC = "Records"
HANDS_LISTED = 10
LEADERS_LISTED = 5
NO_HANDS = "You have no finished hands yet. START opens a table."


async def stats(request: Request, number: int | None) -> None:
    if request.named(number) is not None:
        front, view = await request.front(number)
        request.say(front.figures(view, request.node.clock.now()))
        return
    records = request.node.records
    own, house = await records.figures(request.player.id), await records.house_figures()
    request.say(room_figures(own, house, await records.leaders("poker.net", LEADERS_LISTED)))
    if own.get("video.hands"):
        figures = Figures(
            **{name: own.get(f"video.{name}", 0) for name in ("hands", "wins", "bet", "paid")},
            mistakes=own.get("video.mistakes", 0) / MISTAKE_PARTS,
            seconds=own.get("video.milliseconds", 0) / 1000,
        )
        request.say(f"{styled(Style.HEADING, 'Your video poker:')} {figures_text(figures, False)}")
    if rounds := own.get("paigow.rounds"):
        totals = f"{count(rounds, 'round')}, {own['paigow.wins']} won, net {own['paigow.net']:+}."
        request.say(f"{styled(Style.HEADING, 'Your pai gow:')} {totals}")
    if (main := request.caller.main) and main.kind != Poker.kind:
        front, view = await request.front()
        request.say(front.figures(view, request.node.clock.now()))


def _reader(past: PastHand, player: int) -> Reader:
    return Reader(player, past.table_number, past.practice)


def history_line(past: PastHand, player: int) -> str:
    if past.damaged:
        return f"Hand {past.id}: {result_text(past.net)} (its record is damaged)"
    return FRONTS[past.kind].history_line(past.id, past.events, past.net, _reader(past, player))


async def history(request: Request) -> None:
    hands = await request.node.records.history(request.player.id, None, HANDS_LISTED)
    if not hands:
        raise Refusal(NO_HANDS)
    for past in reversed(hands):
        request.say(history_line(past, request.player.id))
    request.say(f"REPLAY {hands[0].id} shows a hand move by move.")


async def replay(request: Request, hand_id: int | None) -> None:
    records = request.node.records
    if hand_id is not None:
        past = await records.hand(hand_id, request.player.id)
    elif latest := await records.history(request.player.id, None, 1):
        past = latest[0]
    else:
        raise Refusal(NO_HANDS)
    if past.damaged:
        raise Refusal(f"The record of hand {past.id} is damaged, so it can't be replayed. Its result stands.")
    # The margin sets a past hand apart from one that is being played meanwhile.
    for event in past.events:
        for line in table_text(event, _reader(past, request.player.id)).splitlines():
            request.say(f"| {line}")


VERBS = (
    Verb(
        "STATS",
        TOPIC,
        "Show your figures, the house's and the leaders, or one table's",
        (Form("[TABLE] [<table>]", stats),),
        detail="Practice hands don't count toward yours.",
    ),
    Verb("HISTORY", TOPIC, "List your latest hands", (Form("", history),)),
    Verb(
        "REPLAY",
        TOPIC,
        "Show a past hand, move by move",
        (Form("[HAND] [<hand>]", replay),),
        detail="Alone, it shows your last. You see your own cards, and those that were shown.",
    ),
)
