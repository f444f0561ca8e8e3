"""Playing at a video poker machine. At one, these take the place of the poker verbs of the same names."""

from commands.request import Request
from commands.slots import Picks
from commands.verb import UNLISTED, Form, Verb
from door.bots.video.results import Hold
from door.cards.card import card_text
from door.errors import Code, Refusal
from door.games.video.actions import SetBet
from door.games.video.game import VideoPoker
from door.games.video.hand import POSITIONS
from door.games.video.machine import check_positions
from door.games.video.paytable import MOST_UNITS
from door.games.video.view import MachineView
from door.screen.video.advice import hint_text, hold_move, warning_text

TOPIC = "Machine"


async def _machine(request: Request) -> MachineView:
    """As its player last saw it."""
    view: MachineView = (await request.node.tables.load(request.followed_of(VideoPoker.kind).id)).view(
        request.player.id
    )
    if not view.mine:
        raise Refusal(
            f"Table {view.number} is {view.player.name}'s machine. VIDEO gives you one of your own.",
            code=Code.FORBIDDEN,
        )
    return view


async def _dealt(request: Request) -> MachineView:
    view = await _machine(request)
    if not view.to_hold:
        raise Refusal("There are no cards to hold. DEAL deals a hand.")
    return view


async def _holds(request: Request, view: MachineView) -> list[Hold]:
    return await request.node.arcade.trainer.holds(view, await request.node.arcade.pool_for(view))


async def bet(request: Request, units: int = MOST_UNITS) -> None:
    table = await request.table_of(VideoPoker.kind)
    await request.node.runner.act(table.row.id, SetBet(request.player.id, units))


async def deal(request: Request, units: int | None) -> None:
    await request.node.arcade.deal(request.player, await _machine(request), units)
    if request.caller.display.preferences.hintline == "best":
        view = await _dealt(request)
        best = (await _holds(request, view))[0]
        if not _pin(request, view, best):
            request.caller.say_at(view.number, f"{_advice(best)}.")


def _advice(best: Hold) -> str:
    return f"Best: {hold_move(best.positions)}"


def _pin(request: Request, view: MachineView, best: Hold) -> bool:
    """Put advice on the hint line, if there is one."""
    assert view.hand
    request.caller.display.pin(view.hand.id, _advice(best))
    return request.caller.display.level == "full"


def _positions(view: MachineView, picks: Picks) -> tuple[int, ...]:
    assert view.hand
    cards = view.hand.cards
    for card in picks.cards:
        if card not in cards:
            raise Refusal(f"You don't have the {card_text(card)}. HAND shows your cards.")
    return check_positions(picks.positions + tuple(cards.index(card) + 1 for card in picks.cards))


async def hold(request: Request, picks: Picks) -> None:
    view = await _dealt(request)
    await _draw(request, view, _positions(view, picks))


async def hold_none(request: Request) -> None:
    await _draw(request, await _dealt(request), ())


async def discard(request: Request, picks: Picks | None = None) -> None:
    view = await _dealt(request)
    thrown = _positions(view, picks) if picks else ()
    await _draw(request, view, tuple(position for position in POSITIONS if position not in thrown))


async def _draw(request: Request, view: MachineView, held: tuple[int, ...]) -> None:
    assert view.hand
    holds, followed = await _holds(request, view), request.followed()
    best, chosen = holds[0], next(each for each in holds if each.positions == held)
    warning = (view.hand.id, held)
    if (
        chosen.value < best.value
        and request.caller.display.preferences.train
        and request.caller.warned != warning
    ):
        request.caller.warned = warning
        _pin(request, view, best)
        keys = request.caller.display.preferences.keys and request.caller.display.level == "full"
        if keys:
            request.caller.terminal.retype(" ".join(map(str, held)))
        again = "Space plays yours" if keys else "Type it again to play it"
        if request.tables.turn_named is not None:  # by a button, and not typed
            again = "Draw again to play it"
        raise Refusal(f"{warning_text(view, chosen, best)} {again} all the same.")
    await request.node.arcade.draw(request.player, view, held, best.value - chosen.value, followed.turn or 0)


async def explain_draw(request: Request, picks: Picks | None) -> None:
    raise Refusal("To draw, name the cards to keep, as in HOLD 2 4 5. HOLD NONE draws five.")


async def hint(request: Request) -> None:
    view = await _dealt(request)
    holds = await _holds(request, view)
    pinned = _pin(request, view, holds[0])
    request.caller.say_at(view.number, hint_text(view, holds[: 3 if pinned else 5]))


async def show(request: Request) -> None:
    request.tables.show(await request.table())


VERBS = (
    Verb(
        "DEAL",
        TOPIC,
        "Bet and get five cards",
        (Form("[<units>]", deal),),
        detail="Alone, it bets the same again. D is short for it.",
    ),
    Verb(
        "BET", TOPIC, "Set the bet, from 1 to 5 units", (Form("<units>", bet), Form("MAX", bet)), is_move=True
    ),
    Verb("MAX", TOPIC, "Set the bet to five units", (Form("[BET]", bet),)),
    Verb(
        "HOLD",
        TOPIC,
        "Keep some cards, and draw the rest",
        (Form("<cards>", hold), Form("NONE", hold_none), Form("ALL", discard)),
        aliases=("KEEP",),
        detail="By position or by name. Bare digits do the same: 245.",
    ),
    Verb("STAND", TOPIC, "Keep all five cards", (Form("[PAT]", discard),), is_move=True),
    Verb(
        "DISCARD",
        TOPIC,
        "Draw in place of some cards, and keep the rest",
        (Form("[<cards>]", discard),),
        is_move=True,
    ),
    Verb("DRAW", UNLISTED, "Use HOLD to draw", (Form("[<cards>]", explain_draw),)),
    Verb("HINT", TOPIC, "Rank the holds by their exact value", (Form("", hint),)),
    Verb("HAND", TOPIC, "Show your cards", (Form("", show),), aliases=("TURN",)),
)
