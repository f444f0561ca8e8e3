"""Finding a table, sitting down and getting up."""

from commands.caller import Caller, Spot
from commands.request import Request
from commands.verb import Form, Verb
from commands.verbs.chat import join_channel
from commands.verbs.seats import TOPIC, offer_top_up
from door.errors import Refusal
from door.games.contract import Leave
from door.games.paigow.game import PaiGow
from door.games.poker.game import Poker
from door.games.poker.variants import DEFAULT_VARIANT
from door.games.video.game import VideoPoker
from door.screen.fronts import FRONTS
from door.screen.poker.status import turn_text
from door.services.tables import Live

NO_TABLES = "No poker table is open. START opens one."


async def start(request: Request, game: str | None, chips: int | None) -> None:
    await offer_top_up(request.caller)
    row = await request.node.cardroom.start(request.player, game or DEFAULT_VARIANT, chips)
    await request.caller.enter(row, 0)


async def join(request: Request, number: int, chips: int | None) -> None:
    await _sit_down(request, await request.table(number), chips)


async def join_pai_gow(request: Request) -> None:
    await join(request, request.node.casino.first_number(), None)


async def _sit_down(request: Request, table: Live, chips: int | None) -> None:
    caller, row = request.caller, table.row
    if row.kind == VideoPoker.kind:
        raise Refusal(f"Table {row.number} is a machine, with one seat. VIDEO gives you one of your own.")
    await offer_top_up(caller)
    was_here = row.number in caller.spots
    spot = caller.attach(row, row.version)
    try:
        if row.kind == PaiGow.kind:
            await request.node.cardroom.check_seats(request.player, row.id)
            await request.node.casino.sit(request.player, table, chips)
        else:
            await request.node.cardroom.join(request.player, row.id, chips)
    except Exception:
        if not was_here:
            caller.detach(spot)
        raise
    if row.number in caller.spots:
        caller.main, spot.watching = spot, False
        view = table.view(request.player.id)
        if row.kind == Poker.kind and view.hand is None and (view.deadline or view.held_at):
            caller.say_at(row.number, turn_text(view, request.node.clock.now()))


async def watch(request: Request, number: int | None) -> None:
    caller = request.caller
    if request.named(number) is None:
        table = await _only_one(request, "WATCH")
    else:
        table = await request.table(number)
    if table is None:
        return
    row = table.row
    if spot := caller.spots.get(row.number):
        raise Refusal(f"You are already {'watching' if spot.watching else 'at'} table {row.number}.")
    most = request.node.settings.limits.seats_per_caller
    if sum(spot.watching for spot in caller.spots.values()) >= most:
        raise Refusal(f"You are watching {most} tables, which is the limit. QUIT one first.")
    seated_main = caller.main if caller.main and not caller.main.watching else None
    caller.attach(row, row.version).watching = True
    seat = "" if row.kind == VideoPoker.kind else f"JOIN {row.number} takes a seat, and "
    request.say(f"You watch table {row.number}. {seat}QUIT {row.number} stops.")
    request.say(FRONTS[row.kind].seats(table.view(request.player.id)))
    await caller.enter(row, row.version)
    caller.main = seated_main or caller.main


async def watch_none(request: Request) -> None:
    watched = [spot for spot in request.caller.spots.values() if spot.watching]
    if not watched:
        raise Refusal("You aren't watching any table.")
    for spot in watched:
        _stop_watching(request.caller, spot)


async def _only_one(request: Request, verb: str) -> Live | None:
    """The one table that the caller could mean. If there are more, they are listed."""
    tables = await _tables_to_join(request)
    if len(tables) == 1:
        return tables[0]
    request.say(_listing(request, tables))
    request.say(f"Say which one, as in {verb} {tables[0].row.number}.")
    return None


async def _tables_to_join(request: Request) -> list[Live]:
    tables = [table for table in await request.node.tables.all_open() if table.row.kind == Poker.kind]
    others = [table for table in tables if request.player.id not in table.game.callers(table.state)]
    if not others:
        raise Refusal("You are at every open table. START opens another." if tables else NO_TABLES)
    return others


async def join_only(request: Request) -> None:
    if table := await (_only_one(request, "JOIN") if request.number is None else request.table()):
        await _sit_down(request, table, None)


