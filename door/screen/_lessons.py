"""The lessons, in a form that a terminal and the page can each lay out."""

from collections.abc import Iterator, Mapping, Sequence
from math import comb

from msgspec import Struct

from door.cards.card import Cards, parse_cards
from door.games.video.paytable import MOST_UNITS, PayTable
from door.screen._glossary import by_name, term_key
from door.screen.video.advice import Valued
from door.screen.video.lines import pay_rows
from door.words import capital


class Part(Struct, frozen=True):
    """Whichever of these it has, in this order."""

    title: str = ""
    cards: Cards = ()
    marked: Cards = ()  # those that make the hand, or are held
    text: str = ""
    rows: list[list[str]] = []  # a table, with its heads first


class Lesson(Struct, frozen=True):
    name: str  # as HELP takes it
    title: str
    parts: list[Part]


# Every name for each lesson.
NAMES = {
    "poker": ("poker", "rules of poker", "how to play"),
    "ranks": ("ranks", "hand ranks", "hands", "rankings", "hand rankings"),
    "ev": ("ev", "expected value"),
    "draws": ("draws", "possible draws"),
    "glossary": ("glossary", "terms", "lessons"),
}

# Best first: the cards that make the hand, and the rest.
RANKED = {
    "five of a kind": ("As Ah Ad Ac O", ""),
    "royal flush": ("Ts Js Qs Ks As", ""),
    "straight flush": ("5h 6h 7h 8h 9h", ""),
    "four of a kind": ("Qs Qh Qd Qc", "4d"),
    "full house": ("8s 8h 8c Kd Kc", ""),
    "flush": ("Ad Jd 8d 6d 2d", ""),
    "straight": ("6c 7d 8s 9h Tc", ""),
    "three of a kind": ("7s 7h 7c", "Kd 3s"),
    "two pair": ("Jh Jc 4s 4d", "9c"),
    "pair": ("Th Ts", "Ac 6d 3h"),
    "high card": ("Kh", "Jc 8d 5s 2c"),
}

_PAIR_OR_STRAIGHT = parse_cards("4c 4d 5h 6s 7c")
_FURTHER = {
    parse_cards("Th Ah Kh Jh 3c"): "One card short of a royal flush",
    parse_cards("2c 5c 7c 9c Kd"): "One card short of a flush",
}
EV_HANDS = (_PAIR_OR_STRAIGHT, *_FURTHER)


def find_lesson(text: str) -> str | None:
    key = term_key(text)
    return next((lesson for lesson, names in NAMES.items() if key in map(term_key, names)), None)


def _meaning(name: str) -> str:
    return by_name()[name].meaning


def poker_lesson() -> Lesson:
    steps = {
        "The deal": "Forced bets, called antes or blinds, start the pot. Then everyone gets cards.",
        "The betting": "On your turn, check if you owe nothing, or bet. Facing a bet, you call to match it, "
        "raise to make it more, or fold and give up the hand.",
        "More cards": "In draw poker you swap the cards that don't help. In stud you are dealt more, and in "
        "hold'em they are shared. Each time, there is another round of betting.",
        "The showdown": "If two or more are left, they show their cards. The best five take the pot.",
    }
    parts = [Part(title, text=text) for title, text in steps.items()]
    return Lesson("poker", "How poker is played", [Part(text=_meaning("poker")), *parts])


def ranks_lesson() -> Lesson:
    parts = [Part(text="From the best down. Any hand beats all of those after it.")]
    for name, (making, rest) in RANKED.items():
        parts.append(
            Part(capital(name), parse_cards(f"{making} {rest}"), parse_cards(making), _meaning(name))
        )
    return Lesson("ranks", "Hand ranks", parts)


def draws_lesson() -> Lesson:
    plain, joker = (len(PayTable("", (), jokers=jokers).deck()) for jokers in (0, 1))
    rows = [
        [str(5 - drawn), str(drawn), *(f"{comb(deck - 5, drawn):,}" for deck in (plain, joker))]
        for drawn in range(6)
    ]
    opening = (
        f"Once you have five cards, {plain - 5} are unseen, or {joker - 5} if the deck has a joker. "
        "Discards don't come back, and the order of the new cards doesn't matter. "
        "This is how many different draws there are, each as likely as the next."
    )
    closing = (
        "To find a chance, count the draws that help and divide by the figure here. With four hearts, "
        f"nine of the {plain - 5} unseen cards make a flush: {9 / (plain - 5):.1%}."
    )
    heads = ["Hold", "Draw", f"{plain} cards", "With joker"]
    return Lesson("draws", "Possible draws", [Part(text=opening, rows=[heads, *rows]), Part(text=closing)])


def ev_lesson(table: PayTable, holds: Mapping[Cards, Sequence[Valued]]) -> Lesson:
    """`holds` has those of each of EV_HANDS at five units, best first. A sysop may change the pays, so
    no sentence assumes which is best."""
    opening = (
        f"{_meaning('expected value')} To find it, add up what every possible draw pays, and divide by the "
        "number of draws and by your bet. Above 1 a hold gains in the long run, and below 1 it loses. "
        f"These figures are for {table.name}, at {MOST_UNITS} units."
    )
    parts = [Part(text=opening), *_worked_choice(table, holds[_PAIR_OR_STRAIGHT])]
    for cards, title in _FURTHER.items():
        best, second, *_ = holds[cards]
        text = f"The best hold is worth {best.value:.2f} for each unit bet, and the next {second.value:.2f}."
        parts.append(Part(title, cards, _held(cards, best), text))
    closing = (
        "One draw proves nothing: a good hold can lose and a bad one win. Choose the highest value each "
        "time, even when it is below 1, and luck evens out. At a machine, HINT ranks your own holds."
    )
    return Lesson("ev", "Expected value", [*parts, Part("In the long run", text=closing)])


def _held(cards: Cards, hold: Valued) -> Cards:
    return tuple(cards[position - 1] for position in hold.positions)


def _worked_choice(table: PayTable, holds: Sequence[Valued]) -> Iterator[Part]:
    by_positions = {hold.positions: hold for hold in holds}
    choices = {"the pair": by_positions[1, 2], "four to a straight": by_positions[2, 3, 4, 5]}
    for name, hold in choices.items():
        ends = [
            (line, draws, pays[-1])
            for line, pays, indexes in pay_rows(table)
            if (draws := sum(hold.counts[index] for index in indexes))
        ]
        total = sum(draws * pay for _, draws, pay in ends)
        ends.append(("Nothing", hold.draws - sum(hold.counts), 0))
        rows = [[line, f"{draws:,}", f"{pay:,}", f"{draws * pay:,}"] for line, draws, pay in ends]
        text = (
            f"Its {hold.draws:,} draws pay {total:,} in all. "
            f"{total:,} / {hold.draws:,} / {MOST_UNITS} = {hold.value:.2f} for each unit bet."
        )
        held = _held(_PAIR_OR_STRAIGHT, hold)
        yield Part(
            f"Hold {name}", _PAIR_OR_STRAIGHT, held, text, [["Ends as", "Draws", "Pays", "Total"], *rows]
        )
    (better, high), (_, low) = sorted(choices.items(), key=lambda choice: -choice[1].value)
    verdict = f"Holding {better} is better, by {high.value - low.value:.2f} for each unit bet."
    yield Part("Which is better?", text=verdict if high.value > low.value else "They are worth the same.")
