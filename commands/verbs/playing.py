"""Moves in a hand of poker, and questions about it."""

from functools import partial

from commands.request import Request
from commands.slots import Picks
from commands.spelling import one_typo_from_any
from commands.verb import UNLISTED, Form, Verb
from door.errors import Refusal
from door.games.poker.actions import Play, PlaySized, Size
from door.games.poker.game import Poker
from door.games.poker.moves import AllIn, Bet, Call, Check, Discard, Fold, Move, RaiseBy, RaiseTo
from door.screen.poker.status import hand_text, pot_text, turn_text, up_cards_text
from door.screen.poker.tutor import rule_broken, tutor_line

TOPIC = "Playing"


async def _play(request: Request, move: Move) -> None:
    followed = request.followed_of(Poker.kind)
    try:
        await request.tables.move(followed, Play(request.player.id, move, None))
    except Refusal as refusal:
        if followed.watching or not request.caller.tutor(followed).is_on(
            request.caller.display.preferences.tutor
        ):
            raise
        request.refuse(refusal)
        request.caller.say_at(followed.number, tutor_line(rule_broken(move, (await request.view()).hand)))


async def bet(request: Request, chips: int) -> None:
    await _play(request, Bet(chips))


async def by_size(request: Request, size: Size, *, opening: bool) -> None:
    await request.tables.move(
        request.followed_of(Poker.kind), PlaySized(request.player.id, size, opening, None)
    )


async def call(request: Request, chips: int | None) -> None:
    await _play(request, Call(chips))


async def check(request: Request) -> None:
    await _play(request, Check())


async def raise_by(request: Request, chips: int) -> None:
    await _play(request, RaiseBy(chips))


async def raise_to(request: Request, chips: int) -> None:
    await _play(request, RaiseTo(chips))


async def all_in(request: Request) -> None:
    await _play(request, AllIn())


async def fold(request: Request) -> None:
    await _play(request, Fold())


async def discard(request: Request, picks: Picks | None = None) -> None:
    await _play(request, Discard(*picks) if picks else Discard())


async def explain_draw(request: Request, picks: Picks | None) -> None:
    # DRAW 3 could mean three cards or the third card, and a wrong guess spoils the hand.
    raise Refusal("To draw, name the cards to throw away, as in DISCARD 4 5. STAND keeps them all.")


async def remind_of_turn(request: Request, chat: str) -> None:
    """A short line that begins like a move was probably meant as one."""
    first, *rest = chat.lower().split()
    moves = [verb.name.lower() for verb in VERBS] + ["d", "house"]
    if (
        request.tables.main
        and len(rest) < 2
        and (first in moves or (len(first) > 2 and one_typo_from_any(first, moves)))
    ):
        front, view = await request.front()
        if prompt := front.prompt(view):
            request.refuse(f"That was chat, not a move. You can {prompt[1]}.")


async def show_hand(request: Request) -> None:
    view = await request.view()
    request.caller.say_at(view.number, hand_text(view))


async def show_up_cards(request: Request, name: str | None) -> None:
    view = await request.view()
    request.caller.say_at(view.number, up_cards_text(view, name))


async def show_pot(request: Request) -> None:
    view = await request.view()
    request.caller.say_at(view.number, pot_text(view))


async def show_turn(request: Request) -> None:
    table = await request.table_of(Poker.kind)
    request.caller.say_at(
        table.row.number, turn_text(table.view(request.player.id), request.node.clock.now())
    )
    request.tables.note_shown(table)


VERBS = (
    Verb(
        "BET",
        TOPIC,
        "Open the betting",
        (Form("<chips>", bet), Form("<size>", partial(by_size, opening=True))),
        detail="A size is POT, HALF, a share of the pot such as 75%, MIN or MAX.",
        short="b",
        is_move=True,
    ),
    Verb(
        "CALL",
        TOPIC,
        "Match the bet, or check if there is none",
        (Form("[<chips>]", call),),
        aliases=("SEE",),
        detail="With a number, it works only if that is what you owe.",
        short="c",
        is_move=True,
    ),
    Verb("CHECK", TOPIC, "Stay in without betting", (Form("", check),), short="k", is_move=True),
    Verb(
        "RAISE",
        TOPIC,
        "Call, and bet more on top",
        (
            Form("[BY] <chips>", raise_by),
            Form("TO <chips>", raise_to),
            Form("<size>", partial(by_size, opening=False)),
        ),
        detail="Facing a bet of 4, RAISE 6 and RAISE TO 10 are the same move. "
        "A size is as for BET, with the call counted first, or 3X for three times the bet.",
        short="r",
        is_move=True,
    ),
    Verb(
        "ALLIN",
        TOPIC,
        "Bet your whole stack, if the limit allows",
        (Form("", all_in),),
        aliases=("ALL IN",),
        is_move=True,
    ),
    Verb("FOLD", TOPIC, "Give up the hand, in turn or not", (Form("", fold),), short="f", is_move=True),
    Verb(
        "DISCARD",
        TOPIC,
        "Throw cards away and draw new ones",
        (Form("[<cards>]", discard),),
        detail="By position (DISCARD 1 2, or 12) or by name (DISCARD 7c Kd). With none, you stand pat.",
        is_move=True,
    ),
    Verb("DRAW", UNLISTED, "Use DISCARD to draw", (Form("[<cards>]", explain_draw),)),
    Verb("STAND", TOPIC, "Keep all your cards in the draw", (Form("[PAT]", discard),), is_move=True),
    Verb("HAND", TOPIC, "Show your cards", (Form("", show_hand),)),
    Verb("VIEW", TOPIC, "Show the cards that are face up", (Form("[<name>]", show_up_cards),)),
    Verb("POT", TOPIC, "Show the pot, and any side pots", (Form("", show_pot),)),
    Verb("TURN", TOPIC, "Show who is to do what, and the time left", (Form("", show_turn),)),
)
