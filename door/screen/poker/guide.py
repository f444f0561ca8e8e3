"""The answers to GAMES and RULES, worked out from the settings so that they can't go stale."""

from collections.abc import Iterable, Iterator

from door.cards.card import RANKS, rank_name
from door.games.poker.rules import Rules, Street, streets_of
from door.screen.marks import Style, styled
from door.screen.poker.rules import draw_text, raises_text, setting_text, stakes_text, wild_text
from door.words import capital, count, listed

_RANKINGS = {
    "high": "the best high hand",
    "ace_to_five": "the lowest hand (aces are low, and straights and flushes don't count: 5-4-3-2-A is best)",
    "deuce_to_seven": "the lowest hand (aces are high, and straights and flushes hurt: 7-5-4-3-2 is best)",
    "eight_or_better": "the lowest five different ranks of eight or under (aces are low), if anyone has them",
    "short_deck": "the best high hand",
    "badugi": "the most cards of different ranks and suits, then the lowest (aces are low: 4-3-2-A is best)",
}
HIGH_HANDS = "straight flush, four of a kind, full house, flush, straight, three of a kind, two pair, pair"
_SHORT_DECK_HANDS = HIGH_HANDS.replace("full house, flush", "flush, full house")


def games_text(variants: Iterable[Rules]) -> str:
    games = list(variants)
    width = max(len(rules.name) for rules in games)
    return "\n".join(
        f"{styled(Style.COMMAND, rules.name.ljust(width))} {capital(rules.title)}: {stakes_text(rules)}"
        + ", for practice" * rules.practice
        for rules in games
    )


def rules_text(rules: Rules) -> str:
    steps = [f"  {step}. {_street(rules, street)}" for step, street in enumerate(streets_of(rules), 1)]
    sections = {"Stakes": _stakes(rules), "Cards": _cards(rules), "Winning": _winning(rules)}
    paragraphs = {name: " ".join(sentences) for name, sentences in sections.items()}
    seats = "; ".join(
        setting_text(rules, key) for key in ("max_players", "max_ai", "ai_level", "bots", "wait_s", "delay_s")
    )
    return "\n".join(
        [
            styled(Style.HEADING, capital(rules.title)),
            *steps,
            *(f"{styled(Style.HEADING, f'{name}:')} {text}" for name, text in paragraphs.items() if text),
            f"{styled(Style.HEADING, 'Table:')} {seats}.",
        ]
    )


def _plural(rank: str) -> str:
    return rank_name(RANKS.index(rank), plural=True)


def _street(rules: Rules, street: Street) -> str:
    parts = [
        f"{count(street.down, 'card')} face down" if street.down else "",
        f"{count(street.up, 'card')} face up" if street.up else "",
        count(street.board, "shared card") if street.board else "",
        f"a draw of {draw_text(rules)}" if street.draw else "",
        "everyone discards a card (STAND gives up your lowest unpaired one)" if street.discard else "",
    ]
    size = rules.max_bet if street.bet == "big" else rules.min_bet
    betting = "" if street.bet == "none" else f"bets of {size}" if rules.limit == "fixed" else "betting"
    text = ", then ".join(filter(None, [listed([part for part in parts if part]), betting])) or "nothing"
    return capital(f"{street.name}: {text}." if street.name else f"{text}.")


def _stakes(rules: Rules) -> Iterator[str]:
    bets = any(street.bet != "none" for street in streets_of(rules))
    yield capital(f"{stakes_text(rules)}, {raises_text(rules)}." if bets else f"{stakes_text(rules)}.")
    if rules.bring_in and not rules.big_blind:
        yield "The worst up card brings it in, and after that the best hand showing bets first."
    if rules.pair_to_stay:
        yield f"A hand dealt less than a pair of {_plural(rules.pair_to_stay)} is folded."
        yield "If all are, the cards are dealt again."
    if rules.pair_to_open:
        yield f"It takes a pair of {_plural(rules.pair_to_open)} or better to open."
        yield f"If nobody does, the cards are dealt again, for up to {count(rules.most_deals, 'deal')}."
    if rules.pay_on:
        yield f"Face-up {_plural(rules.pay_on)} pay {rules.top_bet} into the pot, or fold."
    if rules.winner_takes_button:
        yield "The winner takes the button."


def _cards(rules: Rules) -> Iterator[str]:
    if wilds := wild_text(rules):
        yield capital(f"{wilds}.")
    if "short_deck" in rules.ranking:
        yield "The deck has 36 cards, from the sixes up. A-6-7-8-9 is the lowest straight."
    if rules.board_wild:
        yield "The first shared card is wild, and so are the others of its rank."
    if rules.extra_card_on:
        yield f"Face-up {_plural(rules.extra_card_on)} earn an extra card."
    if rules.aces == "low":
        yield "Aces are low."
    if rules.use_hole is not None:
        yield f"A hand uses exactly {rules.use_hole} of your own cards."
    if rules.arms:
        arms = listed(["-".join(map(str, sorted(arm))) for arm in rules.arms], "or")
        yield f"A hand may use one arm of the shared cards: {arms}, in the order that they are turned."


def _winning(rules: Rules) -> Iterator[str]:
    winners = [_RANKINGS[order] for order in rules.ranking]
    yield f"The pot {'goes to' if len(winners) == 1 else 'is split between'} {listed(winners)}."
    if "high" in rules.ranking:
        fives = "five of a kind, " if wild_text(rules) or rules.board_wild else ""
        yield f"From the top: {fives}{HIGH_HANDS}."
    if "short_deck" in rules.ranking:
        yield f"From the top: {_SHORT_DECK_HANDS}."
    yield capital(f"{setting_text(rules, 'ties')}.")
