"""The dealer's role, and the table's clock."""

from collections.abc import Callable
from functools import partial

from commands.request import Request
from commands.verb import Access, Form, Verb
from commands.verbs._which_tournament import set_for_tournament
from door.games.contract import Player
from door.games.poker.actions import Configure, DealerAction, Hold, Hurry, PassDealer, TakeDealer, Unhold
from door.games.poker.game import Poker

TOPIC = "Dealer"


async def as_dealer(request: Request, action: Callable[[Player, bool], DealerAction]) -> None:
    table = await request.table_of(Poker.kind)
    await request.node.cardroom.as_dealer(request.player, table, action, request.line)
    if request.number is not None and request.number not in request.tables:
        request.say(f"Done, at table {table.row.number}.")


async def configure(request: Request, **changes: object) -> None:
    if not await set_for_tournament(request, changes):
        await as_dealer(request, partial(Configure, changes=changes))


async def show_dealer(request: Request) -> None:
    view = await request.view()
    text = (
        f"{view.dealer.name} is the dealer."
        if view.dealer
        else "There is no dealer. DEALER ON takes the role."
    )
    if view.comforts.tournament:
        text = "A tournament's tables have no dealer."
    request.caller.say_at(view.number, text)


async def pass_dealer(request: Request, name: str | None = None) -> None:
    await as_dealer(request, partial(PassDealer, name=name))


async def set_delay(request: Request, seconds: int) -> None:
    await configure(request, delay_s=seconds)


async def set_wait(request: Request, seconds: int) -> None:
    await configure(request, wait_s=seconds)


def _plain(action: Callable[[Player, bool], DealerAction], pattern: str = "") -> Form:
    return Form(pattern, partial(as_dealer, action=action))


VERBS = (
    Verb(
        "DEALER",
        TOPIC,
        "Show the dealer; pass the role, put it down or pick it up",
        (
            _plain(TakeDealer, "ON"),
            Form("OFF", pass_dealer),
            Form("<name>", pass_dealer),
            Form("", show_dealer),
        ),
        detail="The dealer sets the game and its clock. The button moves round apart from the role.",
    ),
    Verb(
        "DEAL",
        TOPIC,
        "Start the next hand now",
        (_plain(partial(Hurry, deal_only=True)),),
        access=Access.DEALER,
    ),
    Verb(
        "HURRY",
        TOPIC,
        "Bring on the next event now",
        (_plain(Hurry),),
        access=Access.DEALER,
        detail="Between hands it deals. In one it cuts a warned player's turn to 10 seconds.",
    ),
    Verb(
        "DELAY", TOPIC, "Set the pause between hands", (Form("<seconds>", set_delay),), access=Access.DEALER
    ),
    Verb(
        "WAIT",
        TOPIC,
        "Set the time for a turn",
        (Form("<seconds>", set_wait),),
        access=Access.DEALER,
        detail="Cutting it below 15 seconds sits the other callers out until they type SITIN.",
    ),
    Verb(
        "HOLD",
        TOPIC,
        "Stop the clock",
        (_plain(Hold),),
        access=Access.DEALER,
        detail="It runs again at UNHOLD, HURRY, DEAL or the next move. A hand allows 10 minutes in all.",
    ),
    Verb("UNHOLD", TOPIC, "Start the clock again", (_plain(Unhold),), access=Access.DEALER),
)
