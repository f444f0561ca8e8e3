"""Rules for any layout of streets, stacked decks, and a table driven through `Poker.step`."""

from pathlib import Path

import pytest
from msgspec import json, structs

from door.cards.card import parse_cards
from door.errors import Refusal
from door.games.contract import Deal, Player, Settle, Tick
from door.games.poker import hand as engine
from door.games.poker.actions import Configure, Join, Play
from door.games.poker.game import Poker
from door.games.poker.moves import Call, Discard
from door.games.poker.rules import Rules, Street, faults
from door.games.poker.state import Script
from door.games.poker.table import Table
from door.games.poker.variants import load_variants

POKER = Poker()
VARIANTS = load_variants([Path(__file__).parents[2] / "data" / "variants.yaml"])
NAMES = ("ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "ida")
PLAYERS = tuple(Player(number, name) for number, name in enumerate(NAMES, 1))
ANN, BOB, CAT, DAN = PLAYERS[:4]
WALLET = 10_000
MOST = 1_000_000

BEST = "As Ah Ad Ac 2c"
MIDDLING = "Ks Kh Kd 4c 3c"
WORST = "9s 7h 5d 3h 2d"


def playable(rules):
    assert next(faults(rules), None) is None
    return rules


def laid_out(*streets, **settings):
    return playable(Rules(title="a test game", streets=streets, **settings))


def draw(**settings):
    return playable(structs.replace(VARIANTS["draw"], **settings))


def holdem(**settings):
    streets = (Street(down=2), Street(board=3), Street(board=1, bet="big"), Street(board=1, bet="big"))
    return laid_out(*streets, **{"limit": "none", "small_blind": 1, "big_blind": 2} | settings)


def stacked(*holes, board=""):
    """Each seat's cards from the button's left, draws included."""
    return Script(tuple(map(parse_cards, holes)), parse_cards(board))


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


class Felt:
    """Seats ann, bob, cat... with these stacks. Ann is the dealer, and the last has the first button."""

    def __init__(self, rules, *stacks, practice=False):
        self.table = Table(id=1, number=1, practice=practice, rules=rules, opened_at=0)
        self.now = 0.0
        self.online = frozenset(player.id for player in PLAYERS)
        self.out = None
        for player, chips in zip(PLAYERS, stacks, strict=False):
            self.join(player, chips)
        self.table.button = len(stacks) - 2

    @property
    def hand(self):
        return self.table.hand

    @property
    def actor(self):
        return self.hand.actor and self.hand.actor.player

    @property
    def options(self):
        return engine.options(self.hand)

    @property
    def dealt_in(self):
        return [seat.player for seat in self.hand.seats]

    @property
    def stacks(self):
        return [chair.chips for chair in self.table.chairs]

    @property
    def due_at(self):
        return POKER.due_at(self.table)

    def step(self, action):
        self.out = POKER.step(self.table, action, self.now)
        self.table = self.out.state
        return self.out.events

    def refuses(self, action, reason):
        before = json.encode(self.table)
        with pytest.raises(Refusal, match=reason):
            self.step(action)
        assert json.encode(self.table) == before

    def join(self, player, chips=None):
        return self.step(Join(player, chips, WALLET, MOST))

    def configure(self, by=ANN, **changes):
        return self.step(Configure(by, False, changes))

    def deal(self, script=None, seed=b"seed", capped=()):
        self.step(Deal(self.table.hands + 1, seed, self.online, frozenset(capped)))
        if script:
            opening = [seat.stack + seat.stake for seat in self.hand.seats]
            self.table.hand, _ = engine.begin(
                structs.replace(self.hand.setup, script=script), opening, paced=True
            )
        return self

    def move(self, move, by=None):
        """The action for this move, by default from the player on turn."""
        return Play((by or self.actor).id, move, self.hand.turn)

    def play(self, *moves):
        return [event for move in moves for event in self.step(self.move(move))]

    def tick(self):
        if self.table.wants_chances:  # which a node would work out first
            self.now = self.due_at
            self.step(Tick())
        self.now = self.due_at
        return self.step(Tick())

    def run_out_the_clock(self):
        turn, events = self.hand.turn, []
        while self.actor and self.hand.turn == turn:
            events += self.tick()
        return events

    @property
    def passive_move(self):
        return Discard() if self.hand.phase == "draw" else Call()

    def call_down(self):
        while self.actor:
            self.play(self.passive_move)
        self.run_out()
        return self

    def run_out(self):
        events = []
        while self.hand.phase == "runout":
            events += self.tick()
        return events

    def settle(self):
        return self.step(Settle(self.online))

    def finish(self):
        """Call to the showdown and pay the hand. Returns the stacks."""
        self.call_down().settle()
        return self.stacks
