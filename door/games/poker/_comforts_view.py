"""What one player may know of a table's comforts, and of a private table's night."""

from msgspec import Struct

from door.games.contract import Player
from door.games.poker import _extras, _plans, timing
from door.games.poker._night_events import PlanKind
from door.games.poker._orders import Briefing
from door.games.poker.table import Chair, Table


class Invitation(Struct, frozen=True, kw_only=True):
    host: Player
    code: str  # only for the host
    night: int
    locked: bool
    paused: bool
    asking: tuple[Player, ...]  # for the host's word


class Comforts(Struct, frozen=True, kw_only=True):
    chips: str = ""  # "practice chips" or "home chips", where they aren't from wallets
    status: str = ""  # why no hand is coming, such as "Paused"
    offers: tuple[str, ...] = ()  # commands that are worth a button while it isn't the viewer's turn
    in_time_bank: bool = False  # the deadline is the end of the time bank of the player on turn
    twice_pause_s: int = 0  # in all, while a runout waits for agreement to two boards
    plan: PlanKind | None = None  # the viewer's own
    rotation: tuple[str, ...] | None = None  # its games' titles; none where the button picks
    private: Invitation | None = None
    tournament: Briefing | None = None


NO_COMFORTS = Comforts()


def comforts_of(table: Table, player: int) -> Comforts:
    night, rotation, chair = table.night, table.rotation, table.chair_of(player)
    picker = rotation and rotation.picker
    return Comforts(
        chips=table.money.name,
        status=""
        if table.hand
        else "Paused"
        if table.is_paused
        else f"{picker.name} to pick"
        if picker
        else "",
        offers=offers_to(table, chair) if chair and not chair.gone else (),
        tournament=table.duty.briefing if table.duty else None,
        in_time_bank=table.bank_s > 0,
        twice_pause_s=timing.TWICE_PAUSE_S if _extras.yet_to_agree(table) else 0,
        plan=chair.plan.kind if chair and chair.plan else None,
        rotation=tuple(game.title for game in rotation.games) if rotation else None,
        private=Invitation(
            host=night.host,
            code=night.code if night.host.id == player else "",
            night=night.number,
            locked=night.locked,
            paused=table.is_paused,
            asking=tuple(request.player for request in night.requests),
        )
        if night
        else None,
    )


def offers_to(table: Table, chair: Chair) -> tuple[str, ...]:
    hand, seat, deals = table.hand, table.seat_of(chair.player.id), table.dealer == chair.player.id
    offers = (
        [f"ADMIT {each.player.name}" for each in table.night.requests[:1]] if table.night and deals else []
    )
    if chair.plan:
        offers.append("NEXT OFF")
    elif hand and seat and seat is not hand.actor and _plans.can_plan(hand, seat):
        owed = _plans.price(hand, seat)
        offers += ["CHECK/FOLD", f"NEXT CALL {owed}" if owed else "NEXT CHECK"]
    elif hand is None and table.is_paused:
        offers += ["RESUME"] * deals
    elif hand is None and table.rotation and table.rotation.picker == chair.player:
        offers.append("PICK ")
    return (*offers, *_extras.offers(table, chair))
