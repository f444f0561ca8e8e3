"""Dealer's choice: the game, its stakes, its cards and its seats."""

from functools import partial

from commands.request import Request
from commands.slots import Scope, no_game
from commands.verb import Access, Form, Verb
from commands.verbs._hosting import set_levels
from commands.verbs.dealing import TOPIC, as_dealer, configure
from door.cards.card import wilds_text
from door.errors import Code, Refusal
from door.games.poker.actions import ChangeGame
from door.games.poker.game import Poker


def _sets(pattern: str, *keys: str, **fixed: object) -> Form:
    """A form whose slots give the values of `keys`, in order."""

    async def run(request: Request, *values: int) -> None:
        await configure(request, **fixed, **dict(zip(keys, values, strict=True)))

    return Form(pattern, run)


async def set_wilds(request: Request, wilds: frozenset[int] | None) -> None:
    await configure(request, wild=wilds_text(wilds) if wilds else "")


async def change_game(request: Request, game: str) -> None:
    await as_dealer(request, partial(ChangeGame, variant=request.node.cardroom.variants[game]))


async def rotate(request: Request, games: tuple[str, ...] = ()) -> None:
    cardroom = request.node.cardroom
    for game in games:
        if game not in cardroom.variants:
            raise Refusal(no_game(game, Scope(cardroom.variants, {})), code=Code.NOT_FOUND)
    table = await request.table_of(Poker.kind)
    await as_dealer(request, cardroom.rotation(table, [cardroom.variants[game] for game in games]))


async def horse(request: Request) -> None:
    cardroom = request.node.cardroom
    await as_dealer(request, cardroom.rotation(await request.table_of(Poker.kind), cardroom.horse()))


async def remind_of_setting(request: Request, chat: str) -> None:
    """Two words from the dealer that begin like a setting were probably meant as one."""
    first, *rest = chat.split()
    verb = request.grammar.find(first)
    main = request.tables.main
    if not (verb and verb in VERBS and len(rest) == 1 and main and main.kind == Poker.kind):
        return
    if (await request.view()).dealer == request.player:
        request.refuse(f"That was chat, and changed nothing. The setting is {verb.usage}.")


def _setting(name: str, summary: str, *forms: Form, detail: str = "", aliases: tuple[str, ...] = ()) -> Verb:
    return Verb(name, TOPIC, summary, forms, aliases, Access.DEALER, detail)


_SITS_OUT = "Raising it sits the other callers out until they type SITIN."

VERBS = (
    _setting(
        "GAME",
        "Change the game, from the next hand",
        Form("<game>", change_game),
        Form("ROTATE <games>", rotate),
        Form("HORSE", horse),
        Form("CHOICE", rotate),
        detail="It brings its own stakes and cards. The table keeps its clock and seats. GAMES lists them. "
        "The other forms change the game each orbit, at the same scale. In CHOICE the button picks.",
    ),
    _setting("ANTE", "Set what everyone pays to be dealt in", _sets("<chips>", "ante"), detail=_SITS_OUT),
    _setting(
        "BLINDS",
        "Set the forced bets to the button's left",
        _sets("<small> <big>", "small_blind", "big_blind"),
        _sets("OFF", small_blind=0, big_blind=0),
        _sets("NONE", small_blind=0, big_blind=0),
        Form("UP <minutes>", set_levels),
        Form("UP OFF", set_levels),
        detail=f"{_SITS_OUT} At a private table it doesn't, and UP raises the stakes on a timer.",
    ),
    _setting(
        "LIMIT",
        "Set the size of bets and raises",
        _sets("<min> <max>", "min_bet", "max_bet", limit="spread"),
        _sets("FIXED <small> <big>", "min_bet", "max_bet", limit="fixed"),
        _sets("POT", limit="pot"),
        _sets("NONE", limit="none"),
        detail="At a fixed limit, early rounds use the small bet and late ones the big bet.",
    ),
    _setting(
        "BUYIN",
        "Set the least and the most that a player may buy",
        _sets("<min> <max>", "min_buy_in", "max_buy_in"),
        _sets("OFF", min_buy_in=0, max_buy_in=0),
        detail="They bound the stack after a JOIN or a REBUY. A most of 0 is no bound.",
    ),
    _setting("MINBET", "Set the smallest bet", _sets("<chips>", "min_bet")),
    _setting(
        "MAXBET",
        "Set the top bet",
        _sets("<chips>", "max_bet"),
        detail="It replaces a pot limit, or no limit.",
    ),
    _setting(
        "ROUNDS",
        "Set how many raises a betting round allows",
        _sets("<count>", "raises"),
        _sets("UNLIM", raises="unlimited"),
        _sets("UNLIMITED", raises="unlimited"),
        detail="0 allows a bet but no raise.",
    ),
    _setting(
        "CYCLES",
        "Set how many times players bet and draw before the last betting round",
        _sets("<count>", "cycles"),
        detail="0 deals and shows down.",
    ),
    _setting(
        "MINDISC",
        "Set the fewest cards that a player may discard",
        _sets("<count>", "min_discard"),
        detail="Standing pat is always allowed.",
        aliases=("MINDESC",),
    ),
    _setting(
        "MAXDISC",
        "Set the most cards that a player may discard",
        _sets("<count>", "max_discard"),
        aliases=("MAXDESC",),
    ),
    _setting(
        "JOKERS",
        "Add wild jokers to the deck, or take them out",
        _sets("ON", jokers=2),
        _sets("OFF", jokers=0),
        _sets("<count>", "jokers"),
        detail="ON adds two.",
    ),
    _setting(
        "WILD",
        "Make ranks or single cards wild",
        Form("[<wilds>]", set_wilds),
        _sets("NONE", wild=""),
        _sets("OFF", wild=""),
        detail="WILD 2 Js Jh makes the twos and two of the jacks wild. Alone, it makes nothing wild.",
    ),
    _setting("ACES", "Rank aces high or low", _sets("HIGH", aces="high"), _sets("LOW", aces="low")),
    _setting(
        "TIES",
        "Split tied pots, or break ties by suit",
        _sets("SPLIT", ties="split"),
        _sets("SUIT", ties="suit"),
        detail="By suit, the highest card decides: spades, hearts, diamonds, clubs.",
    ),
    _setting("MINPL", "Set the players needed for a hand", _sets("<count>", "min_players")),
    _setting("MAXPL", "Set the players allowed", _sets("<count>", "max_players")),
    _setting(
        "AI",
        "Set how well the AIs play",
        *(_sets(level.upper(), ai_level=level) for level in ("easy", "normal", "shark")),
    ),
    _setting("MINAI", "Keep seats for AIs", _sets("<count>", "min_ai")),
    _setting("MAXAI", "Set the most AIs that may sit in", _sets("<count>", "max_ai")),
)
