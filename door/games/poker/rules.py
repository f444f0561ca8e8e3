"""A variant and the dealer's settings, as data.

Stored hands leave out fields that hold their defaults, so a default here must never change.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from door.cards.card import RANKS, Cards, parse_wilds
from door.cards.deck import fresh_deck
from door.cards.ranking import Order
from door.errors import Refusal

MOST_SEATS = 8
MOST_CYCLES = 5
MOST_HOLE_CARDS = 7
MOST_CARDS_RANKED = 12
MOST_DEALS = 10
SHORTEST_WAIT_S = 3
LONGEST_PAUSE_S = 3600
AMOUNTS = (
    "min_bet",
    "max_bet",
    "ante",
    "small_blind",
    "big_blind",
    "bring_in",
    "buy_in",
    "min_buy_in",
    "max_buy_in",
)

Rank = Literal["2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A"]
Limit = Literal["spread", "fixed", "pot", "none"]
Count = Annotated[int, Meta(ge=0)]


class Street(Struct, frozen=True, omit_defaults=True):
    """Cards are dealt, then drawn, then bet on."""

    name: str = ""
    down: Count = 0
    up: Count = 0
    board: Count = 0
    draw: bool = False
    bet: Literal["small", "big", "none"] = "small"  # the size matters only at fixed limit
    discard: bool = False  # each player gives up a card before the betting, and gets none back


class Rules(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    name: str = ""
    title: str
    streets: tuple[Street, ...]
    cycles: Count | None = None  # how many draws; None plays the streets as listed

    limit: Limit = "spread"
    min_bet: Count = 1  # at fixed limit, the small bet
    max_bet: Count = 20  # at fixed limit, the big bet
    ante: Count = 0
    small_blind: Count = 0
    big_blind: Count = 0
    bring_in: Count = 0
    raises: Count | Literal["unlimited"] = 3

    ranking: tuple[Order, ...] = ("high",)  # two split the pot
    use_hole: Count | None = None  # exactly this many hole cards play
    arms: tuple[tuple[Count, ...], ...] = ()  # a hand may use one of these groups of board cards, from 1
    jokers: Count = 0
    wild: str = ""
    board_wild: bool = False  # the first shared card's rank is wild
    aces: Literal["high", "low"] = "high"
    ties: Literal["split", "suit"] = "split"
    min_discard: Count = 1
    max_discard: Count = 5

    pair_to_stay: Rank | None = None
    pair_to_open: Rank | None = None
    most_deals: Count = 3  # when nobody opens
    pay_on: Rank | None = None  # face up, it costs the top bet
    extra_card_on: Rank | None = None

    min_players: Count = 2
    max_players: Count = MOST_SEATS
    min_ai: Count = 0
    max_ai: Count = 3
    ai_level: Literal["easy", "normal", "shark"] = "normal"
    tutor: bool = False  # for callers who haven't chosen
    buy_in: Count = 200
    min_buy_in: Count = 0
    max_buy_in: Count = 0  # 0 is no bound
    practice: bool = False
    winner_takes_button: bool = False
    delay_s: Count = 10
    wait_s: Count = 60
    timeout: Literal["remove", "sitout"] = "remove"
    timebank_s: Count = 0
    straddle: bool = False  # these four say what the dealer allows
    twice: bool = False
    rabbit: bool = False
    bots: bool = False

    @property
    def top_bet(self) -> int:
        """The most that one bet can be or, where there is no such limit, the usual smallest."""
        return self.max_bet if self.limit in ("spread", "fixed") else max(self.min_bet, self.big_blind)

    @property
    def usual_buy_in(self) -> int:
        return min(max(self.buy_in, self.min_buy_in), self.max_buy_in or max(self.buy_in, self.min_buy_in))

    @property
    def hole_cards(self) -> int:
        return sum(street.down + street.up for street in self.streets)

    @property
    def board_cards(self) -> int:
        return sum(street.board for street in self.streets)

    @property
    def deck(self) -> Cards:
        return fresh_deck(self.jokers)[4 * RANKS.index("6") if "short_deck" in self.ranking else 0 :]

    @property
    def plays_high(self) -> bool:
        """By its first ranking."""
        return self.ranking[0] in ("high", "short_deck")

    @property
    def has_discard(self) -> bool:
        return any(street.discard for street in self.streets)

    @property
    def has_draw(self) -> bool:
        return any(street.draw for street in self.streets)

    @property
    def has_up_cards(self) -> bool:
        return any(street.up for street in self.streets)


@lru_cache(maxsize=256)
def wild_cards(text: str) -> frozenset[int]:
    return parse_wilds(text) if text else frozenset()


def streets_of(rules: Rules) -> tuple[Street, ...]:
    """The streets that are played, once the dealer's CYCLES is applied."""
    return rules.streets if rules.cycles is None else _with_cycles(rules.streets, rules.cycles)


