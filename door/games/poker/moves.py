"""What a player can do in a hand, and what they may do now. The hand log stores moves by tag."""

from typing import Literal

from msgspec import Struct

from door.cards.card import Cards


class _Move(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Fold(_Move, frozen=True, tag="Fold"):
    pass


class Check(_Move, frozen=True, tag="Check"):
    pass


class Call(_Move, frozen=True, tag="Call"):
    chips: int | None = None  # if given, it must be what is owed


class Bet(_Move, frozen=True, tag="Bet"):
    chips: int


class RaiseBy(_Move, frozen=True, tag="RaiseBy"):
    chips: int


class RaiseTo(_Move, frozen=True, tag="RaiseTo"):
    """Also opens the betting, so it serves wherever only the total is known."""

    chips: int


class AllIn(_Move, frozen=True, tag="AllIn"):
    pass


class Discard(_Move, frozen=True, tag="Discard"):
    """With no positions and no cards, it stands pat or, where a card must go, gives up the worst."""

    positions: tuple[int, ...] = ()  # from 1
    cards: Cards = ()


class Twice(_Move, frozen=True, tag="Twice"):
    """Agrees to two boards if the hand is run out. It needs no turn, and takes none."""


Move = Fold | Check | Call | Bet | RaiseBy | RaiseTo | AllIn | Discard | Twice

Phase = Literal["pay", "draw", "bet", "runout", "over"]  # in a runout the hands are up, and nobody moves
NoRaise = Literal["stack", "uncallable", "capped", "not_reopened", "openers"]


class Options(Struct, frozen=True, omit_defaults=True):
    """The legal moves of the player on turn. Folding is always one."""

    phase: Phase
    call: int = 0
    bet: int = 0  # the highest total of this round so far
    min_to: int = 0  # the totals that a bet or raise may reach
    max_to: int = 0
    no_raise: NoRaise | None = None  # why there is none
    all_in_to: int = 0
    bring_in: bool = False  # calling posts it
    min_discard: int = 0
    max_discard: int = 0
    must_discard: bool = False  # and no card comes back

    def choices(self) -> str:
        """The moves in words that can be typed back as they stand."""
        if self.must_discard:
            return "DISCARD 1 card by number"
        if self.phase == "draw":
            least, most = self.min_discard, self.max_discard
            count = str(most) if least == most else f"up to {most}" if least == 1 else f"{least} to {most}"
            return f"DISCARD {count} card{'s' * (most != 1)} by number, or STAND"
        *offers, last = self.offers()
        return f"{', '.join(offers)} or {last}"

    def offers(self) -> list[str]:
        """The moves of a betting round."""
        offers = [f"CALL {self.call}" if self.call else "CHECK"]
        if self.phase == "bet" and not self.no_raise:
            low, high = self.min_to - self.bet, self.max_to - self.bet
            offers.append(f"{'RAISE' if self.bet else 'BET'} {low if low == high else f'{low}-{high}'}")
        return [*offers, "FOLD"]
