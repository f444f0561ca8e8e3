"""An AI seat's move: its winning chance against the pot odds."""

from random import Random

from door.bots.discards import choose_discards
from door.bots.equity import equity
from door.games.contract import Action, Player
from door.games.poker.actions import Play
from door.games.poker.moves import Call, Discard, Fold, Move, Options, RaiseTo
from door.games.poker.view import HandView, TableView

RANKINGS_PER_MOVE = 4320
BLUFF_RATE = 0.08


async def ai_move(view: TableView, player: Player) -> Action:
    assert view.hand
    return Play(player.id, choose(view.hand, Random()), view.hand.turn)


def choose(view: HandView, rng: Random) -> Move:
    options = view.options
    assert options and view.me is not None
    if options.phase == "draw":
        return Discard(cards=choose_discards(view.rules, view.seats[view.me].cards, view.board))
    players = sum(not seat.folded for seat in view.seats)
    pressure = sum(act.seat != view.me and act.deed in ("bet", "raise") for act in view.history)
    # Those who bet hold better than random cards, and the more so the more they bet.
    overbet = options.call / max(1, view.pot - options.call)
    chance = equity(view, rng, RANKINGS_PER_MOVE) ** (1 + 0.5 * pressure + 0.3 * min(overbet, 5))

    if options.phase == "bet" and not options.no_raise:
        strong = chance > 1 / players + (0.25 if options.bet else 0.12)
        if strong or (not options.call and players <= 3 and rng.random() < BLUFF_RATE):
            return _raise(view, options, rng)
    if options.bring_in or chance * (view.pot + options.call) >= options.call:
        return Call()
    return Fold()


def _raise(view: HandView, options: Options, rng: Random) -> Move:
    size = round((view.pot + options.call) * rng.uniform(0.6, 1.2))
    return RaiseTo(min(options.max_to, max(options.min_to, options.bet + size)))
