"""Opening tournaments, entering them and following them."""

from functools import partial

from commands.request import Request
from commands.verb import Form, Verb
from commands.verbs._which_tournament import meant
from commands.verbs.seats import TOPIC as TABLES
from door.errors import Code, Refusal
from door.games.tournament.actions import Chop, Unregister
from door.games.tournament.view import Standings
from door.screen.tournament._standings import ROWS_LISTED, listing_text, standings_text
from door.services.tables import Live

TOPIC = "Tourneys"
USUAL_GAME = "holdem"
NONE_OPEN = "No tournament is open. START SNG or START TOURNAMENT opens one."


async def start(
    request: Request, game: str | None, buy_in: int | None, *, sit_and_go: bool, private: bool
) -> None:
    node = request.node
    await request.tables.top_up()
    rules = node.cardroom.rules_for(game or USUAL_GAME)
    row = await node.tournaments.start(request.player, rules, buy_in, sit_and_go=sit_and_go, private=private)
    await request.tables.enter_tournament(row, 0)


START_FORMS = tuple(
    Form(f"{'PRIVATE ' * private}{word} [<game>] [<chips>]", partial(start, sit_and_go=sng, private=private))
    for private in (False, True)
    for word, sng in (("SNG", True), ("TOURNAMENT", False))
)


def _list(request: Request, lives: list[Live]) -> None:
    now = request.node.clock.now()
    request.say("\n".join(listing_text(live.view(request.player.id), now) for live in lives))


async def tournaments(request: Request) -> None:
    lives = await request.tables.open_tournaments()
    _list(request, lives)
    request.say("REGISTER and a number enters one, and STANDINGS shows more." if lives else NONE_OPEN)


def _may_register(view: Standings) -> bool:
    me = view.me
    return view.entry_is_open and (me is None or not me.confirmed or (view.phase != "open" and not me.stack))


def _likeliest(lives: list[Live], player: int) -> list[Live]:
    """One who has entered a tournament pays for another only by giving its number."""
    own = [live for live in lives if player in live.state.entrants]
    return [live for live in own or lives if _may_register(live.view(player))] or lives


async def _only_one(request: Request, lives: list[Live], verb: str) -> Live:
    if not lives:
        raise Refusal(NONE_OPEN, code=Code.NOT_FOUND)
    if len(lives) > 1:
        _list(request, lives)
        raise Refusal(f"Say which one, as in {verb} {lives[0].state.number}.", code=Code.WHICH_TABLE)
    return lives[0]


async def register(request: Request, number: int | None) -> None:
    if number is None and request.number is None:
        lives = await request.tables.open_tournaments()
        live = await _only_one(request, _likeliest(lives, request.player.id), "REGISTER")
    else:
        live = await meant(request, number)
    await request.tables.join(live)
    if request.player.id not in live.state.entrants:
        request.say(request.caller.front(live.row.kind).rules(live.view(request.player.id)))


async def unregister(request: Request, number: int | None) -> None:
    desk, me = request.node.tournaments, request.player.id
    if number is None and request.number is None:
        lives = [live for live in await desk.entered_by(me) if me in live.state.entrants]
        if not lives:
            raise Refusal("You aren't registered for a tournament.", code=Code.NOT_FOUND)
        unstarted = [live for live in lives if live.state.phase == "open"]
        live = await _only_one(request, unstarted or lives[:1], "UNREGISTER")
    else:
        live = await meant(request, number)
    await desk.submit(live, Unregister(me))


async def show_standings(request: Request, live: Live, *, in_full: bool = False) -> None:
    node = request.node
    view = await node.tournaments.standings(live, request.player.id)
    request.say(standings_text(view, node.clock.now(), in_full=in_full))


async def standings(request: Request, number: int | None, *, in_full: bool = False) -> None:
    if number is None and request.number is None and not (request.tables.tournaments or request.tables.main):
        live = await _only_one(request, await request.tables.open_tournaments(), "STANDINGS")
    else:
        live = await meant(request, number)
    await show_standings(request, live, in_full=in_full)


async def chop(request: Request, *, agreed: bool = True) -> None:
    await request.node.tournaments.submit(await meant(request), Chop(request.player.id, agreed))


VERBS = (
    Verb(
        "TOURNAMENTS",
        TABLES,
        "List the tournaments",
        (Form("", tournaments),),
        detail="START SNG or START TOURNAMENT opens one. HELP TOURNEYS lists their commands.",
    ),
    Verb(
        "REGISTER",
        TOPIC,
        "Pay the buy-in and enter a tournament",
        (Form("[<tournament>]", register),),
        detail="It also accepts a change of terms, and re-enters where that is allowed.",
    ),
    Verb(
        "UNREGISTER",
        TOPIC,
        "Leave a tournament before it begins, with a refund",
        (Form("[<tournament>]", unregister),),
    ),
    Verb(
        "STANDINGS",
        TOPIC,
        "Show a tournament's level, stacks, finishes and prizes",
        (Form("[<tournament>]", standings), Form("[<tournament>] ALL", partial(standings, in_full=True))),
        detail=f"It lists the first {ROWS_LISTED} players, unless you ask for ALL.",
    ),
    Verb(
        "CHOP",
        TOPIC,
        "Offer or accept a deal that shares the prizes by ICM",
        (Form("", chop), Form("NO", partial(chop, agreed=False)), Form("OFF", partial(chop, agreed=False))),
        detail="It needs every caller who is left. NO declines it, or takes your word back.",
    ),
)
