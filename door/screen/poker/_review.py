"""The words of a review, for the terminal and the page alike."""

from door.games.poker.moves import Discard, Move
from door.games.poker.rules import streets_of
from door.games.poker.view import HandView
from door.messages._verdicts import Decision, Review, Verdict
from door.screen.marks import Style, cards, styled
from door.screen.poker.tutor import _typed, _winnable
from door.words import capital, count

_MADE_BY = {"player": "You chose", "clock": "The clock chose", "left": "Leaving meant"}


def heading(hand: int, review: Review) -> str:
    title = f", {review.judged[0][0].view.rules.title}" if review.judged else ""
    return styled(Style.HEADING, f"Review of hand {hand}{title}")


def setting(decision: Decision) -> str:
    view = decision.view
    assert view.me is not None
    street = streets_of(view.rules)[view.street].name
    held = f"{street}, with" if street else "with"
    board = f" on {cards(view.board)}" if view.board else ""
    return f"{decision.number}. {capital(held)} {cards(view.seats[view.me].cards)}{board}"


def advice(decision: Decision, verdict: Verdict) -> list[str]:
    view = decision.view
    played = f"{_MADE_BY[decision.cause]} {_move(decision.move, view)}"
    advised = f"{played}. Advised: {styled(Style.COMMAND, _move(verdict.advised, view))}."
    graded = {
        "advised": f"{played}, as advised.",
        "mixed": f"{advised} Sound play mixes in yours too.",
        "close": f"{advised} There is little in it.",
        "mistake": f"{advised} {styled(Style.WARNING, f'A mistake: {_cost(verdict)}.')}",
    }
    return [_odds(view, verdict.chance), graded[verdict.grade]]


def summary(review: Review) -> str:
    if not review.judged:
        return "You had no decision to make in this hand."
    words = "You made no clear mistake."
    if review.costliest:
        decision, verdict = review.costliest
        played, advised = (_move(move, decision.view) for move in (decision.move, verdict.advised))
        words = (
            f"Costliest mistake: decision {decision.number}, {played} instead of {advised}, {_cost(verdict)}."
        )
    if review.left_out:
        words += f" That leaves out {count(review.left_out, 'decision')} in the middle of this long hand."
    return f"{words} This weighs chips, not prizes." if review.in_tournament else words


def _cost(verdict: Verdict) -> str:
    return f"about {count(verdict.cost, 'chip')}"


def _odds(view: HandView, chance: float) -> str:
    options = view.options
    assert options and view.me is not None
    if options.phase == "draw":
        return f"Chance {chance:.0%} after the advised {'discard' if options.must_discard else 'draw'}."
    if options.bring_in:
        return f"Chance {chance:.0%}. No pot odds: the bring-in of {options.call} is forced."
    if not options.call:
        return f"Chance {chance:.0%}. Nothing to call, for a pot of {view.pot}."
    pot = _winnable(view)
    needed = options.call / (pot + options.call)
    return f"Chance {chance:.0%}. Pot odds {needed:.0%}: {options.call} to play for {pot}."


def _move(move: Move, view: HandView) -> str:
    assert view.options
    if isinstance(move, Discard) and move.cards:
        return f"DISCARD {cards(move.cards)}"
    return _typed(move, view, view.options)
