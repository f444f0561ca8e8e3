"""Where cards come from: the seeded deck, or a recorded hand's script."""

from collections.abc import Sequence

from door.cards.card import HIDDEN, RANKS, Cards, card_text, is_joker, rank_of
from door.cards.deck import shuffled
from door.errors import Refusal
from door.games.contract import Event
from door.games.poker import events as ev
from door.games.poker.moves import Discard, Options
from door.games.poker.rules import Rank, Street, shares_last_card, streets_of
from door.games.poker.state import Act, Hand, Seat
from door.games.poker.strength import name_of


def gather_and_shuffle(hand: Hand) -> None:
    for seat in hand.seats:
        seat.hole = seat.up = seat.held = ()
    hand.deals += 1
    hand.board = hand.muck = ()
    hand.stub = _shuffle(hand, hand.rules.deck)


def _shuffle(hand: Hand, cards: Cards) -> bytes:
    hand.shuffles += 1
    return bytes(shuffled(cards, hand.setup.seed, f"poker {hand.shuffles}"))


def _take(hand: Hand, index: int | None, count: int, events: list[Event]) -> Cards:
    """Cards for a seat, or for the board."""
    if script := hand.setup.script:
        if index is None:
            first = board_cards_dealt(hand)
            cards = script.board[first : first + count]
        else:
            seat = hand.seats[index]
            cards = script.holes[index][seat.taken : seat.taken + count]
            seat.taken += count
        return cards + (HIDDEN,) * (count - len(cards))
    if len(hand.stub) < count:
        hand.stub += _shuffle(hand, hand.muck)
        hand.muck = ()
        events.append(ev.Reshuffled())
    cards, hand.stub = tuple(hand.stub[:count]), hand.stub[count:]
    return cards


def _take_second(hand: Hand, count: int, events: list[Event]) -> Cards:
    if script := hand.setup.script:
        cards = script.second_board[len(hand.second_board) :][:count]
        return cards + (HIDDEN,) * (count - len(cards))
    return _take(hand, None, count, events)


def streets_to_come(hand: Hand) -> tuple[Street, ...]:
    return streets_of(hand.rules)[hand.street + 1 :]


def board_cards_dealt(hand: Hand) -> int:
    """Counting those gathered up for a redeal, which never got past the first street."""
    return len(hand.board) + (hand.deals - 1) * hand.rules.streets[0].board


def deal_street(hand: Hand, street: Street, events: list[Event]) -> tuple[int, ...]:
    """Deal a street's cards. Returns the seats that owe for a face-up card."""
    rules = hand.rules
    live = [index for index, seat in enumerate(hand.seats) if not seat.folded]
    down, up, board = street.down, street.up, street.board
    stands_in = _deck_is_short(hand, live)
    if stands_in:
        down, up, board = 0, 0, 1
    if down or up:
        for index in live:
            seat = hand.seats[index]
            cards = _take(hand, index, down + up, events)
            if not seat.hole and not up:
                cards = tuple(sorted(cards, reverse=True))
            seat.hole += cards
            seat.up += cards[down:]
    if up:
        events.append(ev.UpCards(street.name, tuple((hand.seats[i].player, hand.seats[i].up) for i in live)))
    if board:
        wild = rules.board_wild and not hand.board
        hand.board += _take(hand, None, board, events)
        events.append(ev.BoardDealt(street.name, hand.board, board, wild, stands_in, rules.arms))
        if hand.runs == 2:
            hand.second_board += _take_second(hand, board, events)
            events.append(ev.SecondBoardDealt(street.name, hand.second_board, board))
    owing = []
    for index in live:
        seat = hand.seats[index]
        for card in seat.up[-up:] if up else ():
            if _has_rank(card, rules.extra_card_on):
                seat.hole += _take(hand, index, 1, events)
                events.append(ev.ExtraCard(seat.player, card))
            if _has_rank(card, rules.pay_on):
                owing.append(index)
        if down or up or board:
            events.append(cards_held(hand, seat))
    return tuple(owing)


