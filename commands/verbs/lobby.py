"""Finding a table, sitting down and getting up."""

from commands._guests import way_back
from commands._logoffs import logged_off
from commands.request import Request
from commands.verb import Form, Verb
from commands.verbs._scan import in_order, listing, plays
from commands.verbs._tournaments import START_FORMS
from commands.verbs.chat import join_channel
from commands.verbs.seats import TOPIC
from door._budget import pause
from door.errors import Code, Refusal
from door.games._ids import is_in_tournament
from door.games.poker.variants import DEFAULT_VARIANT
from door.services.tables import Live

NO_TABLES = "No poker table is open. START opens one."


async def start(request: Request, game: str | None, chips: int | None) -> None:
    await request.tables.top_up()
    row = await request.node.cardroom.start(request.player, game or DEFAULT_VARIANT, chips)
    await request.tables.enter(row, 0)


async def start_private(request: Request, game: str | None, chips: int | None) -> None:
    row = await request.node.cardroom.start_private(request.player, game or DEFAULT_VARIANT, chips)
    await request.tables.enter(row, 0)


async def _by_code(request: Request, code: str) -> Live:
    return await request.node.cardroom.invitations.accept(
        request.player, code, request.caller.terminal.address
    )


async def join_by_code(request: Request, code: str, chips: int | None) -> None:
    await _sit_down(request, await _by_code(request, code), chips)


async def watch_by_code(request: Request, code: str) -> None:
    table = await _by_code(request, code)
    if table.row.number > 0:
        await watch(request, table.row.number)
    else:
        request.tables.watch(table)
        request.tables.show(table)


async def join(request: Request, number: int, chips: int | None) -> None:
    await _sit_down(request, await request.table(number), chips)


async def join_pai_gow(request: Request) -> None:
    await join(request, request.node.casino.first_number(), None)


async def _sit_down(request: Request, table: Live, chips: int | None) -> None:
    caller, row = request.caller, table.row
    await request.tables.join(table, chips)
    if row.number in request.tables:
        view = table.view(request.player.id)
        caller.say_at(row.number, caller.front(row.kind).joined(view, request.node.clock.now()))


async def watch(request: Request, number: int | None) -> None:
    table = await (_only_one(request, "WATCH") if request.named(number) is None else request.table(number))
    if table is None:
        return
    row = table.row
    request.tables.watch(table)
    closed = request.node.games[row.kind].joined == "never" or is_in_tournament(row.id)
    seat = "" if closed else f"JOIN {row.number} takes a seat, and "
    request.say(f"You watch table {row.number}. {seat}QUIT {row.number} stops.")
    request.say(request.caller.front(row.kind).seats(table.view(request.player.id)))


async def watch_none(request: Request) -> None:
    if not any(table.watching for table in request.tables):
        raise Refusal("You aren't watching any table.")
    await _stop_watching(request)


async def _stop_watching(request: Request) -> None:
    for table in request.tables:
        if table.watching:
            await request.tables.leave(table)


async def _only_one(request: Request, verb: str) -> Live | None:
    """The one table that the caller could mean. If there are more, they are listed."""
    tables = await _tables_to_join(request)
    if len(tables) == 1:
        return tables[0]
    request.say(listing(request, tables, more=""))
    request.say(f"Say which one, as in {verb} {in_order(request, tables)[0].row.number}.")
    return None


async def _tables_to_join(request: Request) -> list[Live]:
    tables = await request.tables.open_to_join()
    others = [table for table in tables if request.player.id not in table.game.callers(table.state)]
    if not others:
        raise Refusal("You are at every open table. START opens another." if tables else NO_TABLES)
    return others


async def join_only(request: Request) -> None:
    if table := await (_only_one(request, "JOIN") if request.number is None else request.table()):
        await _sit_down(request, table, None)


async def join_all(request: Request) -> None:
    for table in await _tables_to_join(request):
        if table.row.code and not request.caller.session.guest:
            continue  # A night is begun on purpose.
        await request.node.tables.limits.require_free_seat(request.player.id)  # said once, not for each table
        try:
            await _sit_down(request, table, None)
        except Refusal as refusal:
            request.caller.say_at(table.row.number, str(refusal))


async def leave(request: Request, number: int | None) -> None:
    if number is None and request.number is None and not request.tables:
        await log_off(request)
    else:
        await request.tables.leave(request.followed(number))


