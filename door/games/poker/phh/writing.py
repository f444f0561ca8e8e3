"""Records a finished hand as a history."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import to_builtins

from door.cards.card import HIDDEN, Cards
from door.games.contract import Event
from door.games.poker import events as ev
from door.games.poker.phh.codes import OUR_CODE, code_for, stake_fields
from door.games.poker.phh.conformance import keeps_to_public_rules
from door.games.poker.phh.document import Fields
from door.games.poker.phh.notation import PAY, REDEAL, SECOND_BOARD, UNQUALIFIED, phh_cards
from door.games.poker.pots import showdown_order
from door.games.poker.state import Hand

_VERBS = {"fold": "f", "check": "cc", "call": "cc", "bring_in": "pb", "pay": PAY}


@dataclass(eq=False)
class _Dealt:
    card: int
    seen: bool
    up: bool = False


_Line = tuple[str, list[_Dealt]]


def fields_of(hand: Hand, events: Sequence[Event], *, viewer: int | None, all_cards: bool = False) -> Fields:
    """Cards that were never shown are written as `??`, except the viewer's own."""
    rules, seats = hand.rules, hand.seats
    opening = [seat.stack + seat.stake for seat in seats]
    code = code_for(rules)
    if code != OUR_CODE and not keeps_to_public_rules(hand, events):
        code = OUR_CODE
    fields: dict[str, object] = {
        "variant": code,
        "ante_trimming_status": True,
        "antes": [rules.ante] * len(seats),
    }
    if rules.big_blind or not (rules.has_up_cards or code == OUR_CODE):
        blinds = [rules.big_blind, 0] if hand.setup.dead_small_blind else [rules.small_blind, rules.big_blind]
        blinds += [0] * (len(seats) - 2)
        for act in hand.history:
            if act.deed == "straddle":
                blinds[act.seat] = act.amount
        fields["blinds_or_straddles"] = blinds
    if code != OUR_CODE:
        fields |= {key: getattr(rules, setting) for setting, key in stake_fields(rules).items()}
    open_seats = [index for index, seat in enumerate(seats) if all_cards or seat.player.id == viewer]
    fields |= {
        "starting_stacks": opening,
        "actions": _Scribe(hand, open_seats).actions(events),
        "hand": hand.setup.hand_id,
        "players": [seat.player.name for seat in seats],
        "finishing_stacks": [seat.stack + hand.won(index) for index, seat in enumerate(seats)],
    }
    if code == OUR_CODE:
        fields |= {"_rules": to_builtins(rules), "_rules_version": hand.setup.version}
    if posts := dict(hand.setup.posts):
        fields["_posts"] = [posts.get(index, 0) for index in range(len(seats))]
    return fields


class _Scribe:
    """Cards become text only at the end, when it is known which of them were shown."""

    def __init__(self, hand: Hand, open_seats: Sequence[int]) -> None:
        self._hand = hand
        self._open_seats = open_seats
        self._seat_of = {seat.player.id: index for index, seat in enumerate(hand.seats)}
        self._held: list[list[_Dealt]] = [[] for _ in hand.seats]
        self._lines: list[_Line] = []
        self._replacements: list[_Line] = []  # PHH deals them once everybody has discarded
        self._drawing = False

    def actions(self, events: Sequence[Event]) -> list[str]:
        for event, sequel in zip(events, [*events[1:], None], strict=True):
            if not _is_forfeit(event, sequel):
                self._note(event)
        self._deal_replacements()
        for seat in showdown_order(self._hand):
            shown = self._held[seat] if seat in self._hand.shown else []
            for dealt in shown:
                dealt.seen = True
            self._lines.append((f"p{seat + 1} sm", shown))
        return [f"{words} {_text(cards)}".rstrip() for words, cards in self._lines]

    def _note(self, event: Event) -> None:
        match event:
            case ev.CardsHeld(to=(player,)):
                self._hold(self._seat_of[player], event.hole, event.up)
            case ev.Acted(deed="draw" | "discard"):
                seat = self._seat_of[event.player.id]
                self._lines.append((f"p{seat + 1} sd", []))
                self._drawing = event.amount > 0
            case ev.Acted(deed="bet" | "raise"):
                self._write(f"p{self._seat_of[event.player.id] + 1} cbr {event.total}")
            case ev.Acted() if event.deed in _VERBS:
                self._write(f"p{self._seat_of[event.player.id] + 1} {_VERBS[event.deed]}")
            case ev.TurnBegan(phase="draw") if self._starts_a_draw(event):
                self._deal_replacements()
            case ev.BoardDealt():
                self._write(f"d db {phh_cards(event.board[-event.count :])}")
            case ev.SecondBoardDealt():
                self._write(f"d {SECOND_BOARD} {phh_cards(event.board[-event.count :])}")
            case ev.Unqualified():
                self._write(f"p{self._seat_of[event.player.id] + 1} {UNQUALIFIED}")
            case ev.Redealt():
                self._write(f"d {REDEAL}")
                self._held = [[] for _ in self._held]

    def _starts_a_draw(self, event: ev.TurnBegan) -> bool:
        """With everybody all-in, one draw follows another with no bet between them."""
        words = self._lines[-1][0].split()
        return words[1] == "sd" and self._seat_of[event.player.id] < int(words[0][1:])

    def _hold(self, seat: int, hole: Cards, up: Cards) -> None:
        before = self._held[seat]
        had = {dealt.card for dealt in before}
        new = [
            _Dealt(card, card in up or seat in self._open_seats, card in up)
            for card in hole
            if card not in had
        ]
        self._held[seat] = [dealt for dealt in before if dealt.card in hole] + new
        if self._drawing:
            self._lines[-1][1].extend(dealt for dealt in before if dealt.card not in hole)
            if new:
                self._replacements.append((f"d dh p{seat + 1}", new))
            self._drawing = False
        elif new:
            self._write(f"d dh p{seat + 1}", new)

    def _write(self, words: str, cards: Sequence[_Dealt] = ()) -> None:
        self._deal_replacements()
        self._lines.append((words, list(cards)))

    def _deal_replacements(self) -> None:
        self._lines += self._replacements
        self._replacements = []


def _is_forfeit(event: Event, sequel: Event | None) -> bool:
    """A bring-in that was taken from a player who folded instead. The fold says it all."""
    return (
        isinstance(event, ev.Acted) and event.deed == "bring_in" and sequel == ev.Acted(event.player, "fold")
    )


def _text(cards: Sequence[_Dealt]) -> str:
    # A hand is dealt sorted, so the place of a hidden card among shown ones would hint at its rank.
    if not any(dealt.up for dealt in cards):
        cards = sorted(cards, key=lambda dealt: not dealt.seen)
    return phh_cards(dealt.card if dealt.seen else HIDDEN for dealt in cards)
