"""A video poker game's pay table, and the one place that says which line a hand makes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from door.cards.card import JOKERS, RANKS, Cards, is_joker, rank_name, rank_of, suit_of

MOST_UNITS = 5
JOKER_RANK = rank_of(JOKERS[0])

# Strongest first, with X for any rank. Between lines that pay the same, a hand is named for the stronger.
_KINDS = ("02", "RF", "RFW", "5X", "SF", "SFW", "4N", "4X", "FH", "FL", "ST", "3X", "2P", "1P")
CODES = frozenset(_KINDS) | {size + rank for size in "345" for rank in RANKS}

_ROYAL = 0b11111 << 8
_STRAIGHTS = (*(0b11111 << low for low in range(9)), 1 << 12 | 0b1111)


class PayLine(Struct, frozen=True):
    name: str
    code: str
    pay: int  # for each unit, on a bet of one to four
    pay_five: int  # in all, on a bet of five

    def pays(self, units: int) -> int:
        return self.pay_five if units == MOST_UNITS else self.pay * units

    @property
    def lowest_pair(self) -> int | None:
        """The rank that a 1P line's name starts with."""
        first = "T" if self.name.startswith("10") else self.name[:1].upper()
        return RANKS.index(first) if len(first) == 1 and first in RANKS else None


class PayTable(Struct, frozen=True, cache_hash=True):
    name: str
    lines: tuple[PayLine, ...]
    wild_ranks: tuple[int, ...] = ()
    jokers: int = 0  # 0 or 1

    def deck(self) -> Cards:
        return (*range(52), *JOKERS[: self.jokers])

    def is_wild(self, card: int) -> bool:
        return is_joker(card) or rank_of(card) in self.wild_ranks

    def is_suited(self, cards: Sequence[int]) -> bool:
        return len({suit_of(card) for card in cards if not self.is_wild(card)}) <= 1

    def line_for(self, cards: Sequence[int], units: int) -> int | None:
        """The index of the best-paying line that five cards make."""
        return self.line_for_ranks([rank_of(card) for card in cards], self.is_suited(cards), units)

    def line_for_ranks(self, ranks: Sequence[int], suited: bool, units: int) -> int | None:
        """All that matters of suits is whether the cards that aren't wild share one."""
        order, places = _precedence(self, units)
        made = [places[hand] for hand in _hands_made(self.wild_ranks, ranks, suited) if hand in places]
        return order[min(made)] if made else None

    def lines_by_pay(self, units: int) -> tuple[int, ...]:
        """The lines that pay anything at this bet, best first."""
        return _precedence(self, units)[0]

    @property
    def top_line(self) -> int:
        """The line with the highest pay for five units. It carries the progressive jackpot."""
        return next(iter(self.lines_by_pay(MOST_UNITS)), 0)


def why_nothing(table: PayTable, cards: Sequence[int]) -> str:
    """A clause for a hand that looks like a winner and isn't, or ""."""
    if any(table.line_for(cards, units) is not None for units in (1, MOST_UNITS)):
        return ""
    made = set(_hands_made(table.wild_ranks, [rank_of(card) for card in cards], table.is_suited(cards)))
    for size, words in (("5", "five of a kind"), ("4", "four of a kind")):
        if any(size + rank in made for rank in RANKS):
            return f"{words} pays nothing in this game"
    for hand, words in (("FH", "a full house"), ("FL", "a flush"), ("ST", "a straight")):
        if hand in made:
            return f"{words} pays nothing in this game"
    for size in "32":
        if size == "2" and "2P" in made:
            return "two pair pays nothing in this game"
        if ranks := [rank for rank, text in enumerate(RANKS) if size + text in made]:
            name = rank_name(ranks[-1], plural=True)
            if size == "3":
                return f"three {name} pay nothing in this game"
            pairs = [line.lowest_pair or 0 for line in table.lines if line.code == "1P" and line.pay_five]
            if pairs:
                return f"a pair of {name} is below {rank_name(min(pairs), plural=True)} or better"
            return "a pair pays nothing in this game"
    return ""


def _hands_made(wild_ranks: tuple[int, ...], ranks: Sequence[int], suited: bool) -> Iterator[str]:
    """Every hand that the cards can stand for, as a code. "2J" is a pair of jacks."""
    counts: dict[int, int] = {}
    wilds = present = 0
    for rank in ranks:
        if rank == JOKER_RANK or rank in wild_ranks:
            wilds += 1
        else:
            counts[rank] = counts.get(rank, 0) + 1
            present |= 1 << rank
    if suited:
        yield "FL"
    if len(counts) + wilds == 5 and any(present | run == run for run in _STRAIGHTS):
        yield "ST"
        if suited:
            yield "SFW" if wilds else "SF"
            if present | _ROYAL == _ROYAL:
                yield "RFW" if wilds else "RF"
    for rank in counts if wilds < 2 else range(len(RANKS)):
        if rank not in wild_ranks:
            for size in "2345"[: counts.get(rank, 0) + wilds - 1]:
                yield size + RANKS[rank]
    sizes = list(counts.values())
    if len(sizes) - sizes.count(1) + wilds >= 2:
        yield "2P"
    if len(sizes) <= 2 and 4 not in sizes:
        yield "FH"
    if 4 in sizes and not wilds:
        yield "4N"
    if wilds >= 4:
        yield from ("4" + RANKS[rank] for rank in wild_ranks if ranks.count(rank) == 4)
    if JOKER_RANK in ranks:
        # Where another rank is wild in place of deuces, it takes their place in this hand too.
        deuces = wild_ranks if wild_ranks and 0 not in wild_ranks else (0,)
        if any(ranks.count(rank) == 4 for rank in deuces):
            yield "02"


@lru_cache(maxsize=512)
def _precedence(table: PayTable, units: int) -> tuple[tuple[int, ...], dict[str, int]]:
    """The paying lines, best first, and the place in that order at which each hand is paid."""
    lines = table.lines
    paying = [index for index, line in enumerate(lines) if line.pays(units)]
    order = sorted(paying, key=lambda index: (-lines[index].pays(units), _weakness(lines[index].code)))
    places: dict[str, int] = {}
    for place, index in enumerate(order):
        for hand in _hands_paid(table, lines[index]):
            places.setdefault(hand, place)
    return tuple(order), places


def _weakness(code: str) -> int:
    return _KINDS.index(code if code in _KINDS else code[0] + "X")


def _hands_paid(table: PayTable, line: PayLine) -> list[str]:
    codes = {other.code for other in table.lines}
    if line.code == "1P":
        return ["2" + rank for rank in RANKS[line.lowest_pair :]]
    if line.code.endswith("X"):
        naturals = (text for rank, text in enumerate(RANKS) if rank not in table.wild_ranks)
        return [hand for rank in naturals if (hand := line.code[0] + rank) not in codes]
    if line.code == "SF" and "SFW" not in codes:
        return ["SF", "SFW"]
    return [line.code]