def _deck_is_short(hand: Hand, live: list[int]) -> bool:
    rules = hand.rules
    if hand.street < len(streets_of(rules)) - 1 or not shares_last_card(rules):
        return False
    if script := hand.setup.script:
        return bool(script.board)
    extras = 4 if rules.extra_card_on and hand.current_street.up else 0
    return len(hand.stub) < len(live) + extras


def _has_rank(card: int, rank: Rank | None) -> bool:
    return rank is not None and not is_joker(card) and rank_of(card) == RANKS.index(rank)


def cards_held(hand: Hand, seat: Seat) -> ev.CardsHeld:
    return ev.CardsHeld(seat.hole, seat.up, name_of(hand.rules, seat.hole, hand.board), to=(seat.player.id,))


def draw_options(hand: Hand) -> Options:
    rules = hand.rules
    if hand.current_street.discard:
        return Options("draw", min_discard=1, max_discard=1, must_discard=True)
    most = min(rules.max_discard, len(hand.seats[hand.queue[0]].hole))
    return Options("draw", min_discard=min(rules.min_discard, most), max_discard=most)


def draw(hand: Hand, move: Discard, events: list[Event]) -> None:
    index = hand.queue[0]
    seat = hand.seats[index]
    places = _places(seat.hole, move, draw_options(hand))
    if hand.current_street.discard:
        _discard(hand, seat, places[0] if places else _spare_place(seat.hole), events)
        return
    hand.history += (Act(index, hand.street, "draw", len(places)),)
    events.append(ev.Acted(seat.player, "draw", len(places)))
    if places:
        hole = list(seat.hole)
        for place, card in zip(places, _take(hand, index, len(places), events), strict=True):
            hole[place] = card
        # Mucked only now, so that a reshuffle can't hand them straight back.
        hand.muck += tuple(seat.hole[place] for place in places)
        seat.hole = tuple(hole)
        events.append(cards_held(hand, seat))
    hand.queue = hand.queue[1:]


def _discard(hand: Hand, seat: Seat, place: int, events: list[Event]) -> None:
    """Everybody makes one, so it tells nothing and stays out of the history."""
    hand.muck += (seat.hole[place],)
    seat.hole = seat.hole[:place] + seat.hole[place + 1 :]
    events += [ev.Acted(seat.player, "discard", 1), cards_held(hand, seat)]
    hand.queue = hand.queue[1:]


def _spare_place(hole: Cards) -> int:
    """For a player who names no card, or whose time runs out: the lowest that isn't paired."""
    ranks = [rank_of(card) for card in hole]
    return min(range(len(hole)), key=lambda place: (ranks.count(ranks[place]), hole[place]))


def places_named(hole: Cards, positions: Sequence[int], cards: Sequence[int], advice: str) -> list[int]:
    places: list[int] = []
    for position in positions:
        if not 1 <= position <= len(hole):
            raise Refusal(f"You have no card {position}: yours are 1 to {len(hole)}. {advice}.")
        places.append(position - 1)
    for card in cards:
        # The two jokers look alike, so either answers to the name.
        matches = [place for place, held in enumerate(hole) if card_text(held) == card_text(card)]
        if not matches:
            raise Refusal(f"You don't hold {card_text(card)}. {advice}.")
        places.append(next((place for place in matches if place not in places), matches[0]))
    for place in places:
        if places.count(place) > 1:
            raise Refusal(f"You named card {place + 1} twice. {advice}.")
    return sorted(places)


def _places(hole: Cards, move: Discard, options: Options) -> list[int]:
    places = places_named(hole, move.positions, move.cards, options.choices())
    if places and not options.min_discard <= len(places) <= options.max_discard:
        problem = "too many" if len(places) > options.max_discard else "too few"
        raise Refusal(f"{len(places)} is {problem} cards at this table. {options.choices()}.")
    return places
