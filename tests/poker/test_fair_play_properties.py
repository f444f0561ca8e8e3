"""Random commands, with leaves and returns. The referee goes by events and transfers, as a player could."""

from collections import Counter
from random import Random

import pytest

from door.errors import Refusal
from door.games.contract import Drop, Leave, Left, Return
from door.games.poker import events as ev
from door.games.poker.actions import Hurry, Join, Play, Rebuy, SitIn, SitOut
from door.games.poker.moves import Fold
from tests.poker.builders import MOST, PLAYERS, POKER, VARIANTS, WALLET, Felt, holdem, only
from tests.poker.random_play import legal_move

GAMES = {
    "callers": holdem(max_ai=0, small_blind=2, big_blind=4),
    "with AIs": holdem(min_players=3, small_blind=2, big_blind=4),
    "four needed": holdem(min_players=4, max_ai=0, small_blind=2, big_blind=4),
    "stud": VARIANTS["stud7"],
}
SEEN = ("forfeit", "post", "dead small blind", "short big blind", "return", "runout", "hurry")


class Referee(Felt):
    def __init__(self, rules, rng, seen):
        self.rng, self.seen = rng, seen
        self.left = {}  # when each player left, and with what
        self.owing = set()
        self.last_big = None  # its player and their place
        super().__init__(rules, *[rng.choice([3, 30, 200]) for _ in range(4)])

    def command(self):
        rng, player = self.rng, self.rng.choice(PLAYERS[:6])
        self.now += rng.choice([0, 1, 20])
        if rng.random() < 0.3:
            chips = rng.choice([None, 1, 3, 30, 200])
            choices = [Join(player, chips, WALLET, MOST)] * 3 + [Rebuy(player, chips, WALLET, MOST)]
            choices += [Leave(player.id), SitOut(player.id), SitIn(player.id), SitIn(player.id, True)]
            choices += [Drop(player.id), Return(player.id), Hurry(player, True)]
            self.step(rng.choice([*choices, *[Play(player.id, Fold(), None)] * 3]))
        elif self.hand is None:
            self.deal(seed=rng.randbytes(8))
        elif POKER.is_verifying(self.table):
            assert not POKER.claim(self.table).faults
            self.settle()
        elif self.actor and (self.actor.is_ai or rng.random() < 0.85):
            self.play(legal_move(self, rng))
        else:
            self.now = max(self.now, self.due_at)
            self.tick()

    def step(self, action):
        before = self.table
        if isinstance(action, Drop | Return):
            self.online = self.online - {action.player} | (
                {action.player} if isinstance(action, Return) else set()
            )
        events = super().step(action)
        self._check_forfeits(before.hand, events)
        self._check_returns(before, events)
        if only(ev.HandBegan, events) and self.hand.rules.big_blind:
            self._check_blinds(events)
        for hurried in only(ev.Hurried, events):
            self.seen["hurry"] += 1
            old = POKER.view(before, 0).seconds_left(self.now)
            assert hurried.seconds == POKER.view(self.table, 0).seconds_left(self.now) == min(10, old)
        if self.hand and self.hand.phase == "runout":
            self.seen["runout"] += 1
            assert len(only(ev.BoardDealt | ev.UpCards, events)) <= 1
        view = POKER.view(self.table, 0)
        assert sum(row.net for row in (*view.chairs, *view.leavers)) == 0
        return events

    def _check_forfeits(self, hand, events):
        """What a folded player gets back is at most what nobody still in could have matched."""
        for index, seat in enumerate(hand.seats if hand and self.hand else ()):
            after = self.hand.seats[index]
            if seat.folded:
                assert after.stake == seat.stake
            elif after.folded:
                reach = max(
                    each.paid + each.stack for each in hand.seats if each is not seat and not each.folded
                )
                assert after.paid >= min(seat.paid, reach)
                self.seen["forfeit"] += all(seat.bet > each.bet for each in hand.seats if each is not seat)

    def _check_returns(self, before, events):
        for event in events:
            if isinstance(event, Left):
                self.left[event.player] = self.now, event.chips
            elif isinstance(event, ev.Seated) and not event.player.is_ai:
                at, chips = self.left.pop(event.player, (-9999, 0))
                if self.now < at + 1800:
                    self.seen["return"] += 1
                    assert event.chips >= chips
                if before.hands or before.hand:
                    self.owing.add(event.player)

    def _check_blinds(self, events):
        hand, blind = self.hand, self.hand.rules.big_blind
        forced = {each.player: each.total for each in only(ev.Acted, events) if each.deed != "fold"}
        big = next(each.player for each in only(ev.Acted, events) if each.deed == "big_blind")
        places = {chair.player: chair.place for chair in self.table.chairs}
        if self.last_big:
            player, place = self.last_big
            assert big != player
            order = sorted(places, key=lambda each: (places[each] <= place, places[each]))
            passed = [each for each in order[: order.index(big)] if not each.is_ai and each != player]
            if len(hand.seats) > 2 or big not in self.owing:
                assert not set(passed) & set(self.dealt_in)
            self.owing |= set(passed) - set(self.dealt_in)
        self.last_big = big, places[big]
        for seat in hand.seats:
            if seat.player in self.owing and len(hand.seats) > 2:
                self.seen["post"] += 1
                assert forced[seat.player] == min(blind, seat.stack + seat.stake)
        self.owing -= set(self.dealt_in)
        self.seen["dead small blind"] += not any(
            each.deed == "small_blind" for each in only(ev.Acted, events)
        )
        if self.actor and sum(bool(seat.stack) for seat in hand.seats) > 1:
            self.seen["short big blind"] += forced[big] < blind
            assert self.options.call == min(blind - hand.actor.bet, hand.actor.stack)


def referee(seeds):
    seen = Counter()
    for seed in seeds:
        table = Referee(list(GAMES.values())[seed % len(GAMES)], Random(seed), seen)
        for _ in range(400):
            try:
                table.command()
            except Refusal:
                continue
            if table.out.closed:
                break
    assert all(seen[kind] for kind in SEEN), seen


@pytest.mark.slow
def test_no_order_of_commands_wins_chips_or_dodges_a_cost():
    referee(range(30))


@pytest.mark.slow
def test_no_order_of_commands_wins_chips_over_many_tables():
    referee(range(30, 600))
