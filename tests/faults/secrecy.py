"""The cards in what a caller is sent, held against those that the stored hands let them see."""

import re

from door.cards.card import card_text
from door.games.paigow import round as pai_gow
from door.games.poker import events as ev
from door.games.poker import hand as poker
from door.games.poker.record import decode_entry, decode_setup
from door.games.video import hand as video

CARD = re.compile(r"(?<!shown as )\b(?:[2-9TJQKA][cdhs]|O)\b(?! ago)")
LABEL = re.compile(r"\[Table (\d+)\] ")
IDLE_TIME = re.compile(r"(?<= telnet )\s*\S+ +\d+[shd]\b")  # in WHO, where 2s is no card
SEATS = re.compile(r"Table (\d+)")
PAST_HAND = re.compile(r"(?:\| |While you were away: )?Hand (\d+)")


def _poker(stored, player):
    """By the engine's state, not by its events and views, which are what is being checked."""
    setup = decode_setup(stored.setup)
    hand, events = poker.begin(setup, [stored.opening_stacks[each.id] for each in setup.players])
    for entry in [*stored.log, None]:
        yield from hand.board
        for seat in hand.seats:
            yield from seat.hole if seat.player.id == player else seat.up
        if hand.turned_up:  # All-in hands are, before the last cards are dealt.
            yield from (card for index in hand.shown for card in hand.seats[index].hole)
        if any(isinstance(event, ev.Redealt | ev.Unqualified) for event in events):
            # These cards were dealt and gone within one step.
            yield from (
                c for e in events if isinstance(e, ev.CardsHeld) and e.to == (player,) for c in e.hole
            )
        if entry:
            move = decode_entry(entry.move)
            events = poker.play(hand, move.seat, move.move)
    live = [seat for seat in hand.seats if not seat.folded]
    if stored.status == "settled" and len(live) > 1:
        yield from (card for index in hand.shown for card in hand.seats[index].hole)  # and not the mucked


def _video(stored, player):
    """A machine can be watched. Only the cards yet to be drawn are hidden."""
    setup = video.decode_setup(stored.setup)
    yield from video.round_of(setup).dealt
    for entry in stored.log:
        yield from video.round_of(setup, video.decode_hold(entry.move).positions).final


def _pai_gow(stored, player):
    setup, paid = pai_gow.decode_setup(stored.setup), stored.status == "settled"
    packets = pai_gow.shoe_of(setup).packets
    for bettor in setup.bettors:
        if paid or bettor.player.id == player:
            yield from packets[bettor.place]
    if paid or setup.rules.variant == "face_up":
        yield from packets[pai_gow.SEATS]


VISIBLE = {"poker": _poker, "video": _video, "paigow": _pai_gow}


class Secrecy:
    def __init__(self, store):
        self.cards_checked = 0
        self._store = store
        self._hands = {}
        self._news = {}  # by table number, the hands that a node may still be telling of

    async def catch_up(self):

        for hand_id in reversed(await self._store.hands.recent(30)):
            if hand_id not in self._hands:
                hand = self._hands[hand_id] = await self._store.hands.load(hand_id)
                self._news.setdefault(hand.table_number, []).append(hand_id)

    def all_told(self):
        self._news = {number: hands[-1:] for number, hands in self._news.items()}

    async def _visible(self, hand_id, player):
        if self._hands[hand_id].status == "playing":
            self._hands[hand_id] = await self._store.hands.load(hand_id)
        hand = self._hands[hand_id]
        return set(map(card_text, VISIBLE[hand.kind](hand, player)))

    async def check(self, name, player, text):
        subject = []  # the hands that the last heading was about
        for line in text.splitlines():
            if heading := PAST_HAND.match(line):
                subject = [int(heading[1])]
            elif heading := SEATS.match(line):
                subject = self._news.get(int(heading[1]), [])
            if sent := set(CARD.findall(IDLE_TIME.sub("", line))):
                self.cards_checked += len(sent)
                label = LABEL.match(line)
                for hand_id in self._news.get(int(label[1]), []) if label else subject:
                    sent -= await self._visible(hand_id, player)
                assert not sent, f"leak: {name} was sent {sorted(sent)} in {line!r}"
