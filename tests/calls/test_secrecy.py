import re
from random import Random

from door.cards.card import card_text
from door.games.poker.events import CardsHeld
from door.games.poker.record import decode_setup, replay
from tests.calls.scenes import CARD, seated

QUESTIONS = ("1 hand", "1 pot", "1 turn", "scan", "scan 1", "help", "balance")


async def allowed_cards(pub, hand_id):
    """By the stored hand's replay: the cards shown down, and those that each player ever held."""
    stored = await pub.node.store.hands.load(hand_id)
    moves = [entry.move for entry in stored.log]
    hand, events = replay(decode_setup(stored.setup), stored.opening_stacks, moves)
    live = [seat for seat in hand.seats if not seat.folded]
    shown = {card_text(card) for seat in live for card in seat.hole} if len(live) > 1 else set()
    own = {seat.player.name: set() for seat in hand.seats}
    for event in events:
        if isinstance(event, CardsHeld):
            [owner] = event.to
            own[hand.seats[hand.index_of(owner)].player.name] |= set(map(card_text, event.hole))
    assert sum(map(len, own.values())) == len(set().union(*own.values()))
    return shown, own


async def test_no_caller_is_sent_a_card_that_they_may_not_see(pub):
    rng = Random(2)
    players = await seated(pub, "alice", "bob", "carol")
    resting, boss = await pub.call("dave"), await pub.call("boss", sysop=True)
    await resting.do("join 1")
    await resting.do("sitout")
    everyone = [*players, resting, boss]
    showdowns = []
    for hand_id in range(1, 9):
        for caller in everyone:
            await caller.news()
            caller.transcript = ""
        await boss.do("1 deal")
        while view := (await pub.node.tables.by_number(1)).view(0).hand:
            for caller in everyone:
                await caller.do(rng.choice(QUESTIONS))
            for caller in everyone:
                assert not re.search(r" shows? ", caller.transcript)
            [actor] = [caller for caller in players if caller.name == view.seats[view.actor].player.name]
            moves = ("discard 1", "discard 2 3 5", "stand") if view.phase == "draw" else ("bet 2", "call")
            await actor.do(rng.choice((*moves, *moves, "fold")))
        shown, own = await allowed_cards(pub, hand_id)
        showdowns.append(bool(shown))
        for caller in everyone:
            for question in QUESTIONS:
                await caller.do(question)
            sent, mine = set(re.findall(CARD, caller.transcript)), own.get(caller.name, set())
            assert mine <= sent <= mine | shown, (hand_id, caller.name)
    assert set(showdowns) == {True, False}
