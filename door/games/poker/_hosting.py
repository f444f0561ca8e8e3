"""A private table: who gets in, the host's commands, and the end of a night."""

from collections.abc import Iterable

from msgspec import structs

from door.errors import Code, Refusal
from door.games.contract import Closed, Left, Outcome, Player
from door.games.poker import _night_events as ev
from door.games.poker import actions as act
from door.games.poker import seating, timing
from door.games.poker._ledger import ledger_of, nights_stream
from door.games.poker._night import Night, Request
from door.games.poker._stakes import scaled, size_of
from door.games.poker.events import DealerChanged
from door.games.poker.rules import faults
from door.games.poker.table import Table

MOST_INVITED = 200
LONGEST_LEVEL_S = 86_400
_RISES = (2, 1.5, 4 / 3, 1.25)  # so 1, 2, 3, 4, 5, 10, 15, 20, 25, 50...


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
        _buy(table, out, night, action, now)
        return
    trial = Outcome(table.copy())  # so that what can't be granted is refused now
    _buy(trial.state, trial, trial.state.night, action, now)
    withdraw(night, player.id)
    night.requests += (Request(player, action.chips, action.most),)
    out.events.append(ev.Asked(player, trial.transfers[0].chips, isinstance(action, act.Rebuy), night.host))


def _buy(table: Table, out: Outcome, night: Night, action: act.BuyIn, now: float) -> None:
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


def act_as_host(table: Table, out: Outcome, action: act.HostAction, now: float) -> None:
    night = table.night
    if night is None:
        raise Refusal(
            f"That is for a private table, and table {table.number} is public. START PRIVATE opens one."
        )
    # Whoever deals while the host is away can keep the game going, and no more.
    everyday = isinstance(action, act.Admit) or (isinstance(action, act.Flip) and action.switch == "paused")
    if not (everyday or action.sysop or action.by.id == night.host.id):
        raise Refusal(f"Only the host, {night.host.name}, can do that.", code=Code.FORBIDDEN)
    match action:
        case act.PassHost():
            _pass_host(table, out, night, action.name)
        case act.Flip():
            _flip(table, out, night, action, now)
        case act.Admit():
            _admit(table, out, night, action, now)
        case act.Boot():
            _boot(table, out, night, action, now)
        case act.NewCode():
            night.code = out.code = action.code
            out.events.append(ev.CodeSet(action.code, True, to=(night.host.id, action.by.id)))
        case act.Stake():
            _stake(table, out, night, action, now)
        case act.SetLevels():
            _set_levels(out, night, action, now)
        case act.EndNight():
            _end(table, out, night, action, now)


def _named(name: str, players: Iterable[Player], where: str) -> Player:
    known = {player.name.casefold(): player for player in players}
    if player := known.get(name.strip("@,:").casefold()):
        return player
    choices = f" Choose from: {', '.join(player.name for player in known.values())}." * bool(known)
    raise Refusal(f"Nobody named {name} {where}.{choices}", code=Code.NOT_FOUND)


def _pass_host(table: Table, out: Outcome, night: Night, name: str) -> None:
    seated = [chair.player for chair in table.callers if chair.player.id not in night.barred]
    heir = _named(name, seated, f"is seated at table {table.number}")
    if heir.id == night.host.id:
        raise Refusal(f"{heir.name} is the host already.")
    night.host, table.dealer = heir, heir.id
    out.events.append(ev.HostChanged(heir))


def _flip(table: Table, out: Outcome, night: Night, action: act.Flip, now: float) -> None:
    switch, on = action.switch, action.on
    if on == (table.is_paused if switch == "paused" else getattr(night, switch)):
        state = "waiting for your word on seats" if switch == "approving" else switch
        raise Refusal(f"Table {table.number} is {'already' if on else 'not'} {state}.")
    out.events.append(ev.Switched(action.by, switch, on))
    if switch != "paused":
        setattr(night, switch, on)
        if switch == "approving" and night.requests:
            _admit(table, out, night, act.Admit(action.by, action.sysop, None), now)
    elif on:
        night.paused_at = now
        if table.hand is None:
            timing.restart(table, None)
    else:
        night.next_level_at += now - (night.paused_at or now)
        night.paused_at = None
        timing.start_delay(table, out, now)


def _admit(table: Table, out: Outcome, night: Night, action: act.Admit, now: float) -> None:
    requests = night.requests
    if action.name is not None:
        asker = _named(action.name, [each.player for each in requests], "is waiting for your word")
        requests = tuple(each for each in requests if each.player == asker)
    if not requests:
        raise Refusal("Nobody is waiting for your word.")
    for request in requests:
        player, chips, most = request.player, request.chips, request.most
        chair = table.chair_of(player.id)
        kind = act.Rebuy if chair and not chair.gone else act.Join
        out.events.append(ev.Admitted(action.by, player))
        try:
            _buy(table, out, night, kind(player, chips, 0, most), now)
        except Refusal as refusal:
            raise Refusal(f"{player.name} can't be admitted, and would be told: {refusal}") from None


def _boot(table: Table, out: Outcome, night: Night, action: act.Boot, now: float) -> None:
    player = _named(
        action.name, [each for each in night.invited if each.id not in night.barred], "has been here"
    )
    if player.id == night.host.id:
        raise Refusal("The host can't be removed. HOST and a name passes the role.")
    night.barred += (player.id,)
    withdraw(night, player.id)
    chair, seat = table.chair_of(player.id), table.seat_of(player.id)
    playing = chair is not None and not chair.gone and seat is not None and not seat.folded
    out.events.append(ev.Booted(action.by, player, playing))
    if not playing:
        _remove(table, out, night, player, now)


