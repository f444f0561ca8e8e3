"""One random hand, played move by move in both engines.

Any disagreement fails an assertion, unless it is a deliberate one from docs/pokerkit.md. Those are recognised
from pokerkit's state, so that our engine can't excuse itself, and counted.
"""

import warnings
from collections import Counter
from random import Random

from msgspec import structs
from pokerkit import BettingStructure, CompletionBettingOrRaisingTo

from door.cards.card import cards_text, parse_cards
from door.games.poker import hand as engine
from door.games.poker.moves import Call, Discard, Fold, RaiseTo, Twice
from door.games.poker.state import RULES_VERSION, Setup
from tests.differential.games import pokerkit_state, random_rules
from tests.differential.showdown import settle
from tests.poker.builders import PLAYERS


def compare_hands(name, seeds):
    """Counts of the hands, the moves, and the deliberate differences met."""
    tally = Counter()
    with warnings.catch_warnings():
        # pokerkit warns of free folds, and of cards that come back from the muck.
        warnings.simplefilter("ignore", UserWarning)
        for seed in seeds:
            try:
                Lockstep(name, seed, tally).play()
            except Exception as error:
                error.add_note(f"To play this hand again: compare_hands({name!r}, [{seed}])")
                raise
    return tally


class Lockstep:
    def __init__(self, name, seed, tally):
        self.rng = rng = Random(f"{name} {seed}")
        self.tally = tally
        rules = random_rules(name, rng)
        depths = rng.choice(((1, 3, 10, 40), (3, 10, 40), (10, 40, 100)))
        stacks = [rng.randint(1, rng.choice(depths) * rules.min_bet) for _ in range(rng.randint(2, 8))]
        self.folding, self.raising = rng.choice((0, 0.1, 0.3)), rng.choice((0.1, 0.3, 0.6))
        setup = Setup(
            1, rules, PLAYERS[: len(stacks)], rng.randbytes(16), RULES_VERSION, straddle=rules.straddle
        )
        self.ours, _ = engine.begin(setup, stacks, paced=rules.twice)
        self.theirs = theirs = pokerkit_state(name, rules, stacks)
        if max(theirs.bets) < rules.big_blind and sum(map(bool, theirs.stacks)) > 1:
            # Version 1 lowers the price as pokerkit does, so the rest of the hand is compared under it.
            assert self.ours.bet == rules.big_blind
            self.ours, _ = engine.begin(structs.replace(setup, version=1), stacks)
            tally["short big blind"] += 1
        self.acted = set()  # in this round
        self.twice = rules.twice and self.ours.is_fair_play
        for index in range(len(stacks)) if self.twice else ():
            engine.play(self.ours, index, Twice())
        while self.ours.phase == "runout":
            engine.deal_on(self.ours)
        self.straddled = len([blind for blind in theirs.blinds_or_straddles if blind]) > 2
        tally["straddles"] += self.straddled

    def play(self):
        ours = self.ours
        while self.catch_up():
            self.tally["moves"] += 1
            (self.draw if ours.phase == "draw" else self.bet)(ours.queue[0])
        settle(self.theirs, [seat.stack + ours.won(i) for i, seat in enumerate(ours.seats)], self.tally)
        self.tally["hands"] += 1
        self.tally["two boards"] += self.theirs.board_count == 2

    def catch_up(self):
        """Run pokerkit on to its next decision, with our cards. False once our hand is over."""
        theirs = self.theirs
        while True:
            if any(theirs.standing_pat_or_discarding_statuses):
                self.acted.clear()
                break
            if any(theirs.hole_dealing_statuses) or any(theirs.board_dealing_counts):
                self.acted.clear()
                self.deal()
            elif theirs.can_select_runout_count():
                theirs.select_runout_count(2 if self.twice else 1)
            elif theirs.showdown_index is not None:
                theirs.show_or_muck_hole_cards(True)
            elif theirs.actor_index is not None and self.nothing_to_decide():
                self.tally["idle check"] += 1
                theirs.check_or_call()
            else:
                break
        return self.ours.phase != "over"

    def deal(self):
        ours, theirs = self.ours, self.theirs
        if count := theirs.board_dealing_counts[0]:
            # pokerkit finishes one board before it starts the other.
            cards = list(dict.fromkeys(ours.board + ours.second_board))
            theirs.deal_board(cards_text(cards[sum(map(len, theirs.board_cards)) :][:count], ""))
            return
        index = theirs.hole_dealee_index
        held = parse_cards("".join(map(repr, theirs.hole_cards[index])))
        new = [card for card in ours.seats[index].hole if card not in held]
        if not new:
            # Only when the undealt cards can't go round: pokerkit would turn to the muck.
            assert 52 - 6 * theirs.player_count < sum(theirs.statuses)
            assert (len(held), len(ours.board)) == (6, 1)
            self.tally["shared last card"] += index == theirs.statuses.index(True)
            new = ours.board
        theirs.deal_hole(cards_text(new[: len(theirs.hole_dealing_statuses[index])], ""), index)

    def nothing_to_decide(self):
        theirs = self.theirs
        return theirs.checking_or_calling_amount == 0 and not theirs.get_effective_stack(theirs.actor_index)

    def draw(self, index):
        assert index == self.theirs.stand_patter_or_discarder_index
        hole = self.ours.seats[index].hole
        cards = tuple(self.rng.sample(hole, self.rng.choice((0, 1, 1, 2, 3, len(hole)))))
        self.theirs.stand_pat_or_discard(cards_text(cards, ""))
        engine.play(self.ours, index, Discard(cards=cards))

    def bet(self, index):
        ours, theirs, rng = self.ours, self.theirs, self.rng
        options = engine.options(ours)
        assert index == theirs.actor_index
        assert [seat.stack for seat in ours.seats] == theirs.stacks
        assert ours.pot == theirs.total_pot_amount
        assert options.bring_in == theirs.can_post_bring_in()
        owed = theirs.effective_bring_in_amount if options.bring_in else theirs.checking_or_calling_amount
        assert options.call == owed
        may_raise = self.both_may_raise(index, options)
        if may_raise and rng.random() < self.raising:
            least, most = options.min_to, options.max_to
            move = RaiseTo(rng.choice((least, least, most, rng.randint(least, most))))
            theirs.complete_bet_or_raise_to(move.chips)
        elif options.bring_in:
            move = Call()
            theirs.post_bring_in()
        elif rng.random() < (self.folding if owed else self.folding / 5):
            move = Fold()
            self.tally["free fold"] += not owed
            theirs.fold()
        else:
            move = Call()
            theirs.check_or_call()
        self.acted.add(index)
        engine.play(ours, index, move)

    def both_may_raise(self, index, options):
        theirs = self.theirs
        least = theirs.min_completion_betting_or_raising_to_amount
        if least is None:
            reopened = self.reopened_by_several(index) and not self.capped_by_the_blind()
            assert reopened == (not options.no_raise)
            self.tally["several short all-ins"] += reopened
            return False
        if self.capped_by_the_blind():
            assert options.no_raise == "capped"
            self.tally["blind counts to the cap"] += 1
        elif self.not_reopened(index):
            assert options.no_raise == "not_reopened"
            self.tally["short all-in"] += 1
        else:
            assert not options.no_raise
            over_straddle = min(
                max(theirs.bets) + self.least_bet(), theirs.stacks[index] + theirs.bets[index]
            )
            if self.straddle_sets_the_raise() and over_straddle > least:
                least = over_straddle
                self.tally["raise over a straddle"] += 1
            assert (options.min_to, options.max_to) == (
                least,
                theirs.max_completion_betting_or_raising_to_amount,
            )
        return not options.no_raise

    def straddle_sets_the_raise(self):
        theirs = self.theirs
        fixed = theirs.betting_structure == BettingStructure.FIXED_LIMIT
        return self.straddled and theirs.street_index == 0 and not fixed

    def least_bet(self):
        if self.straddle_sets_the_raise():
            return max(self.theirs.blinds_or_straddles)
        return self.theirs.street.min_completion_betting_or_raising_amount

    def capped_by_the_blind(self):
        theirs = self.theirs
        cap = theirs.street.max_completion_betting_or_raising_count
        blind_round = theirs.street_index == 0 and any(theirs.blinds_or_straddles)
        return blind_round and theirs.completion_betting_or_raising_count + 1 == cap

    def reopened_by_several(self, index):
        """They face a full raise and could be called, and only the latest short all-in stops them."""
        theirs = self.theirs
        bet, cap = max(theirs.bets), theirs.street.max_completion_betting_or_raising_count
        covering = [
            i for i in theirs.player_indices if theirs.statuses[i] and theirs.stacks[i] + theirs.bets[i] > bet
        ]
        full = max(theirs.completion_betting_or_raising_amount, self.least_bet())
        return (
            bool(theirs.consecutive_short_all_in_amounts)
            and bet - theirs.bets[index] >= full
            and index in covering
            and len(covering) > 1
            and theirs.completion_betting_or_raising_count != cap
        )

    def not_reopened(self, index):
        """They have acted, and face less than a full bet that no completed bring-in explains."""
        theirs = self.theirs
        full = self.least_bet()
        owed = max(theirs.bets) - theirs.bets[index]
        completed = theirs.bring_in and theirs.street_index == 0 and theirs.bets[index] < full
        return index in self.acted and owed < full and not (completed and self.completion_was_full(full))

    def completion_was_full(self, full):
        totals = [op.amount for op in self.theirs.operations if isinstance(op, CompletionBettingOrRaisingTo)]
        return totals[0] == full
