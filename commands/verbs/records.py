"""Figures, leaders, news and hands gone by."""

from commands._past_hands import NO_HANDS as NO_HANDS
from commands._past_hands import sound_hand
from commands._royals import record_text
from commands.request import Request
from commands.verb import Form, Verb
from door._budget import pause
from door.errors import Refusal
from door.screen._season_lines import leader_lines, news_lines
from door.screen.marks import Style, styled
from door.screen.poker.records import room_figures
from door.screen.table_lines import Reader
from door.services.video._royals import record_of_royals

TOPIC = "Records"
HANDS_LISTED = 10
LEADERS_LISTED = 5
_LEADERS_IN_FULL = 10


async def stats(request: Request, number: int | None) -> None:
    if request.named(number) is not None:
        front, view = await request.front(number)
        request.say(front.figures(view, request.node.clock.now()))
        return
    records = request.node.records
    own, house = await records.figures(request.player.id), await records.house_figures()
    best = await request.node.seasons.leaders(LEADERS_LISTED)
    request.say(room_figures(own, house, best.all_time))
    if best.month:
        month = ", ".join(f"{name} {net:+}" for name, net in best.month)
        request.say(f"{styled(Style.HEADING, f'In {best.month_name}:')} {month}.")
    for kind in request.node.games:
        if totals := request.caller.front(kind).totals:
            request.say(totals(own))
    if (main := request.tables.main) and request.caller.front(main.kind).totals:
        front, view = await request.front()
        request.say(front.figures(view, request.node.clock.now()))


async def _leaders(request: Request) -> None:
    best = await request.node.seasons.leaders(_LEADERS_IN_FULL)
    request.say(leader_lines(f"Leaders in {best.month_name}:", best.month))
    request.say(leader_lines("Leaders of all time:", best.all_time))


async def _news(request: Request) -> None:
    if headlines := await request.node.seasons.today():
        request.say(news_lines("The last 24 hours:", headlines, request.node.clock.now()))
    else:
        request.say("No big pots, royals or tournament winners in the last 24 hours.")


async def _royals(request: Request) -> None:
    node = request.node
    request.say(record_text(await record_of_royals(node.store, node.records, request.player.id)))


async def history(request: Request) -> None:
    hands = await request.node.records.history(request.player.id, None, HANDS_LISTED)
    if not hands:
        raise Refusal(NO_HANDS)
    for past in reversed(hands):
        request.say(request.caller.history_line(past))
    request.say(f"REPLAY {hands[0].id} shows a hand move by move.")


async def replay(request: Request, hand_id: int | None) -> None:
    past, _ = await sound_hand(request, hand_id)
    # The margin sets a past hand apart from one that is being played meanwhile.
    front, reader = (
        request.caller.front(past.kind),
        Reader(request.player.id, past.table_number, past.practice),
    )
    for event in past.events:
        for line in front.tell(event, reader).splitlines():
            request.say(f"| {line}")
        await pause()


VERBS = (
    Verb(
        "STATS",
        TOPIC,
        "Show your figures, the house's and the leaders, or one table's",
        (Form("[TABLE] [<table>]", stats),),
        detail="Practice hands don't count toward yours.",
    ),
    Verb(
        "LEADERS",
        TOPIC,
        "List who has won most at poker, this month and in all",
        (Form("", _leaders),),
        detail="Only so much a day counts from one opponent. Practice and private tables don't count.",
    ),
    Verb("NEWS", TOPIC, "Show the day's big pots, royals and tournament winners", (Form("", _news),)),
    Verb(
        "ROYALS",
        TOPIC,
        "List your royal flushes at video poker",
        (Form("", _royals),),
        detail="Those made in practice are listed too. One that needs a wild card is not.",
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