def _remove(table: Table, out: Outcome, night: Night, player: Player, now: float) -> None:
    night.invited = tuple(each for each in night.invited if each.id != player.id)
    if (chair := table.chair_of(player.id)) and not chair.gone:
        seating.stand_up(table, out, chair, "booted", now)
    else:
        out.events.append(Left(player, 0, "booted", True, to=(player.id,)))  # They may be watching.


def _stake(table: Table, out: Outcome, night: Night, action: act.Stake, now: float) -> None:
    seated = [chair.player for chair in table.chairs if not chair.gone]
    chair = table.require_chair(_named(action.name, seated, f"is seated at table {table.number}").id)
    player, chips = chair.player, action.chips
    held = table.free_chips(chair) - sum(taken for who, taken in night.takes if who == player.id)
    if not chips:
        raise Refusal("Give the chips to add, or with a minus to take: STAKE name 50, or STAKE name -50.")
    if held + chips < 0:
        raise Refusal(f"{player.name} has only {max(0, held)} chips to take. A stack can't go below zero.")
    if chair.chips + chips > action.most:
        raise Refusal(
            f"That would take the stack past the limit of {action.most:,} chips.", code=Code.OVER_LIMIT
        )
    mid_hand = table.seat_of(player.id) is not None
    out.events.append(ev.Staked(action.by, player, chips, mid_hand))
    if chips > 0:
        out.transfers.append(table.buy_in(chair, chips))
        timing.start_delay(table, out, now)
    elif mid_hand:
        night.takes += ((player.id, -chips),)
    else:
        out.transfers.append(table.cash_out(chair, -chips))


def _set_levels(out: Outcome, night: Night, action: act.SetLevels, now: float) -> None:
    if not (action.seconds or night.level_s):
        raise Refusal("The forced bets aren't rising. BLINDS UP 20 raises them every 20 minutes.")
    if action.seconds > LONGEST_LEVEL_S:
        raise Refusal("Give the minutes between rises, from 1 to 1,440, as in BLINDS UP 20.")
    night.level_s, night.next_level_at = action.seconds, (night.paused_at or now) + action.seconds
    out.events.append(ev.LevelsSet(action.by, action.seconds))


def raise_level(table: Table, out: Outcome, now: float) -> None:
    """As a hand is dealt."""
    night = table.night
    if night is None or not night.level_s or now < night.next_level_at:
        return
    night.next_level_at = now + night.level_s
    rules = scaled(table.rules, _RISES[night.levels % len(_RISES)])
    if size_of(rules) == size_of(table.rules):  # Small stakes can round back to themselves.
        rules = scaled(table.rules, 2)
    if not any(faults(rules)):
        night.levels += 1
        night.rise *= size_of(rules) / size_of(table.rules)
        table.rules = rules
        out.events.append(ev.LevelRose(rules))


def _end(table: Table, out: Outcome, night: Night, action: act.EndNight, now: float) -> None:
    if not (night.books or action.for_good):
        raise Refusal("No night is under way. JOIN starts one, and END FOR GOOD closes the table.")
    night.ending, night.closing = True, action.for_good
    if table.hand:
        out.events.append(ev.NightEnding(action.by))
    else:
        after_hand(table, out, now)


def after_hand(table: Table, out: Outcome, now: float) -> None:
    """What the host asked for while it was in play."""
    night = table.night
    if night is None:
        return
    for player, chips in night.takes:
        if (chair := table.chair_of(player)) and chair.chips:
            out.transfers.append(table.cash_out(chair, min(chips, chair.chips)))
    night.takes = ()
    for booted in [each for each in night.invited if each.id in night.barred]:
        _remove(table, out, night, booted, now)
    if night.ending:
        _close_the_books(table, out, night, now)


def _close_the_books(table: Table, out: Outcome, night: Night, now: float) -> None:
    table.dealer = None  # or the role would be passed to each in turn
    leaving = Outcome(table)
    for chair in list(table.chairs):
        seating.stand_up(table, leaving, chair, "ended", now)
    out.transfers += leaving.transfers
    if night.books:
        ended = ev.NightEnded(ledger_of(table))
        out.events.append(ended)
        out.posts.append((nights_stream(table.id), ended))
    out.events += [
        structs.replace(left, to=(left.player.id,)) for left in leaving.events if isinstance(left, Left)
    ]
    rules = scaled(table.rules, 1 / night.rise)
    table.rules = table.rules if any(faults(rules)) else rules
    table.night = Night(
        code=night.code,
        host=night.host,
        active_at=now,
        number=night.number + bool(night.books),
        invited=night.invited,
        barred=night.barred,
        locked=night.locked,
        approving=night.approving,
    )
    table.leavers, table.last_hand, table.big_blind, table.held_at = (), None, None, None
    table.hands = table.chips_played = table.biggest_pot = 0
    timing.restart(table, None)
    if night.closing:
        out.events.append(Closed("empty"))
        out.closed = True


def rest(table: Table, out: Outcome, night: Night, now: float, *, was_in_use: bool) -> None:
    """No caller is seated, and the table waits for them."""
    for chair in list(table.chairs):
        seating.stand_up(table, out, chair, "gave_way", now)
    table.held_at = None
    timing.restart(table, None)
    if was_in_use:
        night.active_at = now


def expire(table: Table, out: Outcome, night: Night, now: float) -> None:
    _close_the_books(table, out, night, now)
    out.events.append(Closed("expired"))
    out.closed = True
