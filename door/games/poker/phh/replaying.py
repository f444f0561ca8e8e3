"""Plays a history through the engine that live tables use."""

from collections.abc import Sequence
from decimal import Decimal

from door.cards.card import HIDDEN
from door.errors import Refusal
from door.games._versions import require_known
from door.games.contract import Event, Player
from door.games.poker import events as ev
from door.games.poker import hand as engine
from door.games.poker.dealing import board_cards_dealt
from door.games.poker.moves import Call, Discard, Fold, Move, RaiseTo
from door.games.poker.phh._rake import rakes
from door.games.poker.phh.chips import Unit
from door.games.poker.phh.codes import OUR_CODE, rules_of
from door.games.poker.phh.document import STAKES, History
from door.games.poker.phh.notation import PAY, REDEAL, SECOND_BOARD, UNQUALIFIED, Step, blaming, parse_steps
from door.games.poker.phh.tracing import Trail
from door.games.poker.pots import result_events
from door.games.poker.state import RULES_VERSION, Script, Setup
from door.text import clean

_SPARE = 10**9  # in an unknown stack, beyond all that the history names
_PHASES = {"cc": "bet", "cbr": "bet", "pb": "bet", "sd": "draw", PAY: "pay"}


class Replay:
    """A history, played as far as it goes. One that breaks the rules is refused, with the action."""

    def __init__(self, history: History) -> None:
        require_known(history.version, RULES_VERSION)
        self.history = history
        self._seats = range(len(history.starting_stacks))
        self._steps = parse_steps(history.actions, len(self._seats))
        self.unit = Unit.of(history, self._steps)
        self.rules = rules_of(history, self.unit.chips)
        self._public = history.variant != OUR_CODE
        self._opening = self._opening_chips()
        self._trail = Trail(self.rules, len(self._seats), self._steps)
        mucks = [step.seat for step in self._steps if step.verb == "muck"]
        self._run(mucks)
        if unseen := self._unseen_losers():
            self._run(mucks + unseen)
        if self.finished:
            self.events += result_events(self.hand)
        self._rakes = self._find_rakes()

    @property
    def finished(self) -> bool:
        return bool(self.hand.awards) and not self._unseen(self.hand.shown)

    @property
    def stacks(self) -> list[Decimal]:
        """After any rake, and infinite where unknown. In an unfinished hand, what each hasn't put in."""
        return [start + gain for start, gain in zip(self.history.starting_stacks, self.gains, strict=True)]

    @property
    def gains(self) -> list[Decimal]:
        return [gain - rake for gain, rake in zip(self._unraked_gains(), self._rakes, strict=True)]

    @property
    def rake(self) -> Decimal:
        return sum(self._rakes, Decimal())

    @property
    def agrees(self) -> bool:
        """Whether it gives the finishing stacks, if any are recorded."""
        return all(
            self.unit.agrees(self.unit.chips(ours), theirs)
            for ours, theirs in zip(self.stacks, self.history.finishing_stacks or (), strict=False)
            if ours.is_finite() and theirs.is_finite()
        )

    def _opening_chips(self) -> list[int]:
        """An unknown stack plays as one too deep to go all-in."""
        amounts = [amount for key in STAKES for amount in self.history.amounts(key) if amount.is_finite()]
        amounts += [step.amount for step in self._steps]
        deep = sum(map(abs, amounts), Decimal(_SPARE))
        return [self.unit.chips(min(stack, deep)) for stack in self.history.starting_stacks]

    def _won(self) -> list[Decimal]:
        return [self.unit.amount(self.hand.won(seat) if self.finished else 0) for seat in self._seats]

    def _unraked_gains(self) -> list[Decimal]:
        return [
            won + self.unit.amount(seat.stack - opening)
            for won, seat, opening in zip(self._won(), self.hand.seats, self._opening, strict=True)
        ]

    def _find_rakes(self) -> list[Decimal]:
        starts = self.history.starting_stacks
        stacks = [start + gain for start, gain in zip(starts, self._unraked_gains(), strict=True)]
        return rakes(self.history, self._won(), stacks)

    def _unseen(self, seats: Sequence[int]) -> list[int]:
        return [seat for seat in seats if not all(slot.known for slot in self._trail.held[seat])]

    def _unseen_losers(self) -> list[int]:
        """Those who never show their unknown cards, at a showdown where somebody does."""
        if self.hand.phase != "over" or self._undealt():
            return []
        unseen = self._unseen(self.hand.shown)
        showers = {step.seat for step in self._steps if step.verb == "show"}
        return unseen if showers.intersection(self.hand.shown).difference(unseen) else []

    def _by_seat(self, amounts: Sequence[Decimal]) -> tuple[int, ...]:
        chips = tuple(abs(self.unit.chips(amount)) for amount in amounts)
        return chips[::-1] if len(chips) == 2 else chips  # heads up, PHH lists the button's first

    def _run(self, mucks: Sequence[int]) -> None:
        history = self.history
        script = Script(
            holes=tuple(tuple(slot.card for slot in self._trail.dealt_to(seat)) for seat in self._seats),
            board=self._trail.board,
            antes=self._by_seat(history.antes),
            blinds=self._by_seat(history.amounts("blinds_or_straddles")),
            dead_antes=not history.ante_trimming_status,
            mucks=tuple(mucks),
            second_board=self._trail.second_board,
            twice=bool(self._trail.second_board),
        )
        names = history.players or [""] * len(self._seats)
        players = tuple(Player(number, clean(name) or f"p{number}") for number, name in enumerate(names, 1))
        posts = tuple((seat, self.unit.chips(post)) for seat, post in enumerate(history.posts) if post)
        setup = Setup(0, self.rules, players, b"", history.version, script, posts=posts)
        self._recorded = [0] * (len(players) + 1)  # cards so far, with the board's last
        self._spared: set[int] = set()
        try:
            self.hand, self.events = engine.begin(setup, self._opening)
            self._spared = {seat for seat in self._seats if self._is_spared(seat)}
            for step in self._steps:
                with blaming(step.number, step.text):
                    self._take(step)
        except ValueError:
            raise Refusal("The rules ask for a pair, but the cards to judge by aren't recorded.") from None
        self.events = [event for event in self.events if not self._tells_stand_ins(event)]

    def _tells_stand_ins(self, event: Event) -> bool:
        if not isinstance(event, ev.CardsHeld) or not event.to:
            return False
        return any(slot.stand_in for slot in self._trail.dealt_to(event.to[0] - 1))

    def _due(self) -> list[int]:
        """How many cards the engine has dealt. It deals at once, so it runs ahead of the history."""
        return [*(seat.taken for seat in self.hand.seats), board_cards_dealt(self.hand)]

    def _undealt(self) -> str | None:
        for place, (due, recorded) in enumerate(zip(self._due(), self._recorded, strict=True)):
            if recorded < due:
                return f"p{place + 1}" if place in self._seats else "the board"
        return None

    def _take(self, step: Step) -> None:
        hand = self.hand
        if step.verb in ("dh", "db"):
            self._recorded[step.seat] += len(step.cards)
            if self._recorded[step.seat] > self._due()[step.seat]:
                raise Refusal(f"That is more cards than are due: {self._now()}.")
        elif step.verb == SECOND_BOARD:
            if hand.runs != 2 or len(self._trail.second_board) > len(hand.second_board):
                raise Refusal("The rules don't call for those cards on a second board.")
        elif step.verb in ("show", "muck"):
            if hand.phase in ("bet", "pay"):
                raise Refusal(f"This is not the showdown: {self._now()}.")
        elif step.verb in (REDEAL, UNQUALIFIED):
            if not (hand.deals > 1 if step.verb == REDEAL else hand.seats[step.seat].folded):
                raise Refusal("The rules don't call for that here.")
        elif step.verb == "cc" and step.seat in self._spared:
            self._spared.remove(step.seat)
        else:
            self._move(step)

    def _is_spared(self, seat: int) -> bool:
        """We don't ask for a check when nobody could call a bet, but other programs record one."""
        own = self.hand.seats[seat]
        contested = sum(not each.folded for each in self.hand.seats) > 1
        return contested and self.hand.phase != "bet" and bool(own.stack) and not own.folded

    def _now(self) -> str:
        hand = self.hand
        return f"p{hand.queue[0] + 1} is to {hand.phase}" if hand.queue else "the hand is over"

    def _move(self, step: Step) -> None:
        hand = self.hand
        if self._opener_is_open() and step.seat in hand.queue:
            place = hand.queue.index(step.seat)
            hand.queue = hand.queue[place:] + hand.queue[:place]
        folds_early = step.verb == "f" and not self._public and hand.phase != "over"
        in_turn = hand.queue[:1] == (step.seat,) and _PHASES.get(step.verb, hand.phase) == hand.phase
        if not (in_turn or folds_early):
            raise Refusal(f"That is out of turn: {self._now()}.")
        if hand.phase != "draw" and (owed := self._undealt()):
            raise Refusal(f"Cards are still to be dealt to {owed}.")
        if step.verb == "pb" and not hand.bring_in_due:
            raise Refusal("No bring-in is due.")
        if step.verb == "sd" and hand.current_street.discard and not step.cards:
            raise Refusal("A card must be discarded here.")
        waiting = hand.queue[1:] if hand.phase == "bet" else ()
        try:
            self.events += engine.play(hand, step.seat, self._move_of(step))
        except Refusal as refusal:
            # Once the hand is over, it is the showdown that lacks cards: the history stops short.
            if hand.phase != "over":
                scale = f" (Amounts are in {self.unit.amount(1)} chips.)" if self.unit.places else ""
                known = self.history.starting_stacks[step.seat].is_finite()
                note = "" if known else " An unknown stack is never taken to be all-in."
                raise Refusal(f"{refusal}{scale}{note}") from None
        self._spared = {seat for seat in waiting if self._is_spared(seat)}

    def _opener_is_open(self) -> bool:
        """Whether a round is about to start whose first player only the history can name."""
        hand = self.hand
        if hand.phase != "bet" or any(seat.faced is not None for seat in hand.seats):
            return False
        if any(act.street == hand.street and act.deed == "fold" for act in hand.history):
            return False
        blinds = self.history.amounts("blinds_or_straddles") if self._public and hand.street == 0 else ()
        unusual = any(blind < 0 for blind in blinds) or (len(blinds) == 2 and blinds[0] == blinds[1])
        posts = zip(self._by_seat(blinds), hand.seats, strict=False)
        short = any(seat.bet < blind for blind, seat in posts)
        return unusual or short or any(HIDDEN in seat.up for seat in hand.seats)

    def _move_of(self, step: Step) -> Move:
        if step.verb == "f":
            return Fold()
        if step.verb == "cbr":
            return RaiseTo(self.unit.chips(step.amount))
        if step.verb == "sd":
            return Discard(cards=tuple(slot.card for slot in self._trail.discards[step.number]))
        return Call()
