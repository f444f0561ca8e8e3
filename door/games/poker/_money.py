"""A table's money policy: where its chips come from, and what they count for."""

from typing import NamedTuple

from door.chips import Purse, home_purse


class Money(NamedTuple):
    from_wallets: bool  # otherwise the house issues the chips, and takes them back
    counted: bool  # in the figures, the leaders and the cap on winnings from AIs
    name: str = ""  # of its chips, where they aren't the ordinary ones

    def home(self, owner: int) -> Purse:
        """Where a seat's chips come from, and go back to."""
        return home_purse(owner, practice=not self.from_wallets)

    def funds(self, wallet: int, most: int) -> int:
        """The most that a caller can buy."""
        return min(wallet, most) if self.from_wallets else most


WALLET = Money(from_wallets=True, counted=True)
PRACTICE = Money(from_wallets=False, counted=False, name="practice chips")
HOME = Money(from_wallets=False, counted=False, name="home chips")
TOURNAMENT = Money(from_wallets=False, counted=False, name="tournament chips")
