"""What happens at a poker table. An event with hidden cards in it always names its audience."""

from typing import Literal

from door.cards.card import Cards
from door.games.contract import Event, Player, Prompt
from door.games.poker.moves import Options, Phase
from door.games.poker.rules import Rules
from door.games.poker.state import Deed


class Seated(Event, frozen=True):
    player: Player
    chips: int
    rules: Rules
    practice: bool = False
    opened: bool = False
    mid_hand: bool = False
    posts: int = 0  # to be dealt in


class Rebought(Event, frozen=True):
    player: Player
    chips: int
    mid_hand: bool = False


class Broke(Event, frozen=True):
    player: Player


class SatOut(Event, frozen=True):
    player: Player
    why: Literal["asked", "stakes", "wait", "dropped"]


class SatIn(Event, frozen=True):
    player: Player
    rules: Rules
    posts: int = 0  # to be dealt in
    later: bool = False


class AiStackCut(Event, frozen=True):
    """So that the AIs can't lose more than a caller here may still win from them today."""

    player: Player
    chips: int


class OverAiCap(Event, frozen=True):
    """Winnings that go back to the AIs."""

    player: Player
    chips: int


class DealerChanged(Event, frozen=True):
    dealer: Player | None


class RulesChanged(Event, frozen=True):
    by: Player
    before: Rules
    after: Rules
    keys: tuple[str, ...]
    mid_hand: bool = False


class HandDue(Event, frozen=True):
    seconds: int
    first: bool = False
    ai_will_fill: bool = False


class ShortHanded(Event, frozen=True):
    missing: int
    ai_capped: bool = False


class ClockHeld(Event, frozen=True):
    by: Player
    most_s: int


class ClockReleased(Event, frozen=True):
    expired: bool = False


class TimeWarning(Event, frozen=True):
    seconds: int


class Hurried(Event, frozen=True):
    by: Player
    player: Player
    seconds: int


class HandBegan(Event, frozen=True):
    hand_id: int
    button: Player
    ante: int
    tutor: bool = False


class CardsHeld(Event, frozen=True):
    """A player's own cards, whenever they or their value change."""

    hole: Cards
    up: Cards
    name: str


class UpCards(Event, frozen=True):
    street: str
    hands: tuple[tuple[Player, Cards], ...]


class BoardDealt(Event, frozen=True):
    street: str
    board: Cards
    count: int  # the last cards of `board` that are new
    wild: bool = False
    stands_in: bool = False  # for a card each, when the deck runs short
    arms: tuple[tuple[int, ...], ...] = ()


class ExtraCard(Event, frozen=True):
    player: Player
    earned_by: int


class Unqualified(Event, frozen=True):
    player: Player
    pair_needed: int


class Redealt(Event, frozen=True):
    why: Literal["unopened", "unqualified"]


class Reshuffled(Event, frozen=True):
    pass


class Acted(Event, frozen=True):
    player: Player
    deed: Deed
    amount: int = 0  # chips put in, or cards drawn
    raised: int = 0  # how far it lifts the bet
    total: int = 0  # the player's bet in this round
    all_in: bool = False


class Returned(Event, frozen=True):
    player: Player
    chips: int


class TurnBegan(Event, frozen=True):
    player: Player
    phase: Phase


class YourTurn(Prompt, frozen=True):
    options: Options
    pot: int


class Shown(Event, frozen=True):
    player: Player
    hole: Cards
    name: str


class Won(Event, frozen=True):
    player: Player
    chips: int
    name: str  # of the hand; empty when there was no contest
    pot: int | None = None  # given when there are side pots; 0 is the main pot
    shared: bool = False


Occasion = Literal["won", "stole", "lost", "folded"]


class Remarked(Event, frozen=True):
    """An AI's table talk."""

    player: Player
    occasion: Occasion
    number: int  # varies the words


ALL: tuple[type[Event], ...] = tuple(
    kind
    for kind in list(globals().values())
    if isinstance(kind, type) and issubclass(kind, Event) and kind.__module__ == __name__
)
