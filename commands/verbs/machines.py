"""Choosing a video poker machine, and how it is played."""

from functools import partial

from msgspec import structs

from commands.request import Request
from commands.verb import Form, Verb, switch
from door.errors import Refusal
from door.games.contract import Leave
from door.games.video.actions import ResetCredits
from door.games.video.game import VideoPoker
from door.games.video.paytable import MOST_UNITS, PayTable
from door.games.video.view import MachineView
from door.screen.marks import Style, styled
from door.session import FollowedTable

TOPIC = "Video"
CREDIT_CHOICES = (100, 1000)  # the usual ones
_MOST_CREDITS = 1_000_000


def own_machine(request: Request) -> FollowedTable | None:
    return next((each for each in request.tables if each.kind == VideoPoker.kind and not each.watching), None)


async def _view(request: Request, followed: FollowedTable) -> MachineView:
    view: MachineView = (await request.node.tables.load(followed.id)).view(request.player.id)
    return view


async def sit_down(request: Request, name: str | None) -> None:
    followed, games = own_machine(request), request.node.arcade.games
    if followed and name is None:
        request.tables.main = followed
        request.say(
            f"Table {followed.number}, your machine, is your main table. VIDEO LIST shows the other games."
        )
        request.tables.show(await request.node.tables.load(followed.id))
    else:
        await _open(request, games[name or next(iter(games))], request.caller.practising)


async def _sit_down_for(request: Request, name: str, *, practice: bool) -> None:
    await _open(request, request.node.arcade.games[name], practice)
    request.caller.practising = practice


async def _open(request: Request, table: PayTable, practice: bool) -> None:
    caller, node = request.caller, request.node
    followed = own_machine(request)
    view = await _view(request, followed) if followed else None
    if view and view.to_hold:
        raise Refusal(f"Finish your hand at table {view.number} first: HOLD cards by number, or QUIT.")
    # Asked now, so that a refusal doesn't cost them the machine that they have.
    await node.tables.limits.require_free_seat(request.player.id, *[followed.id] if followed else [])
    if not practice and await node.arcade.is_practice_only(table):
        reason = f"{table.name} returns over 100%, so the sysop keeps it for practice."
        if view and view.practice and view.table.name == table.name:
            raise Refusal(reason)
        request.say(reason)
        practice = True
    if followed:
        request.tables.main = None  # or another table would be announced as the main one
        await node.runner.act(followed.id, Leave(request.player.id))
    if not practice:
        await request.tables.top_up()
    credits = caller.display.preferences.opening_credits(first_of_visit=not caller.practised)
    row = await node.arcade.open(request.player, table, practice, view.units if view else MOST_UNITS, credits)
    node.tasks.spawn(node.arcade.trainer.warm_up(table))
    caller.practised |= practice
    await request.tables.enter(row, 0)


async def list_games(request: Request) -> None:
    arcade, trainer = request.node.arcade, request.node.arcade.trainer
    tables = list(arcade.games.values())
    if None in [await trainer.known_return(table) for table in tables]:
        request.say("Working out the exact returns. That takes a moment, once.")
    returns = await trainer.returns(tables)
    width = max(len(table.name) for table in tables)
    request.say(styled(Style.HEADING, "Video poker, with the return of best play at five units:"))
    for number, (table, percent) in enumerate(zip(tables, returns, strict=True), 1):
        note = (
            "practice only" if await arcade.is_practice_only(table) else "jackpot" * arcade.is_linked(table)
        )
        request.say(f"  {number:>2}. {table.name:<{width}} {percent:>9.4f}%  {note}".rstrip())
    request.say("VIDEO and a number or a name sits down at one: VIDEO 1, VIDEO DEUCES.")
    if not await request.is_sysop():
        return
    for warning in arcade.warnings():
        request.refuse(f"Sysop: {warning}")
    generous = [table.name for table, percent in zip(tables, returns, strict=True) if percent > 100]
    if generous and not request.node.settings.video.practice_only_over_100:
        request.refuse(
            f"Sysop: a perfect player makes chips at {', '.join(generous)}. "
            "CONFIG video.practice_only_over_100 ON keeps those for practice."
        )


async def practise(request: Request, on: bool | None = None) -> None:
    followed, games = own_machine(request), request.node.arcade.games
    on = not (followed and followed.practice) if on is None else on
    if followed and followed.practice == on:
        raise Refusal(f"You are already playing for {'practice credits' if on else 'chips'}.")
    if followed or on:
        name = (await _view(request, followed)).table.name if followed else ""
        await _open(request, games.get(name) or next(iter(games.values())), on)
    else:
        request.say("Your next machine plays for chips.")
    request.caller.practising = on


async def reset_credits(request: Request, credits: int | None) -> None:
    followed, display = own_machine(request), request.caller.display
    if followed is None or not followed.practice:
        raise Refusal("Only practice credits can be reset. PRACTICE starts playing for them.")
    credits = display.preferences.stake if credits is None else credits
    if not 1 <= credits <= _MOST_CREDITS:
        raise Refusal(f"Credits are reset to between 1 and {_MOST_CREDITS:,}, not {credits:,}.")
    await request.node.runner.act(followed.id, ResetCredits(request.player.id, credits))
    await display.choose(structs.replace(display.preferences, stake=credits))


async def train(request: Request, on: bool | None = None) -> None:
    display = request.caller.display
    on = not display.preferences.train if on is None else on
    await display.choose(structs.replace(display.preferences, train=on))
    request.say("The trainer is on: it warns before a worse hold." if on else "The trainer is off.")


async def single_keys(request: Request, on: bool | None = None) -> None:
    display = request.caller.display
    on = not display.preferences.keys if on is None else on
    if on and display.level != "full":
        raise Refusal("Single keys need the full screen: SET SCREEN FULL. Here, D deals and 245 holds.")
    await display.choose(structs.replace(display.preferences, keys=on))
    request.say(
        "Single keys are on at a machine: 1-5 hold, D or Space deals and draws, U bets one more, M bets the "
        "most, H hints, Q leaves. T starts a line of chat, / a command, and /KEYS turns this off."
        if on
        else "Single keys are off."
    )


VERBS = (
    Verb(
        "VIDEO",
        TOPIC,
        "Sit down at a video poker machine, or list the games",
        (
            Form("LIST", list_games),
            Form("POKER [<machine>]", sit_down),
            Form("PRACTICE <machine>", partial(_sit_down_for, practice=True)),
            Form("CHIPS <machine>", partial(_sit_down_for, practice=False)),
            Form("[<machine>]", sit_down),
        ),
        detail="Name a game by its number in the list, or by the start of its words: VIDEO DOUBLE BONUS.",
    ),
    Verb(
        "PRACTICE",
        TOPIC,
        "Play video poker for credits apart from your wallet, or go back to chips",
        (*switch(practise), Form("RESET [<count>]", reset_credits)),
        aliases=("PRACTISE",),
        detail=f"Credits may go below zero, and reset to any amount from 1 to {_MOST_CREDITS:,}. "
        "SET CREDITS says when they are kept.",
    ),
    Verb("TRAIN", TOPIC, "Be warned before a worse hold than the best", switch(train)),
    Verb(
        "KEYS", TOPIC, "Play a machine by single keys, in full screen", switch(single_keys), slash_only=True
    ),
)
