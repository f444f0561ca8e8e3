"""What can be asked of a machine, beyond the actions that every game takes."""

from door.games.contract import Action
from door.games.video.hand import Terms


class SwitchOn(Action, frozen=True):
    credits: int | None = None  # to reset them to


class NewTerms(Action, frozen=True):
    terms: Terms


class MachineAction(Action, frozen=True):
    player: int


class SetBet(MachineAction, frozen=True):
    units: int


class DealHand(MachineAction, frozen=True):
    hand_id: int
    seed: bytes
    terms: Terms
    units: int | None  # None bets the same again
    wallet: int
    pool: int  # the chips that the jackpot has grown by


class Draw(MachineAction, frozen=True):
    positions: tuple[int, ...]  # held
    pool: int
    mistake: float = 0  # what the hold gives up against the best one, for each unit bet
    by_house: bool = False
    turn: int | None = None  # the house needs none


class ResetCredits(MachineAction, frozen=True):
    credits: int
