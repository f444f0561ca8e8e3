"""Holds a run's records against what its callers were told, and against each other."""

from collections import Counter

from door.games._ids import is_in_tournament
from door.games.poker.events import Acted
from tests.faults.receipts import GAMES

WALLET = 1_000_000
# What a stored hand may call each of the page's moves. To pay a bring-in is to call.
DEEDS = {
    "check": ("check",),
    "call": ("call", "bring_in"),
    "bet": ("bet", "raise"),
    "raise to": ("raise", "bet"),
    "fold": ("fold",),
    "stand": ("draw",),
    "discard": ("draw",),
}


def judge(records, receipts, statements):
    """Returns how much there was of each kind of play."""
    played = _played(records, receipts, statements)
    assert all(played.values()), f"no play: {[kind for kind, amount in played.items() if not amount]}"
    assert not (void := [(h.id, h.note) for h in records.hands if h.status != "settled"]), f"void: {void}"
    check_replies(records, statements)
    receipts.verify(records.hands, records.players)
    check_payments(records, statements)
    assert not statements.unread, f"lost: whispers {statements.unread}"
    check_nights(records, statements)
    check_tournaments(records)
    check_wallets(records)
    return played


def _kind(hand):
    if hand.kind != "poker":
        return hand.kind
    return "tournament" if is_in_tournament(hand.table_id) else "night" if hand.private else "cash"


def _played(records, receipts, statements):
    hands = Counter(map(_kind, records.hands))
    guests = [player.name for player in records.players if player.id in records.guests]
    kinds = {hand.id: _kind(hand) for hand in records.hands}
    clicks = Counter()
    for (_, hand_id), moves in statements.replies.items():
        clicks[kinds.get(hand_id)] += len(moves)
    return {
        "hands at cash tables": hands["cash"],
        "hands of video poker": hands["video"],
        "hands of pai gow": hands["paigow"],
        "hands at private tables": hands["night"],
        "hands in sit-and-gos": hands["tournament"],
        "nights ended": sum(map(len, records.nights.values())),
        "guests who played": sum(map(receipts.has_moved, guests)),
        "sit-and-gos finished": sum(each.phase == "over" for each in records.tournaments),
        "moves, settings and wins acknowledged": receipts.count,
        "page's moves at cash tables": clicks["cash"],
        "page's moves at private tables": clicks["night"],
        "page's moves in sit-and-gos": clicks["tournament"],
        "buy-ins and rebuys acknowledged": statements.paid("buy-in"),
        "cash-outs acknowledged": statements.paid("cash-out"),
        "entries acknowledged": statements.paid("entry"),
        "prizes acknowledged": statements.paid("prize"),
        "ledgers shown": len(statements.ledgers),
        "whispers acknowledged": len(statements.whispers),
    }


def check_replies(records, statements):
    hands = {hand.id: hand for hand in records.hands}
    for (name, hand_id), moves in statements.replies.items():
        hand = hands.get(hand_id)
        assert hand, f"lost: hand {hand_id}, which {name} moved in"
        events = GAMES["poker"].retell(hand.setup, hand.opening_stacks, [entry.move for entry in hand.log])
        deeds = (event.deed for event in events if isinstance(event, Acted) and event.player.name == name)
        for move in moves:
            assert any(deed in DEEDS[move] for deed in deeds), (
                f"lost: {name} got an ok for {moves} in hand {hand_id}, and the {move} isn't stored"
            )


def _caller(transfer):
    return max(transfer.source, transfer.target)  # The house's purses are zero and below.


def check_payments(records, statements):
    names = {player.id: player.name for player in records.players}
    stored = Counter(
        (names.get(_caller(each)), each.reason, each.chips)
        for each in records.transfers
        if each.reason in ("entry", "prize") or not is_in_tournament(each.source_table + each.target_table)
    )
    assert not (lost := statements.payments - stored), f"lost: these payments aren't stored: {dict(lost)}"


def check_nights(records, statements):
    """Each ledger adds up and squares up, and a table's ledgers together are its transfers."""
    moved, booked, stored = Counter(), Counter(), set()
    for each in records.transfers:
        if each.hand_id is None and (table := each.source_table + each.target_table) in records.nights:
            moved[table, _caller(each), each.reason] += each.chips
    for table, ledgers in records.nights.items():
        for number, ledger in enumerate(ledgers, 1):
            assert ledger.night == number, f"lost: night {number} of the table with id {table}"
            owed = Counter({row.player: row.cashed - row.bought for row in ledger.rows})
            for payment in ledger.payments:
                owed.update({payment.payer: payment.chips, payment.payee: -payment.chips})
            assert not any(owed.values()), f"chips: this night doesn't add up: {ledger}"
            for row in ledger.rows:
                booked[table, row.player.id, "buy-in"] += row.bought
                booked[table, row.player.id, "cash-out"] += row.cashed
            stored.add((number, tuple((row.player.name, row.bought, row.cashed) for row in ledger.rows)))
    assert booked == moved, f"chips: the nights' ledgers are out by {booked - moved} and {moved - booked}"
    assert not (lost := statements.ledgers - stored), f"lost: these ledgers aren't stored: {lost}"


def check_tournaments(records):
    for each in records.tournaments:
        results, pool = each.entrants.values(), each.terms.buy_in * each.terms.entrants
        places = sorted(entrant.place for entrant in results)
        assert each.phase == "over", f"stuck: tournament {each.number} is {each.phase}"
        assert places == [places.index(place) + 1 for place in places], f"tournament {each.number}: {places}"
        assert (prizes := sum(entrant.prize for entrant in results)) == pool, (
            f"chips: tournament {each.number} paid {prizes} from a pool of {pool}"
        )


def check_wallets(records):
    """Each caller has what they were given, plus what they won. Nothing is left at a table."""
    assert not (total := sum(records.balances.values())), f"chips: the balances add up to {total}"
    left = {purse: chips for purse, chips in records.balances.items() if purse[1] and chips}
    assert not left, f"chips: these are stuck at tables: {left}"
    won, counted = Counter(), {hand.id for hand in records.hands if not hand.practice}
    for each in records.transfers:
        if each.hand_id in counted:
            won[each.source] -= each.chips
            won[each.target] += each.chips
    for each in records.tournaments:
        won.update({player: entrant.prize - each.terms.buy_in for player, entrant in each.entrants.items()})
    for player in records.players:
        due = 0 if player.id in records.guests else WALLET + won[player.id]
        held = records.balances.get((player.id, 0), 0)
        assert held == due, f"chips: {player.name} has {held}, and is due {due}"
