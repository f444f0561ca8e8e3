"""Moves chosen in advance, showing cards, straddles and the like."""

from functools import partial

from commands.request import Request
from commands.slots import Picks
from commands.verb import Access, Form, Verb
from commands.verbs import dealing
from commands.verbs.dealing import configure
from commands.verbs.playing import TOPIC
from door.games.contract import Action
from door.games.poker._night_events import PlanKind
from door.games.poker.actions import Pick, Play, PlayNext, Rabbit, Show, Straddle
from door.games.poker.game import Poker
from door.games.poker.moves import Twice


async def _act(request: Request, action: Action) -> None:
    await request.node.runner.act(request.followed_of(Poker.kind).id, action)


async def plan(request: Request, chips: int = 0, *, kind: PlanKind | None) -> None:
    await _act(request, PlayNext(request.player.id, kind, chips))


async def show(request: Request, picks: Picks | None) -> None:
    await _act(request, Show(request.player.id, *(picks or ((), ()))))


async def straddle(request: Request) -> None:
    await _act(request, Straddle(request.player.id))


async def twice(request: Request) -> None:
    await request.tables.move(request.followed_of(Poker.kind), Play(request.player.id, Twice(), None))


async def rabbit(request: Request) -> None:
    await _act(request, Rabbit(request.player.id))


async def pick(request: Request, game: str) -> None:
    await _act(request, Pick(request.player.id, request.node.cardroom.variants[game]))


async def set_time_bank(request: Request, seconds: int = 0) -> None:
    await configure(request, timebank_s=seconds)


def _allowed(key: str) -> tuple[Form, ...]:
    async def allow(request: Request, on: bool) -> None:
        await configure(request, **{key: on})

    return Form("ON", partial(allow, on=True)), Form("OFF", partial(allow, on=False))


_DEALER_ALLOWS = "The dealer allows it with ON."
_CHECK_OR_FOLD = partial(plan, kind="check/fold")

VERBS = (
    Verb(
        "NEXT",
        TOPIC,
        "Choose your move before your turn, in secret",
        (
            Form("CHECK", partial(plan, kind="check")),
            Form("CHECK/FOLD", _CHECK_OR_FOLD),
            Form("CALL <chips>", partial(plan, kind="call")),
            Form("CALL ANY", partial(plan, kind="call any")),
            Form("OFF", partial(plan, kind=None)),
        ),
        detail="CHECK and CALL n lapse if the price changes, and all lapse with the betting round.",
    ),
    Verb(
        "CHECK/FOLD",
        TOPIC,
        "On your turn, check if that is free or else fold",
        (Form("", _CHECK_OR_FOLD),),
        is_move=True,
    ),
    Verb(
        "SHOW",
        TOPIC,
        "Show some or all of your cards, once the hand is over",
        (Form("[<cards>]", show),),
        detail="A beaten hand is mucked at a showdown, unless you are all in or have SET MUCK OFF.",
    ),
    Verb(
        "STRADDLE",
        TOPIC,
        "Post a live double blind when you are next left of the big blind",
        (Form("", straddle), *_allowed("straddle")),
        detail=_DEALER_ALLOWS,
    ),
    Verb(
        "TWICE",
        TOPIC,
        "Agree to two boards, for half the pot each, if the hand goes all in",
        (Form("", twice), *_allowed("twice")),
        detail=f"It takes everyone who is in. {_DEALER_ALLOWS}",
    ),
    Verb(
        "RABBIT",
        TOPIC,
        "Show the board that would have come, once the hand is over",
        (Form("", rabbit), *_allowed("rabbit")),
        detail=_DEALER_ALLOWS,
    ),
    Verb("PICK", TOPIC, "Choose the next game, in dealer's choice", (Form("<game>", pick),)),
    Verb(
        "TIMEOUT",
        dealing.TOPIC,
        "Set what happens to a player who runs out of time",
        (
            Form("REMOVE", partial(configure, timeout="remove")),
            Form("SITOUT", partial(configure, timeout="sitout")),
        ),
        access=Access.DEALER,
        detail="REMOVE folds them and frees the seat. SITOUT checks or folds for them, and keeps it.",
    ),
    Verb(
        "TIMEBANK",
        dealing.TOPIC,
        "Give each player extra time, used when a turn runs out",
        (Form("<seconds>", set_time_bank), Form("OFF", set_time_bank)),
        access=Access.DEALER,
        detail="An empty one refills over 15 hands.",
    ),
)
