"""The sysop's limits on seats and amounts. `Tables` applies them to every game."""

from collections.abc import Callable

from door.errors import Code, Refusal
from door.games._ids import home_of
from door.settings.model import Settings
from door.store.store import Store


class GuestStrayed(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "As a guest you can reach only your own table and its talk. PASSWORD makes you an account.",
            code=Code.FORBIDDEN,
        )


class Limits:
    def __init__(self, store: Store, settings: Callable[[], Settings]) -> None:
        self._store = store
        self._settings = settings

    def require_amounts(self, *amounts: int) -> None:
        most = self._settings().limits.amount
        for amount in amounts:
            if amount > most:
                raise Refusal(
                    f"{amount:,} is above the limit on any amount, {most:,} chips.", code=Code.OVER_LIMIT
                )

    async def require_free_seat(self, player: int, *apart_from: int) -> None:
        """Seats at the tables `apart_from` don't count."""
        most = self._settings().limits.seats_per_caller
        if sum(row.id not in apart_from for row in await self._store.tables.of_member(player)) >= most:
            raise Refusal(f"You hold {most} seats, which is the limit. QUIT one first.", code=Code.OVER_LIMIT)

    async def require_person(self, player: int) -> None:
        """For all but a poker table, whose dealer decides."""
        if await self._store.bots.get(player):
            raise Refusal(
                "A bot plays only at poker tables whose dealer has said BOTS ON. START opens one.",
                code=Code.FORBIDDEN,
            )

    async def require_no_stray(self, player: int, table_id: int) -> None:
        if await self._store.guests.table_of(player) not in (None, home_of(table_id)):
            raise GuestStrayed