@lru_cache(maxsize=256)
def _with_cycles(listed: tuple[Street, ...], cycles: int) -> tuple[Street, ...]:
    draws_listed = sum(street.draw for street in listed)
    streets: list[Street] = []
    draws = 0
    for street in listed:
        draws += street.draw
        if not street.draw or draws <= cycles:
            streets.append(street)
        elif street.down or street.up or street.board:
            streets.append(structs.replace(street, draw=False))
        if street.draw and draws == draws_listed:
            streets += [Street(draw=True, bet=street.bet)] * (cycles - draws)
    return tuple(structs.replace(street, bet="none") for street in streets) if cycles == 0 else tuple(streets)


def shares_last_card(rules: Rules) -> bool:
    """Whether one shared card may stand in for the last street when the deck runs short."""
    last = rules.streets[-1]
    return len(rules.streets) > 1 and last.down + last.up == 1 and not (rules.board_cards or rules.has_draw)


def capacity(rules: Rules) -> int:
    """The most players that the deck can always deal to."""
    each = rules.hole_cards
    spare = rules.board_cards + (4 if rules.extra_card_on else 0)
    if rules.has_draw:
        spare += min(rules.max_discard, each)
    if shares_last_card(rules):
        each, spare = each - 1, spare + 1
    return min(MOST_SEATS, (len(rules.deck) - spare) // each)


def faults(rules: Rules) -> Iterator[tuple[str, str]]:
    """The key and the reason for each way in which the rules can't be played. Trust only the first."""
    yield from _street_faults(rules)
    yield from _stake_faults(rules)
    yield from _card_faults(rules)
    yield from _seat_faults(rules)


def _street_faults(rules: Rules) -> Iterator[tuple[str, str]]:
    if not rules.streets or not rules.streets[0].down + rules.streets[0].up:
        yield "streets", "the first street must deal cards to the players"
    if rules.hole_cards > MOST_HOLE_CARDS or rules.board_cards > 5:
        yield "streets", f"a game deals at most {MOST_HOLE_CARDS} cards to a player and 5 to the board"
    if "badugi" in rules.ranking:
        if (rules.streets[0].down, rules.hole_cards, rules.board_cards) != (4, 4, 0):
            yield "streets", "badugi deals four cards face down at first, and no others"
    elif rules.hole_cards - rules.has_discard + rules.board_cards < 5:
        yield "streets", "a hand needs five cards, and these streets deal fewer"
    if rules.has_discard:
        yield from _discard_faults(rules)
    if rules.has_draw and rules.has_up_cards:
        yield "streets", "a game can have draws or face-up cards, but not both"
    if rules.streets[0].draw and rules.big_blind:
        yield "streets", "blinds are bet before the first draw, so the first street can't have one"
    if rules.cycles is not None and not rules.has_draw:
        yield "cycles", f"{rules.title} has no draw, so it has no cycles"
    if (rules.cycles or 0) > MOST_CYCLES:
        yield "cycles", f"cycles run from 0 to {MOST_CYCLES}"
    if rules.use_hole is not None and not (
        max(1, 5 - rules.board_cards) <= rules.use_hole <= min(5, rules.hole_cards)
    ):
        yield "use_hole", f"{rules.use_hole} hole cards and the board can't make a hand of five"
    if rules.use_hole is not None and rules.arms:
        yield "arms", "a game can have arms or use_hole, but not both"
    for arm in rules.arms:
        if len(set(arm)) < len(arm) or not all(1 <= place <= rules.board_cards for place in arm):
            yield "arms", f"an arm lists different board cards, from 1 to {rules.board_cards}"
        if len(arm) + rules.hole_cards < 5:
            yield "arms", "an arm and the hole cards must come to five cards or more"


def _discard_faults(rules: Rules) -> Iterator[tuple[str, str]]:
    if rules.streets[0].discard or sum(street.discard for street in rules.streets) > 1:
        yield "streets", "only one street can have a discard, and not the first"
    if rules.has_draw or not 2 <= rules.streets[0].down == rules.hole_cards:
        yield "streets", "a discard needs two or more cards, all dealt face down at first, and no draw"
    if rules.use_hole is not None or rules.arms:
        yield "streets", "a discard can't go with use_hole or arms"


def _stake_faults(rules: Rules) -> Iterator[tuple[str, str]]:
    capped = rules.limit in ("spread", "fixed")
    if rules.min_bet < 1:
        yield "min_bet", "the smallest bet must be at least 1"
    if capped and rules.min_bet > rules.max_bet:
        yield "min_bet", f"the smallest bet ({rules.min_bet}) can't be above the top bet ({rules.max_bet})"
    if rules.small_blind > rules.big_blind:
        yield "small_blind", "the small blind can't be above the big blind"
    if capped and rules.big_blind > rules.max_bet:
        yield "big_blind", f"the big blind ({rules.big_blind}) can't be above the top bet ({rules.max_bet})"
    if rules.big_blind and streets_of(rules)[0].bet == "none":
        yield "big_blind", "blinds need a betting round, and this game would deal with none"
    for key in ("big_blind", "bring_in"):
        if getattr(rules, key) and rules.pair_to_open:
            yield key, "a blind or a bring-in would open the betting without the hand needed to open"
    if rules.bring_in and not (rules.streets[0].up and rules.streets[0].bet != "none"):
        yield "bring_in", "a bring-in needs a face-up card and a betting round on the first street"
    if rules.bring_in > rules.min_bet:
        yield "bring_in", f"the bring-in ({rules.bring_in}) can't be above the smallest bet ({rules.min_bet})"
    if rules.buy_in < 1:
        yield "buy_in", "the buy-in must be at least 1"
    if rules.min_buy_in > rules.max_buy_in > 0:
        yield (
            "min_buy_in",
            f"the least buy-in ({rules.min_buy_in}) can't be above the most ({rules.max_buy_in})",
        )


def _card_faults(rules: Rules) -> Iterator[tuple[str, str]]:
    if not 1 <= len(set(rules.ranking)) == len(rules.ranking) <= 2 or rules.ranking[0] == "eight_or_better":
        yield "ranking", "list one ranking, or two different ones to split the pot; eight_or_better is second"
    try:
        wild_cards(rules.wild)
    except Refusal as refusal:
        yield "wild", str(refusal)
    if rules.jokers > 2:
        yield "jokers", "a deck has 0, 1 or 2 jokers"
    for order in ("short_deck", "badugi"):
        if order in rules.ranking and len(rules.ranking) > 1:
            yield "ranking", f"{order} can't split the pot with another ranking"
    if rules.ranking == ("short_deck",):
        for key in ("jokers", "wild", "board_wild"):
            if getattr(rules, key):
                yield key, f"wild cards need the full deck, and {rules.title} has 36 cards"
        if rules.aces == "low":
            yield "aces", f"{rules.title} has its own rule for aces: high, or low in A-6-7-8-9"
    elif rules.ranking != ("high",):
        aim = "high and low" if "high" in rules.ranking else "low"
        for key in ("jokers", "wild", "board_wild"):
            if getattr(rules, key):
                yield key, f"wild cards work only in high games, and {rules.title} plays for {aim}"
        if rules.aces == "low":
            yield "aces", f"{rules.title} plays for {aim}, and has its own rule for aces"
    if rules.board_wild and not rules.board_cards:
        yield "board_wild", "no street deals a shared card"
    for key in ("pair_to_stay", "pair_to_open"):
        if getattr(rules, key) and (rules.ranking != ("high",) or rules.streets[0].down < 5):
            yield key, "this needs a high game that starts with five cards face down"
        if getattr(rules, key) and rules.use_hole is not None:
            yield key, "this judges all of the first cards, so it can't go with use_hole"
    if not 1 <= rules.most_deals <= MOST_DEALS:
        yield "most_deals", f"the deals run from 1 to {MOST_DEALS}"
    if rules.extra_card_on and rules.hole_cards + rules.board_cards + 4 > MOST_CARDS_RANKED:
        yield "extra_card_on", f"with four extra cards, a hand would have more than {MOST_CARDS_RANKED}"
    for key in ("pay_on", "extra_card_on"):
        if getattr(rules, key) and not rules.has_up_cards:
            yield key, "no street deals a face-up card"
    if rules.has_draw and not 1 <= rules.max_discard <= max(5, rules.hole_cards):
        yield "max_discard", f"the largest discard runs from 1 to {rules.hole_cards} cards"
    most = min(rules.max_discard, rules.hole_cards)
    if rules.has_draw and not 1 <= rules.min_discard <= most:
        yield (
            "min_discard",
            f"the smallest discard ({rules.min_discard}) must be from 1 to the largest ({most})",
        )


def _seat_faults(rules: Rules) -> Iterator[tuple[str, str]]:
    if not 2 <= rules.max_players <= capacity(rules):
        yield "max_players", f"{rules.title} can be dealt to between 2 and {capacity(rules)} players"
    if not 2 <= rules.min_players <= rules.max_players:
        yield (
            "min_players",
            f"the players needed ({rules.min_players}) must be from 2 to those allowed ({rules.max_players})",
        )
    if rules.max_ai >= MOST_SEATS:
        yield "max_ai", f"a table has at most {MOST_SEATS - 1} AIs"
    if rules.min_ai > rules.max_ai:
        yield (
            "min_ai",
            f"the seats kept for AIs ({rules.min_ai}) can't be above the most AIs ({rules.max_ai})",
        )
    if rules.min_ai >= rules.max_players:
        yield (
            "min_ai",
            f"keeping {rules.min_ai} of {rules.max_players} seats for AIs leaves none for a caller",
        )
    if rules.delay_s > LONGEST_PAUSE_S:
        yield "delay_s", f"the delay between hands runs from 0 to {LONGEST_PAUSE_S} seconds"
    if rules.timebank_s > LONGEST_PAUSE_S:
        yield "timebank_s", f"a time bank runs from 0 to {LONGEST_PAUSE_S} seconds"
    if not SHORTEST_WAIT_S <= rules.wait_s <= LONGEST_PAUSE_S:
        yield "wait_s", f"a turn lasts from {SHORTEST_WAIT_S} to {LONGEST_PAUSE_S} seconds"
