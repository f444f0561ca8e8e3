"""Random legal and illegal play under any Rules, with every invariant checked at every step."""

from collections import Counter

from msgspec import json, structs

from door.cards.card import HIDDEN
from door.errors import Refusal
from door.games.contract import Drop, Leave, Resume
from door.games.poker import events as ev
from door.games.poker.actions import Hold, Hurry, Join, Play, Rebuy, SitIn, SitOut, Unhold
from door.games.poker.moves import AllIn, Bet, Call, Check, Discard, Fold, RaiseBy, RaiseTo
from tests.poker.builders import MOST, PLAYERS, POKER, WALLET, Felt, only

MOST_STEPS = 1000
SPECTATOR = 99


def legal_move(felt, rng):
    options = felt.options
    if rng.random() < 0.06:
        return Fold()
    if options.phase == "draw":
        count = rng.choice([0, *range(options.min_discard, options.max_discard + 1)])
        return Discard(tuple(rng.sample(range(1, len(felt.hand.actor.hole) + 1), count)))
    if options.phase == "bet" and not options.no_raise and rng.random() < 0.35:
        return RaiseTo(
            rng.choice([options.min_to, rng.randint(options.min_to, options.max_to), options.max_to])
        )
    return Call()


class CheckedFelt(Felt):
    def __init__(self, rules, rng, players):
        self.rng = rng
        self.ledger = Counter()
        self.log = []
        self.refusals = 0
        super().__init__(rules, *[rng.choice([1, 3, 12, 40, 200]) for _ in range(players)])

    def play_a_hand(self):
        """False if no hand could be dealt."""
        self.log = []
        self.deal(seed=self.rng.randbytes(16))
        if not self.hand:
            return False
        setup = self.out.opening.setup
        opening = POKER.stacks(self.table)
        for _ in range(MOST_STEPS):
            if POKER.is_verifying(self.table):
                break
            self._do_something()
        assert POKER.is_verifying(self.table), "the hand never ends"
        claim = POKER.claim(self.table)
        assert not claim.faults
        assert sum(claim.net.values()) == 0
        assert [entry.seq for entry in self.log] == list(range(1, len(self.log) + 1))
        assert POKER.replay(setup, opening, [entry.move for entry in self.log]) == claim
        self.settle()
        assert not any(chair.gone for chair in self.table.chairs)
        return True

    def _do_something(self):
        roll = self.rng.random()
        if roll < 0.6:
            self.play(legal_move(self, self.rng)) if self.actor else self.tick()
        elif roll < 0.62 and self.actor and not self.actor.is_ai:
            self.run_out_the_clock()
        else:
            try:
                self.step(self._any_action())
            except Refusal:
                self.refusals += 1

    def _any_action(self):
        rng = self.rng
        player = rng.choice(PLAYERS)
        chips = rng.choice([-5, 0, 1, 2, 7, 20, 10**9])
        if rng.random() < 0.6:
            places = tuple(rng.choices(range(7), k=rng.randrange(4)))
            moves = [Fold(), Check(), Call(chips), Bet(chips), RaiseBy(chips), RaiseTo(chips), AllIn()]
            move = rng.choice([*moves, Discard(places), Discard(cards=(rng.randrange(54),))])
            return Play(
                rng.choice([player, self.actor or player]).id, move, self.hand.turn - (rng.random() < 0.1)
            )
        return rng.choice(
            [
                *(kind(player, chips, WALLET, MOST) for kind in (Join, Rebuy)),
                *(kind(player.id) for kind in (Leave, SitOut, SitIn, Drop, Resume)),
                *(kind(player, rng.random() < 0.5) for kind in (Hold, Unhold, Hurry)),
            ]
        )

    def step(self, action):
        given, stored = self.table, json.encode(self.table)
        try:
            events = super().step(action)
        finally:
            assert json.encode(given) == stored, "a step changed the state that it was given"
        restored = POKER.decode(json.encode(self.table))
        assert restored == self.table
        self.table = restored
        self.log += self.out.log
        self._check_chips()
        if hand := self.hand or self.table.last_hand:
            self._check_cards(hand)
            self._check_views(hand)
            self._check_events(hand, events)
        return events

    def _check_chips(self):
        for source, target, chips, *_ in self.out.transfers:
            assert chips > 0
            self.ledger[source] -= chips
            self.ledger[target] += chips
        held = {purse.owner: chips for purse, chips in self.ledger.items() if purse.table_id and chips}
        assert held == {owner: chips for owner, chips in POKER.stacks(self.table).items() if chips}
        assert all(self.table.free_chips(chair) >= 0 for chair in self.table.chairs)

    def _check_cards(self, hand):
        cards = [*hand.stub, *hand.muck, *hand.board, *(card for seat in hand.seats for card in seat.hole)]
        assert sorted(cards) == list(hand.rules.deck)

    def _shown_down(self, hand):
        live = [seat.player for seat in hand.seats if not seat.folded]
        able = sum(1 for seat in hand.seats if seat.stack and not seat.folded)
        ran_out = able < 2 and not hand.queue and hand.turned_up
        return live if (ran_out or not self.hand) and len(live) > 1 else []

    def _check_views(self, hand):
        """A view is the same whatever the cards that its viewer may not see."""
        viewer = self.rng.choice([SPECTATOR, *(seat.player.id for seat in hand.seats)])
        blanked = hand.copy()
        blanked.setup = structs.replace(hand.setup, seed=b"")
        blanked.stub, blanked.muck = b"", ()
        for seat in blanked.seats:
            if seat.player.id != viewer and seat.player not in self._shown_down(hand):
                seat.hole = tuple(card if card in seat.up else HIDDEN for card in seat.hole)
        twin = structs.replace(self.table, **{"hand" if self.hand else "last_hand": blanked})
        assert POKER.view(twin, viewer) == POKER.view(self.table, viewer)

    def _check_events(self, hand, events):
        # Cards that were mucked or gathered up within this step are no longer there to compare.
        redealt = bool(only(ev.Redealt, events))
        for event in events:
            if isinstance(event, ev.CardsHeld | ev.YourTurn):
                (reader,) = event.to
                seat = hand.seats[hand.index_of(reader)]
            match event:
                case ev.CardsHeld() if not (redealt or seat.folded):
                    rivals = {card for other in hand.seats if other is not seat for card in other.hole}
                    assert rivals.isdisjoint(event.hole)
                case ev.Shown():
                    assert event.player in self._shown_down(hand)
                case ev.Won():
                    assert not event.name or event.player in self._shown_down(hand)
                case ev.UpCards() if not redealt:
                    for player, cards in event.hands:
                        seat = hand.seats[hand.index_of(player.id)]
                        assert seat.folded or set(cards) <= set(seat.up)
                case ev.BoardDealt() if not redealt:
                    assert set(event.board) <= set(hand.board)
