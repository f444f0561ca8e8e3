"""Follows each card through a history. One dealt as `??` may be named later, when discarded or shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from door.cards.card import HIDDEN, RANKS, Cards, card_text, is_joker
from door.cards.deck import shuffled
from door.errors import Refusal
from door.games.poker.phh.notation import REDEAL, SECOND_BOARD, UNQUALIFIED, Step, blaming
from door.games.poker.rules import Rules
from door.games.poker.strength import has_pair_or_better

STAND_IN_TRIES = 5000


@dataclass(eq=False)
class Slot:
    """One card that was dealt to a player."""

    card: int
    stand_in: bool = False

    @property
    def known(self) -> bool:
        return self.card != HIDDEN and not self.stand_in


@dataclass
class _Deal:
    hands: list[list[Slot]]  # all that each seat got, draws included
    board: Cards = ()
    unqualified: set[int] = field(default_factory=set)
    played: bool = False


class Trail:
    def __init__(self, rules: Rules, seats: int, steps: Sequence[Step]) -> None:
        self._rules = rules
        self._deck = rules.deck
        self._deals: list[_Deal] = []
        self._start_deal(seats)
        self.second_board: Cards = ()
        self.discards: dict[int, list[Slot]] = {}  # by the action's number
        for step in steps:
            with blaming(step.number, step.text):
                self._follow(step)
        if rules.pair_to_stay or rules.pair_to_open:
            for deal in self._deals:
                self._find_stand_ins(deal)

    @property
    def board(self) -> Cards:
        return tuple(card for deal in self._deals for card in deal.board)

    def dealt_to(self, seat: int) -> list[Slot]:
        return [slot for deal in self._deals for slot in deal.hands[seat]]

    def _start_deal(self, seats: int) -> None:
        self._deals.append(_Deal([[] for _ in range(seats)]))
        self.held: list[list[Slot]] = [[] for _ in range(seats)]
        self._seen: set[int] = set()
        self._mucked: set[int] = set()

    def _follow(self, step: Step) -> None:
        deal = self._deals[-1]
        deal.played |= step.verb not in ("dh", "db", REDEAL)
        if step.verb == REDEAL:
            self._start_deal(len(self.held))
        elif step.verb == "db":
            deal.board += tuple(map(self._from_deck, step.cards))
        elif step.verb == SECOND_BOARD:
            # Its first cards follow those of the same street on the first board. The earlier ones are shared.
            shared = self.second_board or deal.board[: -len(step.cards)]
            self.second_board = shared + tuple(map(self._from_deck, step.cards))
        elif step.verb == "dh":
            slots = [Slot(self._from_deck(card)) for card in step.cards]
            deal.hands[step.seat] += slots
            self.held[step.seat] += slots
        elif step.verb == "show":
            self._find(step)
        elif step.verb == "sd":
            thrown = self.discards[step.number] = self._find(step)
            self.held[step.seat] = [slot for slot in self.held[step.seat] if slot not in thrown]
            self._mucked.update(slot.card for slot in thrown)
        elif step.verb in ("f", UNQUALIFIED):
            self._mucked.update(slot.card for slot in self.held[step.seat])
            if step.verb == UNQUALIFIED:
                deal.unqualified.add(step.seat)

    def _from_deck(self, card: int) -> int:
        if card == HIDDEN:
            return card
        if card not in self._deck:
            raise Refusal(f"This game's deck has no {'such joker' if is_joker(card) else card_text(card)}.")
        # The muck is shuffled in when the deck runs out.
        if card in self._seen and not (card in self._mucked and self._deck_can_be_out()):
            raise Refusal(f"{card_text(card)} has been dealt already.")
        self._seen.add(card)
        self._mucked.discard(card)
        return card

    def _deck_can_be_out(self) -> bool:
        deal = self._deals[-1]
        dealt = sum(map(len, deal.hands)) + len(deal.board)
        # A dealer's burnt cards aren't recorded, and the action in hand isn't counted yet.
        return dealt + len(self._rules.streets) + self._rules.hole_cards >= len(self._deck)

    def _find(self, step: Step) -> list[Slot]:
        """The player's slots for the cards that an action names."""
        left, found = list(self.held[step.seat]), []
        for card in sorted(step.cards):  # the unknown come last
            slot = next((slot for slot in left if slot.card == card), None)
            if slot is None and card == HIDDEN and step.verb == "show":
                continue
            if slot is None:
                slot = next((slot for slot in left if slot.card == HIDDEN), None)
                if slot is None:
                    raise Refusal(f"p{step.seat + 1} doesn't hold {card_text(card)}.")
                slot.card = self._from_deck(card)
            left.remove(slot)
            found.append(slot)
        return found

    def _find_stand_ins(self, deal: _Deal) -> None:
        """Where the rules ask for a pair, give unknown cards values that fit what the player did.

        They never decide a showdown, and are never told.
        """
        rules = self._rules
        needed = max(filter(None, (rules.pair_to_stay, rules.pair_to_open)), key=RANKS.index)
        first = rules.streets[0]
        for seat, slots in enumerate(deal.hands):
            opening = slots[: first.down + first.up]
            unknown = [slot for slot in opening if slot.card == HIDDEN]
            taken = {*deal.board, *(slot.card for slot in slots)}
            spare = [card for card in self._deck if card not in taken]
            passed_over = not deal.played and deal is not self._deals[-1]
            weak_under = rules.pair_to_stay if passed_over or seat in deal.unqualified else None
            for attempt in range(STAND_IN_TRIES if unknown else 0):
                for slot, card in zip(unknown, shuffled(spare, b"", str(attempt)), strict=False):
                    slot.card, slot.stand_in = card, True
                hole = tuple(slot.card for slot in opening)
                strong = has_pair_or_better(rules, hole, deal.board[: first.board], weak_under or needed)
                if strong != bool(weak_under):
                    break