async def join_all(request: Request) -> None:
    for table in await _tables_to_join(request):
        await request.node.cardroom.check_seats(request.player)
        try:
            await _sit_down(request, table, None)
        except Refusal as refusal:
            request.caller.say_at(table.row.number, str(refusal))


async def leave(request: Request, number: int | None) -> None:
    if number is None and request.number is None and not request.caller.spots:
        await log_off(request)
    elif (spot := request.spot(number)).watching:
        _stop_watching(request.caller, spot)
    else:
        await request.node.floor.act(spot.id, Leave(request.player.id))


def _stop_watching(caller: Caller, spot: Spot) -> None:
    caller.say(f"You stop watching table {spot.number}.")
    caller.detach(spot)


async def leave_all(request: Request) -> None:
    if not request.caller.spots:
        raise Refusal("You aren't at any table. LOGOFF hangs up.")
    request.caller.main = None
    for spot in [spot for spot in request.caller.spots.values() if spot.watching]:
        _stop_watching(request.caller, spot)
    await request.node.floor.tell_tables_of(request.player.id, Leave(request.player.id))


async def choose_main(request: Request, number: int | None) -> None:
    spot = request.caller.main = request.spot(number)
    request.say(f"Table {spot.number} is your main table.")


async def clear_main(request: Request) -> None:
    request.caller.main = None
    request.say("You have no main table. Put a table's number before each command, as in: 1 CALL.")


async def scan(request: Request, number: int | None) -> None:
    if number is None and request.number is None:
        tables = await request.node.casino.all_open()
        request.say(_listing(request, tables))
        if all(table.row.kind != Poker.kind for table in tables):
            request.say(NO_TABLES)
    else:
        front, view = await request.front(number)
        request.say(front.seats(view))


def _listing(request: Request, tables: list[Live]) -> str:
    return "\n".join(FRONTS[table.row.kind].listing(table.view(request.player.id)) for table in tables)


async def log_off(request: Request) -> None:
    await request.node.floor.tell_tables_of(request.player.id, Leave(request.player.id))
    chips = await request.node.accounts.chips(request.player.id)
    request.caller.hang_up(f"Goodbye, {request.player.name}. Your {chips:,} chips will be waiting.")


VERBS = (
    Verb(
        "START",
        TOPIC,
        "Open a table, sit down and become its dealer",
        (Form("[<game>] [<chips>]", start), Form("PAIGOW", join_pai_gow)),
        detail="Alone, it opens five-card draw with 200 chips. An AI sits in if nobody joins.",
    ),
    Verb(
        "JOIN",
        TOPIC,
        "Sit down at a table from its next hand, or move to a #channel",
        (
            Form("[TABLE] <table> [<chips>]", join),
            Form("ALL", join_all),
            Form("PAIGOW", join_pai_gow),
            Form("PAI GOW", join_pai_gow),
            Form("<channel>", join_channel),
            Form("", join_only),
        ),
        detail="Alone, it takes the only open poker table, or lists them. A house table has an id too.",
    ),
    Verb(
        "WATCH",
        TOPIC,
        "Follow a table without a seat",
        (Form("[TABLE] [<table>]", watch), Form("OFF", watch_none)),
        detail="You see only the cards that everyone sees. QUIT stops it.",
    ),
    Verb(
        "QUIT",
        TOPIC,
        "Fold, leave a table and take your stack",
        (Form("[TABLE] [<table>]", leave), Form("ALL", leave_all)),
        detail="Alone, it leaves your main table, or logs off when you are at none.",
    ),
    Verb(
        "MAIN",
        TOPIC,
        "Choose the table that your commands go to",
        (Form("[TABLE] [<table>]", choose_main), Form("OFF", clear_main)),
        detail="A number before a command sends just that one elsewhere: 2 RAISE 5.",
    ),
    Verb("SCAN", TOPIC, "List the tables, or one table's seats", (Form("[TABLE] [<table>]", scan),)),
    Verb(
        "LOGOFF",
        TOPIC,
        "Leave every table and hang up",
        (Form("", log_off),),
        aliases=("LOGOUT", "LOG OFF", "EXIT"),
    ),
)
