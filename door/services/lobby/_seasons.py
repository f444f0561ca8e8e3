"""The leaders of the month and of all time, and the news."""

import logging
import time
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import DecodeError, json

from door.clock import Clock
from door.games.contract import Player
from door.games.poker._takings import MONTHS, NET, month_tally
from door.messages._headlines import BigPot, Champion, Headline, SinceLastCall
from door.services.lobby._spotting import headlines_in
from door.services.tables import FinishedHand
from door.store.store import Store
from door.store.streams import KEPT_POSTS

log = logging.getLogger(__name__)

DAY_S = 86_400
MOST_IN_A_DAY = 9
MOST_AT_LOGIN = 3

# A stream keeps its last posts for good. Each kind and size has its own, so the common never oust the rare.
_POTS = {10_000: "news:pots:10000", 1000: "news:pots:1000", 0: "news:pots"}
_ROYALS, _CHAMPIONS = "news:royals", "news:champions"
_decode = json.Decoder(list[Headline]).decode


class Leaders(NamedTuple):
    """Names with their chips won, the best first."""

    month_name: str
    month: list[tuple[str, int]]
    all_time: list[tuple[str, int]]


class Seasons:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._read: dict[str, tuple[int, list[Headline]]] = {
            stream: (0, []) for stream in (*_POTS.values(), _ROYALS, _CHAMPIONS)
        }

    # These two write nothing: what they give goes into a table's commit, as from `Tables.subscribers`.

    def report(self, hand: FinishedHand) -> Iterator[tuple[str, Headline]]:
        for headline in headlines_in(hand):
            if isinstance(headline, BigPot):
                yield next(stream for least, stream in _POTS.items() if headline.chips >= least), headline
            else:
                yield _ROYALS, headline

    def champion(self, player: Player, tournament: str, prize: int, entrants: int) -> tuple[str, Headline]:
        return _CHAMPIONS, Champion(self._clock.now(), player, tournament, prize, entrants)

    async def leaders(self, most: int) -> Leaders:
        now, best = self._clock.now(), self._store.tallies.leaders
        name = time.strftime("%B", time.gmtime(now))
        return Leaders(name, await best(month_tally(now), most), await best(NET, most))

    async def latest(self) -> list[Headline]:
        """All that is kept, newest first."""
        for stream, head in (await self._store.streams.heads(self._read)).items():
            if head != self._read[stream][0]:
                self._read[stream] = head, await self._tail(stream)
        kept = [each for _, headlines in self._read.values() for each in reversed(headlines)]
        return sorted(kept, key=lambda each: -each.at)

    async def _tail(self, stream: str) -> list[Headline]:
        headlines: list[Headline] = []
        for post in await self._store.streams.tail(stream, KEPT_POSTS):
            try:
                headlines += _decode(post.events)
            except DecodeError:
                log.error("skipped unreadable news %s/%d", stream, post.seq)
        return headlines

    async def today(self) -> list[Headline]:
        """The best of the last 24 hours."""
        return await self._best_since(self._clock.now() - DAY_S, MOST_IN_A_DAY)

    async def since_last_call(self, player: int) -> SinceLastCall | None:
        """Ask before they are listed as online."""
        left_at = (await self._store.chat.profiles.of([player]))[player].active_at
        best = [] if left_at is None else await self._best_since(left_at, MOST_AT_LOGIN)
        return SinceLastCall(tuple(best), self._clock.now()) if best else None

    async def _best_since(self, since: float, most: int) -> list[Headline]:
        """The biggest of each kind in turn, until there are enough. They are given newest first."""
        fresh = [each for each in await self.latest() if each.at > since]
        kinds: dict[type, list[Headline]] = {}
        for each in sorted(fresh, key=lambda each: -each.chips):
            kinds.setdefault(type(each), []).append(each)
        best = [kind[place] for place in range(most) for kind in kinds.values() if place < len(kind)]
        return sorted(best[:most], key=lambda each: -each.at)

    async def tidy(self) -> None:
        await self._store.tallies.forget_before(MONTHS, month_tally(self._clock.now()))
