"""A fourth game, whole. Each player calls a coin for a chip, and the clock calls heads for the slow."""

from msgspec import Struct, json, structs

from commands.verb import Form, Verb
from door.chips import BANK, Purse, Transfer
from door.errors import Refusal
from door.games.contract import (
    Action,
    Claim,
    Closed,
    Deal,
    Event,
    Leave,
    Left,
    Logged,
    Opening,
    Outcome,
    Player,
    Prompt,
    Resume,
    Settle,
    Tick,
)
from door.screen.front import Front
from door.screen.scene import Scene
from door.screen.table_lines import tells
from door.services.tables import GameRecord, GameService

CALL_S = 20


class Tossed(Prompt, frozen=True, tag="coin.tossed"):
    pass


class Landed(Event, frozen=True, tag="coin.landed"):
    net: int

    def ends_turn(self, player):
        return True


class Sit(Action, frozen=True):
    player: Player


class CallIt(Action, frozen=True):
    heads: bool
    turn: int | None = None


class State(Struct, frozen=True):
    id: int
    player: Player | None = None
    hand_id: int = 0
    heads: bool = False
    called: bool | None = None
    due_at: float | None = None


def _claim(hand_id, player, heads, called):
    net = 1 if heads == called else -1
    return Claim(hand_id, f"{heads} {called}", {player: net, BANK.owner: -net})


class Coin:
    kind = "coin"
    events = (Tossed, Landed)
    timed = True

    def decode(self, stored):
        return json.decode(stored, type=State)

    def step(self, state, action, now):
        me = state.player and state.player.id
        match action:
            case Sit(player):
                return Outcome(State(state.id, player, due_at=now + 1))
            case Deal(hand_id, seed):
                tossed = State(state.id, state.player, hand_id, seed[0] % 2 == 0, None, now + CALL_S)
                wager = Transfer(Purse(me), Purse(me, state.id), 1, "wager")
                opening = Opening(hand_id, json.encode(tossed), (me,))
                return Outcome(tossed, [Tossed(hand_id, to=(me,))], [wager], opening=opening)
            case CallIt(_, turn) if turn != state.hand_id or not turn:
                raise Refusal("No coin is in the air.")
            case CallIt() | Tick():
                called = getattr(action, "heads", True)
                log = [Logged(state.hand_id, 1, json.encode(called))]
                return Outcome(structs.replace(state, called=called), log=log)
            case Settle():
                net = self.claim(state).net[me]
                paid = [
                    Transfer(Purse(me, state.id), BANK, 1, "hand", state.hand_id),
                    Transfer(BANK, Purse(me), 1 + net, "hand", state.hand_id),
                ]
                return Outcome(State(state.id, state.player, due_at=now + 5), [Landed(net)], paid)
            case Resume():
                return Outcome(structs.replace(state, due_at=now + CALL_S))
            case Leave():
                return Outcome(state, [Left(state.player, 0, "quit"), Closed("vacated")], closed=True)
        return Outcome(state)

    def view(self, state, player):
        return self.turn_of(state, player)

    def due_at(self, state):
        return state.due_at

    def needs(self, state):
        return "tick" if state.hand_id else "deal"

    def callers(self, state):
        return (state.player.id,) if state.player else ()

    def stacks(self, state):
        return {state.player.id: 1} if state.hand_id else {}

    def turn_of(self, state, player):
        return state.hand_id if state.hand_id and state.called is None else None

    def is_verifying(self, state):
        return state.called is not None

    def claim(self, state):
        return _claim(state.hand_id, state.player.id, state.heads, state.called)

    def replay(self, setup, stacks, moves):
        return self.claim(structs.replace(self.decode(setup), called=json.decode(moves[0])))

    def retell(self, setup, stacks, moves):
        return [Landed(-self.replay(setup, stacks, moves).net[BANK.owner])]


class Tosser(GameService):
    def __init__(self, parts):
        self._tables, self._runner = parts.tables, parts.runner

    async def start(self, player):
        row = await self._tables.open("coin", False, lambda table_id, number: State(table_id), Sit(player))
        self._runner.arm(row.id, row.due_at)
        return row


tells(Tossed)(lambda event, reader: "CALL HEADS or CALL TAILS.")
tells(Landed)(lambda event, reader: f"The coin lands: {event.net:+}.")
FRONT = Front(
    "a coin",
    listing=lambda view: "A coin.",
    seats=lambda view: "One seat.",
    rules=lambda view: "Call it.",
    figures=lambda view, now: "",
    standing=lambda view, now: "CALL HEADS or CALL TAILS." if view else "",
    prompt=lambda view: view and (view, "CALL HEADS or CALL TAILS"),
    history_line=lambda hand_id, events, net, reader: f"Hand {hand_id}: {net:+} on a coin",
    scene=lambda view, stage: Scene("A coin"),
    picking=(),
    topic="Coin",
)


async def toss(request):
    await request.tables.enter(await request.node.services["coin"].start(request.player), 0)


def _calling(heads):
    return lambda request: request.tables.move(request.followed_of("coin"), CallIt(heads))


VERBS = (
    Verb("TOSS", "Coin", "Toss a coin", (Form("", toss),)),
    Verb("CALL", "Coin", "Call the coin", (Form("HEADS", _calling(True)), Form("TAILS", _calling(False)))),
)
COIN = GameRecord("coin", lambda settings: Coin(), Tosser, f"{__name__}:FRONT", f"{__name__}:VERBS", "never")
