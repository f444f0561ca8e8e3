"""Answers about a private table: its invitation and its ledger."""

from commands._ledger_csv import ledger_csv
from commands.request import Request
from door.errors import Code, Refusal
from door.games.contract import Player
from door.games.poker._night_events import Ledger
from door.games.poker.game import Poker
from door.protocol import _answers as wire


async def invite(request: Request, number: int | None, base_url: str) -> wire.Invite:
    view = await request.view(number)
    private = view.comforts.private
    if private is None:
        raise Refusal(f"Table {view.number} has no invite code. START PRIVATE opens one that has.")
    return invitation(private.code, private.host, base_url)


def invitation(code: str, host: Player, base_url: str) -> wire.Invite:
    """`code` is from the caller's view, which has it only for the host."""
    import segno  # It is slow to load, and few nodes need it.

    if not code:
        raise Refusal(f"Only the host, {host.name}, can see the invite code.", code=Code.FORBIDDEN)
    link = f"{base_url}t/{code}"
    return wire.Invite(code, link, ["".join(map(str, row)) for row in segno.make_qr(link).matrix])


async def ledger(request: Request, number: int | None) -> wire.Ledger:
    cardroom, table = request.node.cardroom, await request.table_of(Poker.kind, number)
    latest = await cardroom.ledger(table, None)
    stacks = await cardroom.stacks_through(table, latest)
    return ledger_message(latest, [wire.Series(player.name, chips) for player, chips in stacks.items()])


def ledger_message(night: Ledger, chart: list[wire.Series]) -> wire.Ledger:
    return wire.Ledger(
        night=night.night,
        rows=[
            wire.LedgerRow(
                name=row.player.name, bought=row.bought, cashed=row.cashed, stack=row.stack, net=row.net
            )
            for row in night.rows
        ],
        payments=[wire.Payment(each.payer.name, each.payee.name, each.chips) for each in night.payments],
        chart=chart,
        csv=ledger_csv(night),
    )
