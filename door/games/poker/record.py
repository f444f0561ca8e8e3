"""A hand as it is stored: its log, its checksum, and playing it again."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct, json

from door.games._versions import require_known
from door.games.contract import Claim, Event
from door.games.poker.hand import begin, deal_on, play
from door.games.poker.moves import Move
from door.games.poker.sanity import broken_laws
from door.games.poker.state import RULES_VERSION, Hand, Setup

Cause = Literal["player", "clock", "left"]


class Entry(Struct, frozen=True, omit_defaults=True):
    seat: int
    move: Move
    cause: Cause = "player"


decode_setup = json.Decoder(Setup).decode
decode_entry = json.Decoder(Entry).decode


def claim_of(hand: Hand, opening: Sequence[int]) -> Claim:
    # Stored checksums must match for ever, so this lists plain values and never a whole struct.
    facts = (
        hand.setup.hand_id,
        hand.board,
        [
            (seat.player.id, start, seat.hole, seat.paid, seat.dead, seat.folded)
            for seat, start in zip(hand.seats, opening, strict=True)
        ],
        hand.muck,
        [(award.seat, award.chips, award.pot) for award in hand.awards],
        *([hand.second_board] if hand.second_board else []),
    )
    checksum = hashlib.blake2b(json.encode(facts), digest_size=16).hexdigest()
    net = {seat.player.id: hand.won(index) - seat.stake for index, seat in enumerate(hand.seats)}
    return Claim(hand.setup.hand_id, checksum, net, tuple(broken_laws(hand, opening)))


def replay(setup: Setup, stacks: Mapping[int, int], moves: Sequence[bytes]) -> tuple[Hand, list[Event]]:
    """The hand as far as its log goes, with all that happened in it."""
    require_known(setup.version, RULES_VERSION)
    hand, events = begin(setup, [stacks[player.id] for player in setup.players], paced=True)
    for entry in map(decode_entry, moves):
        events += play(hand, entry.seat, entry.move, paced=True)
    while hand.phase == "runout":
        events += deal_on(hand)
    return hand, events
