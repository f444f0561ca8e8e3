"""How a tournament stands. Nothing in it is secret, bar a private one's code."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from door.games.contract import Player
from door.games.poker.rules import Rules
from door.games.tournament._state import Terms as Terms
from door.games.tournament._state import Tournament
from door.games.tournament._structures import level_rules


class Standing(Struct, frozen=True, kw_only=True):
    player: Player
    place: int  # by stack while they play; 0 before the start, and for one who is out while entry is open
    stack: int
    prize: int
    bounties: int  # the chips won by them
    entries: int
    confirmed: bool
    table: int | None  # its number, where the service has given it


class Standings(Struct, frozen=True, kw_only=True):
    id: int
    number: int
    name: str
    sit_and_go: bool
    host: Player | None
    private: bool
    code: str  # only for the host
    terms: Terms
    phase: Literal["open", "running", "over", "cancelled"]
    starts_at: float | None
    zone: str  # in which the start is told
    entry_is_open: bool
    level: int  # from 0
    rules: Rules
    next_rules: Rules
    level_ends_at: float | None  # None where levels go by hands
    level_hands_left: int | None
    paused_at: float | None
    hand_for_hand: bool
    left: int
    average_stack: int
    prizes: tuple[int, ...]  # as they would be, while entry is open
    rows: tuple[Standing, ...]  # the leader first
    me: Standing | None


def standings_of(
    state: Tournament, viewer: int, zone: str, seats: Mapping[int, tuple[int, int]] | None = None
) -> Standings:
    """`seats` has each player's table number and stack, if they are newer than the last reports."""
    terms, seats = state.terms, seats or {}
    stacks = {
        player: seats.get(player, (0, state.entrants[player].stack))[1] for player in state.players_left
    }
    ranks: dict[int, int] = {}
    for rank, stack in enumerate(sorted(stacks.values(), reverse=True), 1):
        ranks.setdefault(stack, rank)
    rows = [
        Standing(
            player=each.player,
            place=ranks[stacks[player]] if player in stacks else each.place,
            stack=stacks.get(player, 0),
            prize=each.prize,
            bounties=each.bounties,
            entries=each.entries,
            confirmed=each.confirmed,
            table=seats[player][0] if player in seats else None,
        )
        for player, each in state.entrants.items()
    ]
    rows.sort(key=lambda row: row.place or len(rows) + 1)
    by_hands = terms.level_hands
    return Standings(
        id=state.id,
        number=state.number,
        name=state.name,
        sit_and_go=state.sit_and_go,
        host=state.host,
        private=state.night is not None,
        code=state.night.code if state.night and state.night.host.id == viewer else "",
        terms=terms,
        phase=state.phase,
        starts_at=state.starts_at,
        zone=zone,
        entry_is_open=state.entry_is_open,
        level=state.level,
        rules=state.rules,
        next_rules=level_rules(terms.game, terms.structure, state.level + 1),
        level_ends_at=state.level_ends_at if state.phase == "running" and not by_hands else None,
        level_hands_left=by_hands - state.hands % by_hands if by_hands else None,
        paused_at=state.paused_at,
        hand_for_hand=state.hand_for_hand,
        left=len(stacks),
        average_stack=state.entries * terms.stack // len(stacks) if stacks else terms.stack,
        prizes=state.likely_prizes,
        rows=tuple(rows),
        me=next((row for row in rows if row.player.id == viewer), None),
    )
