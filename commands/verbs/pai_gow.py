"""Playing pai gow. At its tables, these take the place of the other verbs of the same names."""

from functools import partial

from commands.request import Request
from commands.slots import Picks
from commands.verb import Form, Verb
from commands.verbs import preferences
from door.games.paigow.actions import BetKind, SetHand, Stop, Unbet
from door.games.paigow.game import PaiGow

TOPIC = "Paigow"
_BETS: dict[str, BetKind] = {"MAIN": "main", "FORTUNE": "fortune", "PUSHACE": "push_ace"}


async def bet(request: Request, chips: int, kind: BetKind = "main") -> None:
    request.followed_of(PaiGow.kind)
    await request.tables.top_up()
    await request.node.casino.wager(request.player, await request.table(), kind, chips)


async def unbet(request: Request, kind: BetKind | None = None) -> None:
    await request.node.runner.act(request.followed_of(PaiGow.kind).id, Unbet(request.player.id, kind))


async def stop(request: Request) -> None:
    await request.node.runner.act(request.followed_of(PaiGow.kind).id, Stop(request.player.id))


async def set_hand(request: Request, picks: Picks | None = None) -> None:
    action = SetHand(request.player.id, *(picks or Picks((), ())))
    await request.tables.move(request.followed_of(PaiGow.kind), action)


async def show(request: Request) -> None:
    request.tables.show(await request.table())


VERBS = (
    Verb(
        "BET",
        TOPIC,
        "Place a wager: any side bets first, and then the main one",
        (
            Form("<chips> [MAIN]", bet),
            Form("<chips> FORTUNE", partial(bet, kind="fortune")),
            Form("<chips> PUSHACE", partial(bet, kind="push_ace")),
            Form("FORTUNE <chips>", partial(bet, kind="fortune")),
            Form("PUSHACE <chips>", partial(bet, kind="push_ace")),
        ),
        detail="The main wager readies you for the deal. A second wager of a kind replaces the first.",
        is_move=True,
    ),
    Verb(
        "UNBET",
        TOPIC,
        "Take back a wager before the deal",
        (*(Form(word, partial(unbet, kind=kind)) for word, kind in _BETS.items()), Form("ALL", unbet)),
    ),
    Verb(
        "SET",
        TOPIC,
        "Name two cards for your low hand, or five for your high hand",
        (Form("<cards>", set_hand), Form("HOUSE [WAY]", set_hand), *preferences.SET.forms),
        detail="Bare digits do the same: 24. A valid setting is final. Other words set a preference.",
    ),
    Verb(
        "FORTUNE",
        TOPIC,
        "Bet on your seven cards making a straight or better, or three pair",
        (Form("<chips>", partial(bet, kind="fortune")),),
        detail="It is the same as BET 5 FORTUNE. RULES has the odds.",
    ),
    Verb(
        "HOUSE",
        TOPIC,
        "Set your cards as the dealer would",
        (Form("[WAY]", set_hand),),
        detail="In short: the best hand goes behind and the best two other cards in front, "
        "but two pair, a full house and high quads are usually split.",
    ),
    Verb("STOP", TOPIC, "Take back your wagers and leave the table", (Form("", stop),)),
    Verb(
        "HAND",
        TOPIC,
        "Show your cards and wagers, and the time left",
        (Form("", show),),
        aliases=("TURN", "POT"),
    ),
)
