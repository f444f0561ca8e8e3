"""Getting into a private table: its code, a seat, and the host's word."""

from collections.abc import Iterable

from door.errors import Code, Refusal
from door.games.contract import Outcome, Player
from door.games.poker import _night_events as ev
from door.games.poker import actions as act
from door.games.poker import seating
from door.games.poker._night import Night, Request
from door.games.poker.events import DealerChanged
from door.games.poker.table import Table

MOST_INVITED = 200


def give_code(night: Night | None, action: act.GiveCode, now: float) -> None:
    player = action.player
    if night is None or night.code != action.code:
        raise Refusal("That code has been replaced. Ask the host for the new one.", code=Code.NOT_FOUND)
    if player.id in night.barred:
        raise Refusal("The host has removed you from that table.", code=Code.FORBIDDEN)
    if night.admits(player.id):
        return
    require_room(night, player.name)
    night.invited, night.active_at = (*night.invited, player), now


def require_room(night: Night, name: str) -> None:
    """For a newcomer of this name."""
    if night.locked:
        raise Refusal("That table is locked: its host takes no newcomers just now.", code=Code.FORBIDDEN)
    if len(night.invited) >= MOST_INVITED:
        raise Refusal(
            f"That table has let in {MOST_INVITED} people, which is the limit.", code=Code.OVER_LIMIT
        )
    _require_free(name, night.invited)


def _require_free(name: str, others: Iterable[Player]) -> None:
    if any(other.name.casefold() == name.casefold() for other in others):
        raise Refusal(f"Somebody at that table is called {name} already.")


def _rename(night: Night, player: Player) -> None:
    """A guest may have opened an account under another name, which they take to their next seat."""
    if player not in night.invited:
        _require_free(player.name, [each for each in night.invited if each.id != player.id])
        night.invited = tuple(player if each.id == player.id else each for each in night.invited)
        night.host = player if night.host.id == player.id else night.host


def buy(table: Table, out: Outcome, night: Night, action: act.BuyIn, now: float) -> None:
    """A seat or a rebuy, which may have to wait for the host."""
    player = action.player
    if not night.admits(player.id) or player.id in night.barred:
        raise Refusal(
            f"Table {table.number} is private. JOIN and its invite code sits down.", code=Code.FORBIDDEN
        )
    if isinstance(action, act.Join):
        _rename(night, player)
    if night.ending:
        raise Refusal("The night ends with this hand. JOIN afterwards starts a new one.")
    played = any(book.player.id == player.id for book in night.books)
    if night.locked and not played and player.id != night.host.id:
        raise Refusal(
            f"Table {table.number} is locked: its host takes no newcomers just now.", code=Code.FORBIDDEN
        )
    if not night.approving or player.id == night.host.id:
        grant(table, out, night, action, now)
        return
    trial = try_out(table, action, now)  # so that what can't be granted is refused now
    withdraw(night, player.id)
    night.requests += (Request(player, action.chips, action.most),)
    out.events.append(ev.Asked(player, trial.transfers[0].chips, isinstance(action, act.Rebuy), night.host))


def try_out(table: Table, action: act.BuyIn, now: float) -> Outcome:
    """Grant it at a copy of the table."""
    trial = Outcome(table.copy())
    grant(trial.state, trial, trial.state.night, action, now)
    return trial


def grant(table: Table, out: Outcome, night: Night, action: act.BuyIn, now: float) -> None:
    withdraw(night, action.player.id)
    if isinstance(action, act.Rebuy):
        seating.rebuy(table, out, action, now)
        return
    first = not night.books
    if first and night.number > 1:
        out.events.append(ev.NightBegan(night.number))
    seating.join(table, out, action, now)
    if action.player.id == night.host.id and table.dealer != night.host.id:
        table.dealer = night.host.id
        out.events.append(DealerChanged(night.host))
    if first and night.number == 1:
        out.code = night.code
        out.events.append(ev.CodeSet(night.code))


def withdraw(night: Night, player: int) -> None:
    night.requests = tuple(each for each in night.requests if each.player.id != player)
