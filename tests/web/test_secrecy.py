"""In every game, no frame holds a card that its reader may not know, and each fits the schema."""

import json
import re
from collections import defaultdict
from functools import cache

import pytest
from jsonschema import Draft202012Validator

from door.cards.card import card_text
from door.games.poker import hand as engine
from door.games.poker.variants import site_variants
from door.protocol._messages import schema

CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")


@cache
def validator(kind):
    """Of one type of frame, as trying them all in turn is slow."""
    definitions = json.loads(schema())["$defs"]
    union, *views = definitions["FromServer"]["anyOf"]
    choices = views if kind == "view" else [{"$ref": union["discriminator"]["mapping"][kind]}]
    return Draft202012Validator({"$defs": definitions, "anyOf": choices})


def may_know(hand, player, *, paid):
    known = set(hand.board + hand.second_board)
    for index, seat in enumerate(hand.seats):
        known.update(seat.up)
        if seat.player.id == player or (index in hand.shown and (paid or hand.turned_up)):
            known.update(seat.hole + seat.held)
    return {card_text(card) for card in known}


@pytest.mark.parametrize("game", sorted(set(site_variants()) - {"classic"}))
async def test_no_frame_tells_a_hidden_card(pub, game, monkeypatch):
    dealt, deal = defaultdict(set), engine._deal

    def note_each_deal(hand, street, events):  # A redeal leaves no trace in the hand.
        deal(hand, street, events)
        for seat in hand.seats:
            dealt[seat.player.id].update(map(card_text, seat.hole))

    monkeypatch.setattr(engine, "_deal", note_each_deal)
    clients = [await pub.browse(name) for name in ("ann", "bob", "cat", "spy")]
    ann, bob, cat, spy = clients
    ids = {client: (await pub.node.accounts.require(client.welcome["name"])).id for client in clients}
    await ann.do(f"start {game}")
    await bob.do("join 1")
    await cat.do("join 1")
    await spy.do("watch 1")
    await ann.do("deal")
    known, read = {client: set() for client in clients}, dict.fromkeys(clients, 0)
    for _ in range(100):
        table = (await pub.node.tables.by_number(1)).state
        hand = table.hand or table.last_hand
        for client in clients:
            await client.sync()
            known[client] |= dealt[ids[client]] | may_know(hand, ids[client], paid=table.hand is None)
            fresh, read[client] = client.frames[read[client] :], len(client.frames)
            told = [frame for frame in fresh if frame["type"] != "welcome"]  # whose token is any letters
            assert set(CARD.findall(json.dumps(told))) <= known[client]
        if table.hand is None:
            break
        if mover := next((client for client in clients if client.views[1]["moves"]), None):
            move = mover.views[1]["moves"][0]
            places = " ".join(str(place + 1) for place in range(move.get("min_cards", 0)))
            await mover.do(f"{move['line']} {places}", table=1, turn=mover.views[1]["turn"])
        else:
            await pub.clock.advance(2)
    assert spy.views[1]["over"]
    assert CARD.search(json.dumps(ann.frames))
    for frame in ann.frames + spy.frames:
        validator(frame["type"]).validate(frame)
