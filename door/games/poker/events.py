"""What happens at a poker table. An event with hidden cards in it always names its audience."""

from typing import Literal

from door.cards.card import Cards
from door.games.contract import Event, HandComing, Player, Prompt
from door.games.poker.moves import Options, Phase
from door.games.poker.rules import Rules
from door.games.poker.state import Deed


class Seated(Event, frozen=True, tag="poker.seated"):
    player: Player
    chips: int
    rules: Rules
    practice: bool = False
    opened: bool = False
    mid_hand: bool = False
    posts: int = 0  # to be dealt in
    tournament: bool = False


class Rebought(Event, frozen=True, tag="poker.rebought"):
    player: Player
    chips: int
    mid_hand: bool = False


class Broke(Event, frozen=True, tag="poker.broke"):
    player: Player


class SatOut(Event, frozen=True, tag="poker.sat_out"):
    player: Player
    why: Literal["asked", "stakes", "wait", "dropped", "idle"]
    hands: int = 0  # that they were idle for


class SatIn(Event, frozen=True, tag="poker.sat_in"):
    player: Player
    rules: Rules
    posts: int = 0  # to be dealt in
    later: bool = False
    holding: bool = False  # cards still, as their line was down only briefly


class AiStackCut(Event, frozen=True, tag="poker.ai_stack_cut"):
    """So that the AIs can't lose more than a caller here may still win from them today."""

    player: Player
    chips: int


class OverAiCap(Event, frozen=True, tag="poker.over_ai_cap"):
    """Winnings that go back to the AIs."""

    player: Player
    chips: int


class DealerChanged(Event, frozen=True, tag="poker.dealer_changed"):
    dealer: Player | None


class RulesChanged(Event, frozen=True, tag="poker.rules_changed"):
    by: Player
    before: Rules
    after: Rules
    keys: tuple[str, ...]
    mid_hand: bool = False


class HandDue(HandComing, frozen=True, tag="poker.hand_due"):
    first: bool = False
    ai_will_fill: bool = False


class ShortHanded(Event, frozen=True, tag="poker.short_handed"):
    missing: int
    ai_capped: bool = False


class ClockHeld(Event, frozen=True, tag="poker.clock_held"):
    by: Player
    most_s: int


class ClockReleased(Event, frozen=True, tag="poker.clock_released"):
    expired: bool = False


class TimeWarning(Event, frozen=True, tag="poker.time_warning"):
    seconds: int


class Hurried(Event, frozen=True, tag="poker.hurried"):
    by: Player
    player: Player
    seconds: int


class HandBegan(Event, frozen=True, tag="poker.hand_began"):
    hand_id: int
    button: Player
    ante: int
    tutor: bool = False
    rules: Rules | None = None  # for the tutor


class CardsHeld(Event, frozen=True, tag="poker.cards_held"):
    """A player's own cards, whenever they or their value change."""

    hole: Cards
    up: Cards
    name: str


class UpCards(Event, frozen=True, tag="poker.up_cards"):
    street: str
    hands: tuple[tuple[Player, Cards], ...]


class BoardDealt(Event, frozen=True, tag="poker.board_dealt"):
    street: str
    board: Cards
    count: int  # the last cards of `board` that are new
    wild: bool = False
    stands_in: bool = False  # for a card each, when the deck runs short
    arms: tuple[tuple[int, ...], ...] = ()


class ExtraCard(Event, frozen=True, tag="poker.extra_card"):
    player: Player
    earned_by: int


class Unqualified(Event, frozen=True, tag="poker.unqualified"):
    player: Player
    pair_needed: int


class Redealt(Event, frozen=True, tag="poker.redealt"):
    why: Literal["unopened", "unqualified"]


class Reshuffled(Event, frozen=True, tag="poker.reshuffled"):
    pass


class Acted(Event, frozen=True, tag="poker.acted"):
    player: Player
    deed: Deed
    amount: int = 0  # chips put in, or cards drawn
    raised: int = 0  # how far it lifts the bet
    total: int = 0  # the player's bet in this round
    all_in: bool = False

    def ends_turn(self, player: int) -> bool:
        return self.player.id == player


class Returned(Event, frozen=True, tag="poker.returned"):
    player: Player
    chips: int


class TurnBegan(Event, frozen=True, tag="poker.turn_began"):
    player: Player
    phase: Phase


class YourTurn(Prompt, frozen=True, tag="poker.your_turn"):
    options: Options
    pot: int


class Shown(Event, frozen=True, tag="poker.shown"):
    player: Player
    hole: Cards
    name: str


class Won(Event, frozen=True, tag="poker.won"):
    player: Player
    chips: int
    name: str  # of the hand; empty when there was no contest
    pot: int | None = None  # given when there are side pots; 0 is the main pot
    shared: bool = False
    board: int = 0  # 1 or 2 when it was run twice

    def ends_turn(self, player: int) -> bool:
        return True


class WonOnBoard(Won, frozen=True, tag="poker.won_on_board"):
    """A share of a pot that was halved between two boards."""


class Mucked(Event, frozen=True, tag="poker.mucked"):
    player: Player


class Bared(Event, frozen=True, tag="poker.bared"):
    """Cards shown by choice, once the hand is over."""

    player: Player
    cards: Cards
    name: str = ""  # of the hand, if all of it has now been seen


class AgreedTwice(Event, frozen=True, tag="poker.agreed_twice"):
    player: Player


class RunTwice(Event, frozen=True, tag="poker.run_twice"):
    """Everybody has agreed, and the runout starts."""

    deck_short: bool = False  # so it is run once after all


class SecondBoardDealt(Event, frozen=True, tag="poker.second_board_dealt"):
    street: str
    board: Cards
    count: int  # the last cards of `board` that are new


class RabbitShown(Event, frozen=True, tag="poker.rabbit_shown"):
    board: Cards
    cards: Cards  # that would have come


Occasion = Literal["won", "stole", "lost", "folded"]


class Remarked(Event, frozen=True, tag="poker.remarked"):
    """An AI's table talk."""

    player: Player
    occasion: Occasion
    number: int  # varies the words


ALL: tuple[type[Event], ...] = tuple(
    kind
    for kind in list(globals().values())
    if isinstance(kind, type) and issubclass(kind, Event) and kind.__module__ == __name__
)
