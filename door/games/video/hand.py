"""One hand of video poker, as it is stored and as it is played again."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct, json

from door.cards.card import Cards
from door.cards.deck import shuffled
from door.chips import BANK
from door.errors import Refusal
from door.games._versions import require_known
from door.games.contract import Claim, Player
from door.games.video.paytable import MOST_UNITS, PayLine, PayTable

RULES_VERSION = 1  # rises if a stored log would ever replay differently
POSITIONS = (1, 2, 3, 4, 5)


class Terms(Struct, frozen=True, omit_defaults=True):
    """What the house offers. A hand keeps its own copy, so no later edit can change it."""

    table: PayTable
    unit_chips: int = 1
    jackpot_share: int = 0  # ten-thousandths of each bet; 0 where the machine isn't linked


class Setup(Struct, frozen=True, omit_defaults=True):
    hand_id: int
    player: Player
    terms: Terms
    units: int
    seed: bytes
    version: int
    practice: bool = False

    @property
    def wager(self) -> int:
        return self.units * self.terms.unit_chips

    @property
    def plays_for_jackpot(self) -> bool:
        return self.units == MOST_UNITS and self.terms.jackpot_share > 0


class Hold(Struct, frozen=True, omit_defaults=True):
    positions: tuple[int, ...]
    jackpot: int = 0  # chips won on top of the listed pay
    by_house: bool = False  # for a hand that was left


class Round(NamedTuple):
    table: PayTable
    dealt: Cards
    spare: Cards  # each waits behind the dealt card in its position
    final: Cards
    paying: int | None  # the line

    @property
    def line(self) -> PayLine | None:
        return None if self.paying is None else self.table.lines[self.paying]


decode_setup = json.Decoder(Setup).decode
decode_hold = json.Decoder(Hold).decode


def round_of(setup: Setup, held: Sequence[int] = POSITIONS) -> Round:
    table = setup.terms.table
    deck = shuffled(table.deck(), setup.seed, "video")
    dealt, spare = deck[:5], deck[5:10]
    final = tuple((dealt if position in held else spare)[position - 1] for position in POSITIONS)
    return Round(table, dealt, spare, final, table.line_for(final, setup.units))


def pay_of(setup: Setup, played: Round, hold: Hold) -> int:
    return (played.line.pays(setup.units) * setup.terms.unit_chips if played.line else 0) + hold.jackpot


def read_log(setup: bytes, moves: Sequence[bytes]) -> tuple[Setup, Hold]:
    decoded = decode_setup(setup)
    require_known(decoded.version, RULES_VERSION)
    if len(moves) != 1:
        raise Refusal("A finished hand's log has exactly one hold.")
    return decoded, decode_hold(moves[0])


def stored_round(setup: bytes, moves: Sequence[bytes]) -> Round:
    decoded, hold = read_log(setup, moves)
    return round_of(decoded, hold.positions)


def claim_of(setup: Setup, hold: Hold, final: Cards, pay: int, escrow: int) -> Claim:
    # Stored checksums must match for ever, so this lists plain values and never a whole struct.
    facts = (setup.hand_id, setup.player.id, hold.positions, final, escrow, pay)
    checksum = hashlib.blake2b(json.encode(facts), digest_size=16).hexdigest()
    gain = 0 if setup.practice else pay - setup.wager
    listed = [line.pays(setup.units) * setup.terms.unit_chips for line in setup.terms.table.lines]
    laws = {
        "a card was dealt twice": len(set(final)) == len(POSITIONS),
        "the wager isn't what the ledger holds": escrow == (0 if setup.practice else setup.wager),
        "the pay is on no line of the table": pay - hold.jackpot in (0, *listed),
        "the jackpot went to a hand that can't win it": not hold.jackpot
        or (setup.plays_for_jackpot and pay - hold.jackpot == max(listed)),
    }
    faults = tuple(fault for fault, kept in laws.items() if not kept)
    return Claim(setup.hand_id, checksum, {setup.player.id: gain, BANK.owner: -gain}, faults)
