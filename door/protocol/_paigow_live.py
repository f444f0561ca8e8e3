"""A live pai gow table for one viewer. It is made from the game's own view, which holds no hidden card."""

from itertools import combinations

from door._memo import latest
from door.cards.card import Cards
from door.games.paigow import view as game
from door.games.paigow.hands import is_foul
from door.games.paigow.house_way import house_way
from door.games.paigow.payouts import Wagers
from door.games.paigow.playing import _foul_text
from door.games.paigow.round import Outturn, Showing, showing, split
from door.games.paigow.table import Table
from door.protocol import _paigow as wire
from door.protocol._paigow_terms import spots_of, terms_of
from door.protocol._poker import cards_on_wire
from door.protocol._tables import Clock, Move, Offer
from door.screen.paigow.felt import TITLES
from door.screen.paigow.lines import _BETS
from door.settings.casino import PaiGowRules
from door.words import count

# A round's bets have a turn of their own, above any hand's number, so a late one misses the next round.
_BETTING_TURNS = 10**12
_WATCHER = 0  # no player's id


def live_view(state: Table, player: int) -> wire.PaiGowView:
    """Watchers share theirs, so don't change it."""
    return _view_for(state, player) if state.seat_of(player) else _watched(state)


@latest
def _watched(state: Table) -> wire.PaiGowView:
    return _view_for(state, _WATCHER)


def _view_for(state: Table, player: int) -> wire.PaiGowView:
    view = game.table_view(state, player)
    config, me = view.config, view.me
    spots = spots_of(config, me.wagers if me else Wagers())
    dealer = view.last.dealer if view.last else view.dealer
    return wire.PaiGowView(
        table=view.number,
        turn=view.hand_id or _BETTING_TURNS + view.rounds,
        cards=cards_on_wire(view.cards),
        moves=_moves(view, spots),
        title=f"{TITLES[config.pai_gow.variant]} pai gow",
        terms=terms_of(config),
        offers=_offers(view),
        wallet=view.wallet if me else None,
        places=config.max_players,
        seats=[_seat(view, seat) for seat in view.seats],
        spots=spots,
        hand=view.hand_id,
        ways=_ways(view.cards, config.pai_gow) if view.to_set else [],
        dealer=_hands(dealer) if dealer else None,
        status=_status(view),
        clock=_clock(view),
    )


def _to_bet(view: game.PaiGowView) -> bool:
    return view.me is not None and not view.hand_id and not view.me.wagers.main


def _moves(view: game.PaiGowView, spots: list[wire.PaiGowSpot]) -> list[Move]:
    if view.to_set:
        return [Move("house"), Move("set", min_cards=2, max_cards=2)]
    return [Move(spot.line, min=spot.min, max=spot.max) for spot in reversed(spots) if _to_bet(view)]


def _offers(view: game.PaiGowView) -> list[Offer]:
    if view.me is None:
        return [Offer(f"join {view.number}", "Take a seat", "table")] * (
            len(view.seats) < view.config.max_players
        )
    return [Offer("unbet all", "Take back", "table")] if view.me.wagers.total and not view.hand_id else []


def _ways(packet: Cards, rules: PaiGowRules) -> list[wire.PaiGowWay]:
    wheel_second, ways = rules.a2345_second_highest, []
    house = set(house_way(packet, wheel_second).low)
    for first, second in combinations(range(len(packet)), 2):
        low = packet[first], packet[second]
        named = showing(split(packet, low), rules)
        ways.append(
            wire.PaiGowWay(
                line=f"set {first + 1} {second + 1}",
                low=cards_on_wire(low),
                high_name=named.high_name,
                low_name=named.low_name,
                foul=_foul_text(named) if is_foul(named.setting, wheel_second) else "",
                house=set(low) == house,
            )
        )
    return ways


def _hands(shown: Showing) -> wire.PaiGowHands:
    high, low = shown.setting.high, shown.setting.low
    dealt = sorted(high + low, reverse=True)
    return wire.PaiGowHands(
        cards_on_wire(dealt), cards_on_wire(high), cards_on_wire(low), shown.high_name, shown.low_name
    )


def _result(outturn: Outturn) -> wire.PaiGowResult:
    payouts = [
        wire.PaiGowPayout(each.bet, _BETS[each.bet], each.stake, each.returned - each.stake, each.reason)
        for each in outturn.result.payouts
    ]
    return wire.PaiGowResult(outturn.result.high, outturn.result.low, payouts, outturn.net)


def _seat(view: game.PaiGowView, seat: game.SeatView) -> wire.PaiGowSeat:
    outturns = view.last.outturns if view.last else ()
    outturn = next((each for each in outturns if each.player.id == seat.player.id), None)
    shown = outturn.showing if outturn else view.own if seat is view.me else None
    drawn = wire.PaiGowSeat(
        name=seat.player.name,
        me=seat is view.me,
        status="ready" if seat.wagers.main else "betting",
        staked=seat.wagers.total,
        hands=_hands(shown) if shown else None,
        result=_result(outturn) if outturn else None,
    )
    if view.hand_id:
        drawn.status = "setting" if seat.unset else "set" if seat.wagers.main else "sitting out"
    return drawn


def _status(view: game.PaiGowView) -> str:
    if view.to_set:
        return "Choose two cards for your low hand."
    if _to_bet(view):
        return "Place your bets."
    slow = [seat.player.name for seat in view.seats if (seat.unset if view.hand_id else not seat.wagers.main)]
    if not slow:
        return f"Waiting for {'the dealer' if view.seats else 'players'}."
    who = slow[0] if len(slow) == 1 else count(len(slow), "player")
    return f"Waiting for {who} to {'set' if view.hand_id else 'bet'}."


def _clock(view: game.PaiGowView) -> Clock | None:
    if view.deadline is None:
        return None
    if view.hand_id:
        return Clock(view.deadline, view.config.pai_gow.action_ticks, "turn")
    return Clock(view.deadline, view.config.betting_ticks, "deal")
