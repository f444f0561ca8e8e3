"""Going out: places, bounties and prizes, and an end by a deal."""

from collections.abc import Sequence
from itertools import groupby, zip_longest

from door.chips import Tally, ai_winnings_tally
from door.errors import Refusal
from door.games.contract import Closed
from door.games.poker import _orders as orders
from door.games.tournament import actions as act
from door.games.tournament import events as ev
from door.games.tournament._icm import MOST_EXACT, shares
from door.games.tournament._pool import ledger_of, pay, split
from door.games.tournament._state import Ruling, TableRecord, Tournament


def take_report(state: Tournament, out: Ruling, report: act.Report) -> None:
    known, agreed = {bust.player: bust for bust in report.busts}, state.is_chopped
    busts = tuple(
        known.get(player) or orders.Bust(player, 0, ()) for player, chips in report.stacks if not chips
    )
    for player, chips in report.stacks:
        state.update(player, stack=chips)
    state.tables[report.table] = TableRecord(tuple(player for player, chips in report.stacks if chips))
    state.hands = max(state.hands, report.hands)
    out.orders += [orders.Stop(report.table), *(orders.Unseat(report.table, bust.player) for bust in busts)]
    for bust in busts:
        _pay_bounty(state, out, bust)
    if busts:
        state.busts[report.table] = busts
        if state.chop and not agreed:
            state.chop = ()
            out.events.append(ev.ChopOff(None))


def _pay_bounty(state: Tournament, out: Ruling, bust: orders.Bust) -> None:
    """If a void has lost who beat them, it goes back to them."""
    winners = bust.beaten_by or (bust.player,)
    for winner, chips in zip(winners, split(state.terms.bounty, len(winners)), strict=True):
        if chips:
            _award_bounty(state, out, winner, chips)
            out.events.append(
                ev.BountyWon(state.entrants[winner].player, chips, state.entrants[bust.player].player)
            )


def _award_bounty(state: Tournament, out: Ruling, player: int, chips: int) -> None:
    pay(state, out, player, chips, "bounty")
    state.update(player, bounties=state.entrants[player].bounties + chips)


def rank_busts(state: Tournament, out: Ruling) -> None:
    """At one table the bigger stack finishes higher. Between tables, the best of each tie, and so on."""
    ranked = []
    for busts in state.busts.values():
        best_first = sorted(busts, key=lambda bust: -bust.began_with)
        ranked.append(
            [[bust.player for bust in same] for _, same in groupby(best_first, lambda bust: bust.began_with)]
        )
    groups = [tuple(player for same in rank if same for player in same) for rank in zip_longest(*ranked)]
    state.busts, state.unplaced = {}, (*state.unplaced, *reversed(groups))
    if not state.entry_is_open:
        _place_those_out(state, out)
    elif state.left <= len(state.likely_prizes):
        close_entry(state, out)
    else:
        for entrant in (state.entrants[player] for group in reversed(groups) for player in group):
            out.events.append(ev.KnockedOut(entrant.player, entrant.entries <= state.terms.reentries))


def close_entry(state: Tournament, out: Ruling, *, quietly: bool = False) -> None:
    state.prizes = state.likely_prizes
    if not quietly:
        out.events.append(ev.EntryClosed(len(state.entrants), state.prizes))
    _place_those_out(state, out)


def _place_those_out(state: Tournament, out: Ruling) -> None:
    unplaced = state.left + sum(map(len, state.busts.values())) + sum(map(len, state.unplaced))
    for group in state.unplaced:
        place = unplaced - len(group) + 1
        _finish(state, out, group, place, sum(state.prizes[place - 1 : unplaced]))
        unplaced -= len(group)
    state.unplaced = ()


def _finish(state: Tournament, out: Ruling, group: Sequence[int], place: int, chips: int) -> None:
    for player, prize in zip(group, split(chips, len(group)), strict=True):
        pay(state, out, player, prize, "prize")
        entrant = state.update(player, place=place, prize=prize)
        out.events.append(ev.Finished(entrant.player, place, prize, len(group) > 1))


def _shares(state: Tournament) -> dict[int, int]:
    players = state.players_left
    stacks = [state.entrants[player].stack for player in players]
    return dict(zip(players, shares(stacks, state.likely_prizes[: len(players)]), strict=True))


def chop(state: Tournament, out: Ruling, action: act.Chop) -> None:
    players = state.players_left
    if action.player not in players:
        raise Refusal("Only those still playing can agree to a deal.")
    player = state.entrants[action.player].player
    if state.is_chopped:
        raise Refusal("Everyone has agreed, so the deal is made when the hand in play is over.")
    if not action.agreed:
        if not state.chop:
            raise Refusal("No deal is on offer.")
        state.chop = ()
        out.events.append(ev.ChopOff(player))
        return
    if state.entry_is_open:
        raise Refusal("A deal needs entry to have closed, and late entry is still open.")
    if len(players) > MOST_EXACT:
        raise Refusal(f"A deal needs {MOST_EXACT} players or fewer, and {len(players)} are left.")
    state.chop = tuple({*state.chop, player.id})
    offer = tuple((state.entrants[each].player, chips) for each, chips in _shares(state).items())
    awaited = tuple(each for each, _ in offer if not each.is_ai and each.id not in state.chop)
    out.events.append(ev.ChopOffered(player, offer, awaited))


def end(state: Tournament, out: Ruling, killed_by: str = "") -> None:
    """Those left are placed by their stacks, and share by ICM. That gives a lone survivor the first prize."""
    if state.entry_is_open:
        close_entry(state, out)
    if state.left > 1:
        out.events.append(ev.Shared(killed_by))
    chips, place = _shares(state), state.left + 1
    for _, same in groupby(
        sorted(chips, key=lambda p: state.entrants[p].stack), lambda p: state.entrants[p].stack
    ):
        group = list(same)
        place -= len(group)
        for player in group:
            _award_bounty(state, out, player, state.terms.bounty)
        _finish(state, out, group, place, sum(chips[player] for player in group))
    _settle_the_ai_cap(state, out)
    out.orders += [orders.Close(table) for table in state.tables]
    state.phase, state.tables, out.closed = "over", {}, True
    out.events += [ev.Ended(ledger_of(state) if state.night else None), Closed("vacated")]


def _settle_the_ai_cap(state: Tournament, out: Ruling) -> None:
    """What was set aside gives way to the AIs' part in each caller's gain or loss."""
    pool = sum(entrant.paid for entrant in state.entrants.values())
    for player, entrant in state.entrants.items() if state.ai_stake else ():
        if player > 0:
            taken = entrant.net * state.ai_stake // (pool - entrant.paid)
            out.tallies.append(Tally(player, ai_winnings_tally(state.began_at), taken - state.ai_stake))
