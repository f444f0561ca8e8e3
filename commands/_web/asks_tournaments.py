"""Answers about tournaments."""

from collections.abc import Sequence

from commands._web.asks_nights import invitation, ledger_message
from commands.request import Request
from door.errors import Refusal
from door.games.tournament.view import Standing, Standings
from door.protocol import _answers as wire
from door.screen.poker.rules import stakes_text

MOST_ROWS = 100


async def tournaments(request: Request) -> wire.Tournaments:
    lives = await request.tables.open_tournaments()
    return wire.Tournaments([_message(live.view(request.player.id), ()) for live in lives])


async def standings(request: Request, number: int | None) -> wire.Standings:
    live = await request.tables.find_tournament(number)
    view = await request.node.tournaments.standings(live, request.player.id)
    rows = view.rows[:MOST_ROWS]
    return _message(view, (*rows, view.me) if view.me and view.me not in rows else rows)


async def invite(request: Request, number: int | None, base_url: str) -> wire.Invite:
    view: Standings = (await request.tables.find_tournament(number)).view(request.player.id)
    if not (view.private and view.host):
        raise Refusal(f"Tournament {view.number} is public, so it has no invite code.")
    if view.phase in ("over", "cancelled"):
        raise Refusal(f"Tournament {view.number} is over, so its code no longer works.")
    return invitation(view.code, view.host, base_url)


async def ledger(request: Request, number: int | None) -> wire.Ledger:
    """It has no chart: it counts buy-ins and prizes, which aren't the chips in the stacks."""
    return ledger_message(request.node.tournaments.ledger(await request.tables.find_tournament(number)), [])


def _message(view: Standings, rows: Sequence[Standing]) -> wire.Standings:
    return wire.Standings(
        tournament=view.number,
        name=view.name,
        title=view.rules.title,
        sit_and_go=view.sit_and_go,
        private=view.private,
        host=view.host.name if view.host else "",
        phase=view.phase,
        cost=view.terms.cost,
        entrants=len(view.rows),
        most_entrants=view.terms.entrants,
        left=view.left,
        entry_is_open=view.entry_is_open,
        registered=view.me is not None,
        starts_at=view.starts_at,
        level=view.level + 1,
        level_ends_at=view.level_ends_at if view.paused_at is None else None,
        stakes=stakes_text(view.rules),
        next_stakes=stakes_text(view.next_rules),
        average_stack=view.average_stack,
        prizes=list(view.prizes),
        rows=[
            wire.Standing(
                name=row.player.name,
                place=row.place,
                stack=row.stack,
                prize=row.prize,
                table=row.table,
                me=row is view.me,
            )
            for row in rows
        ],
    )
