"""The host's commands at a private table."""

from collections.abc import Iterable

from door._bot_marks import BOT_MARK
from door.errors import Code, Refusal
from door.games.contract import Outcome, Player
from door.games.poker import _night_events as ev
from door.games.poker import actions as act
from door.games.poker import timing
from door.games.poker._admission import grant, try_out, withdraw
from door.games.poker._night import Night
from door.games.poker._night_end import end_night, remove
from door.games.poker._rising_blinds import set_levels
from door.games.poker.table import Table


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
            set_levels(out, night, action, now)
        case act.EndNight():
            end_night(table, out, night, action, now)


def _named(name: str, players: Iterable[Player], where: str) -> Player:
    known = {player.name.casefold(): player for player in players}
    typed = name.strip("@,:")
    if player := known.get(typed.casefold()) or known.get((typed + BOT_MARK).casefold()):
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
        buy_in = kind(player, chips, 0, most)
        try:
            try_out(table, buy_in, now)
        except Refusal as refusal:
            if action.name is not None:
                raise Refusal(f"{player.name} can't be admitted, and would be told: {refusal}") from None
            out.events.append(ev.NotAdmitted(player, str(refusal), to=(action.by.id, player.id)))
            withdraw(night, player.id)
        else:
            out.events.append(ev.Admitted(action.by, player))
            grant(table, out, night, buy_in, now)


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
        remove(table, out, night, player, now)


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
