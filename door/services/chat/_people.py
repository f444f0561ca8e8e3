"""What callers can learn of each other, and whom they ignore."""

from collections.abc import Sequence
from typing import NamedTuple

from door.clock import Clock
from door.errors import Code, Refusal
from door.games.contract import Player
from door.services.chat._rules import NO_RULES, NoRules
from door.store.profiles import Profile
from door.store.records import Login
from door.store.store import Store
from door.text import clean

ACTIVITY_S = 15
LONGEST_BIO = 300
LONGEST_AWAY = 100
MOST_IGNORED = 200


def require_short(what: str, text: str, most: int) -> None:
    if len(text) > most:
        raise Refusal(f"{what} is at most {most} characters, and that one has {len(text)}.")


class Whereabouts(NamedTuple):
    login: Login
    profile: Profile
    idle_s: float
    tables: list[int]


class People:
    def __init__(self, store: Store, clock: Clock, rules: NoRules = NO_RULES) -> None:
        self._presence = store.presence
        self._profiles = store.chat.profiles
        self._clock = clock
        self._rules = rules
        self._unsaved: dict[int, float] = {}
        self._told: dict[int, float] = {}

    def note_activity(self, player: int) -> None:
        self._unsaved[player] = self._clock.now()

    def note_told(self, player: int, until: float) -> None:
        """They have been sent what they missed up to then."""
        self._told[player] = until

    async def save_told(self, player: int) -> None:
        if (until := self._told.get(player)) is not None:
            await self._profiles.note_active({player: until})
            self._told.pop(player, None)

    async def save_activity(self) -> None:
        """One write for all who have typed since the last."""
        if times := dict(self._unsaved):
            await self._profiles.note_active(times)
            self._unsaved = {player: at for player, at in self._unsaved.items() if times.get(player) != at}

    async def whereabouts(self, logins: Sequence[Login]) -> list[Whereabouts]:
        unsaved = self._unsaved  # before the reads, as a save may finish during them
        players = [login.player for login in logins]
        profiles, seats = await self._profiles.of(players), await self._profiles.seats(players)
        found = []
        for login in logins:
            profile = profiles[login.player]
            active_at = max(login.since, profile.active_at or 0, unsaved.get(login.player, 0))
            found.append(Whereabouts(login, profile, self._clock.now() - active_at, seats[login.player]))
        return found

    async def locate(self, player: int) -> Whereabouts | None:
        """None if they are offline."""
        login = await self._presence.login_of(player)
        return (await self.whereabouts([login]))[0] if login else None

    async def profile(self, player: int) -> Profile:
        return (await self._profiles.of([player]))[player]

    async def set_bio(self, player: int, bio: str) -> None:
        if bio := clean(bio):
            await self._rules.admit(player)
        require_short("A bio", bio, LONGEST_BIO)
        await self._profiles.set_bio(player, bio)

    async def set_away(self, player: int, reason: str | None) -> None:
        if reason := reason and clean(reason):
            await self._rules.admit(player)
        require_short("An away message", reason or "", LONGEST_AWAY)
        await self._profiles.set_away(player, reason)

    async def ignored_by(self, player: int) -> list[Player]:
        return await self._profiles.ignored_by(player)

    async def ignore(self, player: Player, other: Player) -> None:
        if other.id == player.id:
            raise Refusal("You can't ignore yourself.")
        ignored = await self.ignored_by(player.id)
        if other in ignored:
            raise Refusal(f"You are ignoring {other.name} already.")
        if len(ignored) >= MOST_IGNORED:
            raise Refusal(
                f"You ignore {MOST_IGNORED} callers, which is the limit. /UNIGNORE one first.",
                code=Code.OVER_LIMIT,
            )
        await self._profiles.ignore(player.id, other.id)

    async def unignore(self, player: Player, other: Player) -> None:
        if not await self._profiles.unignore(player.id, other.id):
            raise Refusal(f"You aren't ignoring {other.name}. /IGNORE lists those you are.")
