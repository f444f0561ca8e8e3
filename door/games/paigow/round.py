"""One round, as it is stored and as it is played again."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct, json

from door.cards.card import Cards
from door.cards.deck import fresh_deck, shuffled
from door.chips import BANK
from door.errors import Refusal
from door.games._versions import require_known
from door.games.contract import Claim, Player
from door.games.paigow.hands import Setting, high_name, is_foul, low_name
from door.games.paigow.house_way import house_way
from door.games.paigow.payouts import Result, Wagers, pay
from door.settings.casino import PaiGowRules

RULES_VERSION = 1  # rises if a stored log would ever replay differently
SEATS = 6
PACKET = 7
_MOST_ODDS = 1001  # with the stake
_MOST_ENVY = 500

Cause = Literal["player", "asked", "clock", "left"]  # all but the first are the house way


class Bettor(Struct, frozen=True):
    player: Player
    place: int
    wagers: Wagers


class Setup(Struct, frozen=True):
    hand_id: int
    rules: PaiGowRules
    bettors: tuple[Bettor, ...]
    seed: bytes
    version: int


class Entry(Struct, frozen=True, omit_defaults=True):
    player: int
    low: Cards
    cause: Cause = "player"


class Shoe(NamedTuple):
    packets: tuple[Cards, ...]  # by place, each from high to low; the dealer's is last
    deciders: tuple[int, int]


class Showing(Struct, frozen=True):
    setting: Setting
    high_name: str
    low_name: str


class Outturn(Struct, frozen=True):
    player: Player
    showing: Showing
    result: Result
    net: int


class Showdown(Struct, frozen=True):
    dealer: Showing
    outturns: tuple[Outturn, ...]


decode_setup = json.Decoder(Setup).decode
decode_entry = json.Decoder(Entry).decode


def shoe_of(setup: Setup) -> Shoe:
    deck = shuffled(fresh_deck(1), setup.seed, "paigow")
    dealt = (SEATS + 1) * PACKET
    packets = (tuple(sorted(deck[start : start + PACKET], reverse=True)) for start in range(0, dealt, PACKET))
    return Shoe(tuple(packets), (deck[dealt], deck[dealt + 1]))


def split(packet: Cards, low: Cards) -> Setting:
    return Setting(tuple(c for c in packet if c not in low), tuple(c for c in packet if c in low))


def showing(setting: Setting, rules: PaiGowRules) -> Showing:
    return Showing(setting, high_name(setting.high, rules.a2345_second_highest), low_name(setting.low))


def dealer_showing(setup: Setup) -> Showing:
    packet = shoe_of(setup).packets[SEATS]
    return showing(split(packet, house_way(packet, setup.rules.a2345_second_highest).low), setup.rules)


def show_down(setup: Setup, entries: Sequence[Entry]) -> Showdown:
    (packets, deciders), dealer = shoe_of(setup), dealer_showing(setup)
    lows = {entry.player: entry.low for entry in entries}
    outturns = []
    for bettor in setup.bettors:
        mine = split(packets[bettor.place], lows[bettor.player.id])
        others = [(other.player.name, packets[other.place]) for other in setup.bettors if other != bettor]
        result = pay(setup.rules, bettor.wagers, mine, dealer.setting, deciders, others)
        net = result.returned - bettor.wagers.total
        outturns.append(Outturn(bettor.player, showing(mine, setup.rules), result, net))
    return Showdown(dealer, tuple(outturns))


def read_log(setup: bytes, moves: Sequence[bytes]) -> tuple[Setup, list[Entry]]:
    decoded, entries = decode_setup(setup), list(map(decode_entry, moves))
    require_known(decoded.version, RULES_VERSION)
    if sorted(entry.player for entry in entries) != sorted(each.player.id for each in decoded.bettors):
        raise Refusal("A finished round's log sets each hand once.")
    return decoded, entries


def claim_of(setup: Setup, entries: Sequence[Entry], escrow: Mapping[int, int]) -> Claim:
    showdown = show_down(setup, entries)
    settings = [showdown.dealer.setting, *(each.showing.setting for each in showdown.outturns)]
    # Stored checksums must match for ever, so this lists plain values and never a whole struct.
    facts = (
        setup.hand_id,
        [(setting.high, setting.low) for setting in settings],
        [(each.player.id, escrow[each.player.id], each.result.returned) for each in showdown.outturns],
    )
    checksum = hashlib.blake2b(json.encode(facts), digest_size=16).hexdigest()
    net = {each.player.id: each.net for each in showdown.outturns}
    cards = [card for setting in settings for card in setting.high + setting.low]
    laws = {
        "a card was dealt twice": len(set(cards)) == len(cards),
        "a hand isn't set as five cards and two": all((len(s.high), len(s.low)) == (5, 2) for s in settings),
        "a wager isn't what the ledger holds": all(
            escrow[b.player.id] == b.wagers.total for b in setup.bettors
        ),
        "a pay is beyond the longest odds": all(
            0 <= each.result.returned <= _MOST_ODDS * escrow[each.player.id] + _MOST_ENVY * SEATS
            for each in showdown.outturns
        ),
    }
    faults = [fault for fault, kept in laws.items() if not kept]
    if not faults and any(is_foul(setting, setup.rules.a2345_second_highest) for setting in settings):
        faults.append("a foul hand was played")
    return Claim(setup.hand_id, checksum, net | {BANK.owner: -sum(net.values())}, tuple(faults))