async def leave_all(request: Request) -> None:
    if not request.tables:
        raise Refusal("You aren't at any table. LOGOFF hangs up.", code=Code.NOT_FOUND)
    request.tables.main = None
    await _stop_watching(request)
    await request.tables.leave_seats()


async def choose_main(request: Request, number: int | None) -> None:
    table = request.tables.main = request.followed(number)
    request.say(f"Table {table.number} is your main table.")


async def clear_main(request: Request) -> None:
    request.tables.main = None
    request.say("You have no main table. Put a table's number before each command, as in: 1 CALL.")


async def scan(request: Request, number: int | None) -> None:
    if number is None and request.number is None:
        await scan_page(request, 1)
    else:
        front, view = await request.front(number)
        request.say(front.seats(view))


async def scan_page(request: Request, page: int) -> None:
    tables = await request.tables.all_open()
    await pause()
    request.say(listing(request, tables, page))
    if all(request.node.games[table.row.kind].joined != "freely" for table in tables):
        request.say(NO_TABLES)


async def scan_game(request: Request, game: str, page: int | None) -> None:
    tables = [table for table in await request.tables.all_open() if plays(table, game)]
    await pause()
    if tables:
        request.say(listing(request, tables, 1 if page is None else page, more=f"SCAN {game}"))
    else:
        request.say(f"No table plays {game}. START {game} opens one.")


async def log_off(request: Request) -> None:
    await request.tables.leave_seats()
    for live in await request.node.tournaments.entered_by(request.player.id):
        if live.state.phase == "open" and request.player.id in live.state.entrants:
            request.say(f"You stay registered for tournament {live.state.number}, which won't wait for you.")
    if request.caller.session.guest:
        request.say(way_back(request.caller.terminal))
        parting = "Your personal code brings you back."
    else:
        parting = f"Your {await request.node.accounts.chips(request.player.id):,} chips will be waiting."
    logged_off.add(request.caller.terminal)
    request.caller.hang_up(f"Goodbye, {request.player.name}. {parting}")


VERBS = (
    Verb(
        "START",
        TOPIC,
        "Open a table, sit down and become its dealer",
        (
            Form("[<game>] [<chips>]", start),
            Form("PRIVATE [<game>] [<chips>]", start_private),
            *START_FORMS,
            Form("PAIGOW", join_pai_gow),
            Form("PAI GOW", join_pai_gow),
        ),
        detail="Alone, it opens five-card draw with 200 chips. An AI sits in if nobody joins. "
        "A PRIVATE table is for those whom you give its code, and plays for home chips. "
        "SNG opens a sit-and-go and TOURNAMENT one of any size, of hold'em for 100 chips by default.",
    ),
    Verb(
        "JOIN",
        TOPIC,
        "Sit down at a table from its next hand, or move to a #channel",
        (
            Form("[TABLE] <table> [<chips>]", join),
            Form("[TABLE] <code> [<chips>]", join_by_code),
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
        (Form("[TABLE] [<table>]", watch), Form("[TABLE] <code>", watch_by_code), Form("OFF", watch_none)),
        detail="You see only the cards that everyone sees. QUIT stops it.",
    ),
    Verb(
        "QUIT",
        TOPIC,
        "Fold, leave a table and take your stack",
        (Form("[TABLE] [<table>]", leave), Form("ALL", leave_all)),
        detail="Alone, it leaves your main table, or logs off when you are at none. "
        "In a tournament you stay in, and are folded until you come back.",
    ),
    Verb(
        "MAIN",
        TOPIC,
        "Choose the table that your commands go to",
        (Form("[TABLE] [<table>]", choose_main), Form("OFF", clear_main)),
        detail="A number before a command sends just that one elsewhere: 2 RAISE 5.",
    ),
    Verb(
        "SCAN",
        TOPIC,
        "List the tables, or one table's seats",
        (Form("[TABLE] [<table>]", scan), Form("PAGE <page>", scan_page), Form("<game> [<page>]", scan_game)),
        detail="Ten are listed at a time: yours, then those with room, the busiest first. "
        "SCAN holdem lists one game's.",
    ),
    Verb(
        "LOGOFF",
        TOPIC,
        "Leave every table and hang up",
        (Form("", log_off),),
        aliases=("LOGOUT", "LOG OFF", "EXIT"),
    ),
)
