"""Verifies a database: its structure, its ledger, its open tables and its hands."""

from collections.abc import AsyncIterator, Callable, Mapping
from typing import Any

from msgspec import DecodeError

from door.games._ids import home_of
from door.games.contract import Game
from door.games.tournament.game import Tournaments
from door.services.tables._auditor import replay_stored
from door.store.records import StoredHand
from door.store.store import Store

PAGE = 500


async def problems(
    store: Store, games: Mapping[str, Game[Any]], most_hands: int, checked: Callable[[], object]
) -> AsyncIterator[str]:
    """Each problem in one line. `checked` is called for each of the latest `most_hands` hands."""
    for problem in await store.problems():
        yield problem
    seats: dict[int, dict[int, int]] = {}
    tournaments = []
    tables = await store.tables.with_stacks()
    open_ids = {row.id for row, _ in tables}
    for row, ledger in tables:
        if home_of(row.id) not in open_ids:
            yield f"Table {row.number}: its tournament has closed. KILL {row.number} frees its players."
        try:
            game = games[row.kind]
            stacks = seats[row.id] = game.stacks(state := game.decode(row.state))
        except (KeyError, DecodeError):
            yield f"Table {row.number}: its state is unreadable."
            continue
        if _nonzero(stacks) != _nonzero(ledger):
            yield f"Table {row.number}: its stacks differ from the ledger."
        if isinstance(game, Tournaments):
            tournaments.append((game, state))
    for game, state in tournaments:
        for fault in game.faults(state, seats):
            yield f"Tournament {state.number}: {fault}."
    before_id = None
    while most_hands and (page := await store.hands.recent(min(PAGE, most_hands), before_id=before_id)):
        most_hands, before_id = most_hands - len(page), page[-1]
        for hand_id in page:
            hand = await store.hands.load(hand_id)
            paid = _nonzero(await store.hands.net_transfers(hand_id))
            if hand and hand.status == "playing" and paid:
                hand = await store.hands.load(hand_id)  # a node may have paid it between the two reads
            # A node may have pruned it between the two reads, too.
            if hand and (wrong := _hand_fault(games, hand, paid)) and await store.hands.load(hand_id):
                yield f"Hand {hand_id}: {wrong}."
            checked()


def _hand_fault(games: Mapping[str, Game[Any]], hand: StoredHand, paid: dict[int, int]) -> str | None:
    if hand.status != "settled":
        return f"it is {hand.status}, yet chips moved" if paid else None
    try:
        found = replay_stored(games[hand.kind], hand)
    except Exception as error:
        return f"its log doesn't replay ({type(error).__name__})"
    if found.faults:
        return "; ".join(found.faults)
    if found.checksum != hand.checksum:
        return "its replay differs from the result that was paid"
    return None if _nonzero(found.net) == paid else "the ledger paid other amounts than its replay"


def _nonzero(chips: Mapping[int, int]) -> dict[int, int]:
    return {owner: amount for owner, amount in chips.items() if amount}
