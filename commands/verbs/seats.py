"""A caller's chips, and resting in a seat."""

from functools import partial

from commands.request import Request
from commands.verb import Form, Verb
from door.games.poker.actions import SitIn, SitOut
from door.games.poker.game import Poker
from door.words import listed

TOPIC = "Tables"


async def rebuy(request: Request, chips: int | None) -> None:
    followed = request.followed_of(Poker.kind)
    await request.tables.top_up()
    await request.node.cardroom.rebuy(request.player, followed.id, chips)


async def sit_out(request: Request) -> None:
    await request.node.runner.act(request.followed_of(Poker.kind).id, SitOut(request.player.id))


async def sit_in(request: Request, later: bool = False) -> None:
    await request.node.runner.act(request.followed_of(Poker.kind).id, SitIn(request.player.id, later))


async def balance(request: Request) -> None:
    holdings = await request.node.accounts.holdings(request.player.id)
    total = holdings.wallet + sum(holdings.stacks.values())
    numbers = {followed.id: followed.number for followed in request.tables}
    parts = [f"{holdings.wallet} in your wallet"] + [
        f"{chips} at table {numbers[table_id]}" if table_id in numbers else f"{chips} in a hand that you left"
        for table_id, chips in holdings.stacks.items()
        if chips
    ]
    request.say(f"Chips: {total} ({', '.join(parts)})")
    desk = request.node.tournaments
    if pooled := await desk.paid_in(request.player.id):
        stakes = [f"{chips} into tournament {number}" for number, chips in sorted(pooled.items())]
        request.say(f"Besides that, you have paid {listed(stakes)}.")
    if total + await desk.refundable(request.player.id) < (floor := request.node.settings.chips.top_up):
        request.say(f"Once a day (UTC), as you log in or buy in, the house tops you up to {floor}.")


VERBS = (
    Verb(
        "REBUY",
        TOPIC,
        "Add chips from your wallet to your stack",
        (Form("[<chips>]", rebuy),),
        detail="Alone, it tops up to the table's buy-in. Chips bought in a hand play from the next.",
    ),
    Verb("SITOUT", TOPIC, "Keep your seat, but be dealt out", (Form("", sit_out),), aliases=("SIT OUT",)),
    Verb(
        "SITIN",
        TOPIC,
        "Be dealt in again",
        (Form("", sit_in), Form("LATER", partial(sit_in, later=True))),
        aliases=("SIT IN",),
        detail="A newcomer, or one who has missed a blind, posts it. LATER waits for the big blind instead.",
    ),
    Verb("BALANCE", TOPIC, "Show your chips, and where they are", (Form("", balance),)),
)
