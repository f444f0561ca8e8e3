"""A finished hand of hold'em or Omaha, in the PokerStars text that trackers import."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime

from msgspec import structs

from door.cards.card import Cards, cards_text
from door.games.contract import Event, Player
from door.games.poker import events as ev
from door.games.poker.phh.codes import code_for
from door.games.poker.rules import MOST_SEATS, Limit, Rules
from door.games.poker.state import Hand
from door.games.poker.strength import name_of

_LIMITS = {"none": "No Limit", "pot": "Pot Limit", "fixed": "Limit"}
# Each game, by the limit under which PHH has a code for it.
_GAMES: dict[tuple[Limit, str], str] = {
    ("none", "NT"): "Hold'em",
    ("pot", "PO"): "Omaha",
    ("fixed", "FO/8"): "Omaha Hi/Lo",
}
_STREETS = {3: "Flop", 4: "Turn", 5: "River"}  # by the cards on the board
_POSTS = {"small_blind": "small blind", "big_blind": "big blind", "post": "big blind", "straddle": "straddle"}


def _game(rules: Rules) -> str | None:
    first, *later = rules.streets
    five = first.down == 5 and rules.use_hole == 2
    if five:
        rules = structs.replace(rules, streets=(structs.replace(first, down=4), *later))
    for (limit, code), game in _GAMES.items():
        if code_for(structs.replace(rules, limit=limit, ante=1)) == code:
            return f"5 Card {game}" if five else game
    return None


def why_unfit(hand: Hand, events: Sequence[Event]) -> str | None:
    """Why a tracker would misread this hand, if it would."""
    if _game(hand.rules) is None:
        return "not hold'em or Omaha by the usual rules"
    if hand.rules.limit not in _LIMITS:
        return "trackers have no spread limit"
    if not any(act.deed == "big_blind" for act in hand.history):
        return "trackers need a big blind"
    if hand.second_board:
        return "run twice"
    on_turn = None
    for event in events:
        if isinstance(event, ev.TurnBegan):
            on_turn = event.player
        elif isinstance(event, ev.Acted) and event.deed == "fold" and event.player != on_turn:
            return "a fold out of turn, which trackers can't place"
    return None


def history_text(hand: Hand, events: Sequence[Event], table: int, at: float, open_to: Collection[int]) -> str:
    """Cards that were never shown are left out, except those of the players in `open_to`."""
    scribe = _Scribe(hand, events, open_to)
    return (
        "\n".join([*scribe.heading(table, at), *scribe.play(), *scribe.showdown(), *scribe.summary()])
        + "\n" * 4
    )


def _names(players: Sequence[Player]) -> dict[Player, str]:
    """One word each, so that no name can be read as a move, an amount or another line."""
    words = [re.sub(r"[^\w.\[\]-]", "_", player.name) for player in players]
    return {
        player: word if words.count(word) == 1 else f"{word}#{seat}"
        for seat, (player, word) in enumerate(zip(players, words, strict=True), 1)
    }


def _bracketed(cards: Cards) -> str:
    return f"[{cards_text(cards)}]"


class _Scribe:
    def __init__(self, hand: Hand, events: Sequence[Event], open_to: Collection[int]) -> None:
        self._hand, self._events = hand, events
        self._names = _names(hand.setup.players)
        held = {event.to: event.hole for event in events if isinstance(event, ev.CardsHeld)}
        self._open = {player: held[player.id,] for player in self._names if player.id in open_to}

    def heading(self, table: int, at: float) -> Iterator[str]:
        hand, rules = self._hand, self._hand.rules
        fixed = rules.limit == "fixed"
        stakes = f"{rules.min_bet}/{rules.max_bet}" if fixed else f"{rules.small_blind}/{rules.big_blind}"
        game = f"{_game(rules)} {_LIMITS[rules.limit]} ({stakes})"
        when = f"{datetime.fromtimestamp(at, UTC):%Y/%m/%d %H:%M:%S} UTC"
        yield f"PokerStars Hand #{hand.setup.hand_id}:  {game} - {when}"
        yield f"Table 'pokerdoor {table}' {MOST_SEATS}-max (Play Money) Seat #{len(hand.seats)} is the button"
        opening = {self._names[seat.player]: seat.stack + seat.stake for seat in hand.seats}
        for number, (name, chips) in enumerate(opening.items(), 1):
            yield f"Seat {number}: {name} ({chips} in chips)"
        for name, chips in opening.items() if rules.ante else ():
            yield f"{name}: posts the ante {min(chips, rules.ante)}{' and is all-in' * (chips <= rules.ante)}"

    def play(self) -> Iterator[str]:
        dealt = next(place for place, event in enumerate(self._events) if isinstance(event, ev.CardsHeld))
        yield from self._posts(self._events[:dealt])
        yield "*** HOLE CARDS ***"
        for player, hole in self._open.items():
            yield f"Dealt to {self._names[player]} {_bracketed(hole)}"
        reach = {seat.player: seat.stack + seat.stake - self._hand.rules.ante for seat in self._hand.seats}
        for event in self._events[dealt:]:
            match event:
                case ev.Acted(deed="check") if sum(chips > event.total for chips in reach.values()) < 2:
                    pass  # Readers give no turn to a player whose post has covered every rival.
                case ev.Acted():
                    if event.deed == "fold":
                        del reach[event.player]
                    yield f"{self._names[event.player]}: {_move(event)}{' and is all-in' * event.all_in}"
                case ev.Returned():
                    yield self._returned(event)
                case ev.BoardDealt(board=board, count=new):
                    cards = " ".join(map(_bracketed, filter(None, (board[:-new], board[-new:]))))
                    yield f"*** {_STREETS[len(board)].upper()} *** {cards}"

    def _posts(self, events: Sequence[Event]) -> Iterator[str]:
        """One line a player: a small blind that is made up to a big one is written as the big one."""
        posts = {event.player: event for event in events if isinstance(event, ev.Acted)}
        for player, post in posts.items():
            words = f"posts {_POSTS[post.deed]} {post.total}{' and is all-in' * post.all_in}"
            yield f"{self._names[player]}: {words}"
        yield from (self._returned(event) for event in events if isinstance(event, ev.Returned))

    def _returned(self, event: ev.Returned) -> str:
        return f"Uncalled bet ({event.chips}) returned to {self._names[event.player]}"

    def _pots(self) -> dict[int, str]:
        last = max(award.pot for award in self._hand.awards)
        sides = {pot: "side pot" if last == 1 else f"side pot-{pot}" for pot in range(1, last + 1)}
        return {0: "main pot" if last else "pot"} | sides

    def showdown(self) -> Iterator[str]:
        hand, pots = self._hand, self._pots()
        if hand.shown:
            yield "*** SHOW DOWN ***"
            for seat in (hand.seats[index] for index in hand.shown):
                name = name_of(hand.rules, seat.hole, hand.board)
                yield f"{self._names[seat.player]}: shows {_bracketed(seat.hole)} ({name})"
            for index, seat in enumerate(hand.seats):
                if not seat.folded and index not in hand.shown:
                    yield f"{self._names[seat.player]}: mucks hand"
        for award in sorted(hand.awards, key=lambda award: -award.pot):
            winner = self._names[hand.seats[award.seat].player]
            yield f"{winner} collected {award.chips} from {pots[award.pot]}"

    def summary(self) -> Iterator[str]:
        hand, pots = self._hand, self._pots()
        chips: Counter[int] = Counter()
        for award in hand.awards:
            chips[award.pot] += award.chips
        parts = "".join(f" {name.capitalize()} {chips[pot]}." for pot, name in pots.items() if len(pots) > 1)
        yield "*** SUMMARY ***"
        yield f"Total pot {hand.pot}{parts} | Rake 0"
        if hand.board:
            yield f"Board {_bracketed(hand.board)}"
        for index, seat in enumerate(hand.seats):
            roles = ["button"] * (index == len(hand.seats) - 1)
            roles += [_POSTS[act.deed] for act in hand.history if act.seat == index and "blind" in act.deed]
            name = " ".join([self._names[seat.player], *(f"({role})" for role in roles)])
            yield f"Seat {index + 1}: {name} {self._ending(index)}"

    def _ending(self, index: int) -> str:
        hand = self._hand
        seat, won = hand.seats[index], hand.won(index)
        if index in hand.shown:
            result = f"won ({won})" if won else "lost"
            name = name_of(hand.rules, seat.hole, hand.board)
            return f"showed {_bracketed(seat.hole)} and {result} with {name}"
        if won:
            return f"collected ({won})"
        if not seat.folded:
            return f"mucked {_bracketed(seat.hole)}" if seat.player in self._open else "mucked"
        street = next(act.street for act in hand.history if (act.seat, act.deed) == (index, "fold"))
        return f"folded on the {_STREETS[street + 2]}" if street else "folded before Flop"


def _move(event: ev.Acted) -> str:
    if event.deed == "raise":
        return f"raises {event.raised} to {event.total}"
    return f"{event.deed}s {event.amount}" if event.amount else f"{event.deed}s"
