"""What a paid hand adds to the figures, within the day's limits on winning from the AIs or one opponent."""

import time
from collections.abc import Collection, Iterable, Iterator

from door.chips import Tally, Transfer, ai_winnings_tally, takings_tally
from door.games.contract import Takings
from door.games.poker.state import Hand
from door.settings.model import Settings

HOUSE = 0  # owns the tallies of the room as a whole
NET = "poker.net"
MONTHS = "month:"


def month_tally(now: float) -> str:
    """As NET, for one month in UTC. The names sort by date."""
    return MONTHS + time.strftime("%Y-%m", time.gmtime(now))


def net_tallies(player: int, chips: int, now: float) -> list[Tally]:
    """What the leaders go by."""
    return [Tally(player, NET, chips), Tally(player, month_tally(now), chips)]


class Day:
    """The day's takings so far, and the sysop's limits on them."""

    def __init__(self, takings: Takings, settings: Settings, now: float) -> None:
        self._takings = takings
        self._settings = settings
        self._now = now

    def allowance(self, caller: int) -> int:
        """What they may still win from the AIs."""
        return max(
            0, self._settings.ai.daily_cap - self._takings.get((caller, ai_winnings_tally(self._now)), 0)
        )

    def over_the_ai_cap(self, payments: Iterable[Transfer]) -> Iterator[Transfer]:
        """The AIs' stacks keep one hand within the cap, so this takes back only what two at once have won."""
        left: dict[int, int] = {}
        for source, target, chips, *_ in payments:
            if source.owner < 0 < target.owner:
                allowed = left.setdefault(target.owner, self.allowance(target.owner))
                left[target.owner] = max(0, allowed - chips)
                if chips > allowed:
                    yield Transfer(target, source, chips - allowed, "AI cap")

    def tallies(self, hand: Hand, net: dict[int, int], payments: list[Transfer]) -> Iterator[Tally]:
        yield Tally(HOUSE, "poker.hands", 1)
        yield Tally(HOUSE, "poker.chips", hand.pot)
        yield Tally(HOUSE, "poker.biggest_pot", hand.pot, peak=True)
        bots = {seat.player.id for seat in hand.seats if seat.player.is_bot}
        for index, seat in enumerate(hand.seats):
            player, won = seat.player.id, hand.won(index)
            if seat.player.is_ai:
                yield Tally(HOUSE, NET, net[player])
                continue
            yield Tally(player, "poker.hands", 1)
            if won:
                yield Tally(player, "poker.wins", 1)
                yield Tally(player, "poker.biggest_pot", won, peak=True)
            if player in bots:
                yield Tally(player, "poker.uncounted", net[player])
            else:
                yield from self.from_opponents(player, payments, bots)

    def from_opponents(
        self, player: int, payments: list[Transfer], bots: Collection[int] = ()
    ) -> Iterator[Tally]:
        """The leaders go by poker.net, so what they don't count is kept apart from it."""
        taken: dict[int, int] = {}
        for source, target, chips, *_ in payments:
            if player in (source.owner, target.owner):
                opponent, gain = (source.owner, chips) if player == target.owner else (target.owner, -chips)
                taken[opponent] = taken.get(opponent, 0) + gain
        most, uncounted = self._settings.poker.leaders_daily_cap, 0
        for opponent, chips in taken.items():
            if opponent in bots:
                uncounted += chips
                continue
            name = takings_tally(self._now, opponent)
            before = self._takings.get((player, name), 0)
            uncounted += max(0, before + chips - most) - max(0, before - most)
            yield Tally(player, name, chips)
        yield from net_tallies(player, sum(taken.values()) - uncounted, self._now)
        if uncounted:
            yield Tally(player, "poker.uncounted", uncounted)
        if from_ais := sum(chips for opponent, chips in taken.items() if opponent < 0):
            cap = self._settings.ai.daily_cap if from_ais > 0 else None
            yield Tally(player, ai_winnings_tally(self._now), from_ais, most=cap)
