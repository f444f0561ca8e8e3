"""The tutor's words: each step of a hand, the rule behind a refusal, and advice."""

from door.games.contract import Event
from door.games.poker import events as ev
from door.games.poker import moves as mv
from door.games.poker.rules import Rules, streets_of
from door.games.poker.view import HandView
from door.screen.marks import Style, cards, styled
from door.screen.poker.guide import _winning
from door.screen.poker.rules import draw_text, wild_text

_NO_RAISE = {
    "stack": "You can bet only the chips that you have on the table. Putting in the last of them is all-in.",
    "uncallable": "A raise needs someone who could match it, and your rivals are all-in.",
    "capped": "This table caps the raises in each round, and that many have been made.",
    "not_reopened": "Once you have acted, only a full raise lets you raise again.",
    "openers": "In this game the first bet needs a good enough hand. Check, and call if another opens.",
}
_BET_SIZES = {
    "spread": "A bet has a range: up to the limit and your stack, and from the last bet or raise.",
    "fixed": "At fixed limit, each bet and raise of a round is one set size.",
    "pot": "A bet has a range: up to the pot and your stack, and from the last bet or raise.",
    "none": "A bet has a range: up to your whole stack, and from the last bet or raise.",
}
_CLUES = (
    "standing pat claims a made hand",
    "one card is often two pair, or four to a straight or flush",
    "two cards suggest three of a kind",
    "three cards usually means a pair",
    "so many cards means a poor start",
)


def tutor_line(words: str) -> str:
    return f"{styled(Style.ACTION, 'Tutor:')} {words}" if words else ""


def lessons(event: Event, reader: int, rules: Rules | None = None) -> list[tuple[str, str]]:
    """Each topic that an event could teach, with its words. The caller skips those told lately.

    Without `rules`, as for one who came in mid-hand, it says only what holds in every game.
    """
    match event:
        case ev.HandBegan(ante=ante):
            antes = "The ante is a small forced bet that starts the pot. " if ante else ""
            return [("start", antes + _button(event.rules))]
        case ev.CardsHeld(up=up):
            seen = "Others see only the cards that you are showing." if up else "Only you see these cards."
            return [("cards", f"{seen} RULES ranks the hands.")]
        case ev.BoardDealt():
            return [("board", f"Shared cards count for everyone. {_board_use(rules)}")]
        case ev.YourTurn(options=options):
            return [_turn(options, event.pot)]
        case ev.Acted() if event.player.id != reader or event.deed.endswith(("blind", "_in")):
            return _deed(event, rules)
        case ev.Returned():
            return [("returned", "A bet that nobody matches goes back to its owner.")]
        case ev.Shown():
            why = "This game has no betting" if rules and not _has_betting(rules) else "The betting is over"
            return [("showdown", f"{why}, so those still in show their cards.")]
        case ev.Won(name=""):
            if event.pot is not None:
                return [("alone", "Nobody else who is still in paid into that pot, so it has no contest.")]
            return [("won", "The last player left takes the pot, and needn't show.")]
        case ev.Won():
            return [("won", " ".join(_winning(rules)) if rules else "RULES ranks the hands.")]
    return []


def _has_betting(rules: Rules) -> bool:
    return any(street.bet != "none" for street in streets_of(rules))


def _button(rules: Rules | None) -> str:
    if rules is None:
        return "The deal starts left of the button."
    moves = "goes to each hand's winner" if rules.winner_takes_button else "moves each hand"
    if not _has_betting(rules):
        return f"The button {moves}, and the deal starts on its left."
    if rules.has_up_cards:
        return f"The button {moves}, but the face-up cards decide who bets first{_after_blinds(rules)}."
    return f"The button {moves}, and sets the order of play."


def _after_blinds(rules: Rules) -> str:
    return ", after the blinds' round" if rules.big_blind else ""


def _board_use(rules: Rules | None) -> str:
    if rules is None:
        return "RULES says if you must use some of your own."
    if rules.arms:
        return "A hand may use only one arm of them: RULES lists the arms."
    if rules.use_hole is not None:
        return f"A hand uses exactly {rules.use_hole} of your own."
    return "Your hand is the best five of those and your own."


def _turn(options: mv.Options, pot: int) -> tuple[str, str]:
    if options.must_discard:
        return "discard", "Throw one card away for good: DISCARD 2 drops your second. HINT advises."
    if options.phase == "draw":
        thrown = min(max(2, options.min_discard), options.max_discard)
        places = " ".join(map(str, range(1, thrown + 1)))
        which = f"first {thrown} cards" if thrown > 1 else "first card"
        return (
            "draw",
            f"Swap the cards that don't help: DISCARD {places} replaces your {which}. HINT advises.",
        )
    if options.phase == "pay" or options.bring_in:
        return "forced", "Your face-up card makes you pay to stay in. CALL pays, and HINT advises."
    if options.call:
        return f"call {options.call} {pot}", (
            f"CALL puts in {options.call} to play on for a pot of {pot}. "
            f"{'RAISE puts in more, for others to match. ' * (not options.no_raise)}"
            "FOLD gives up. HINT advises."
        )
    more = f", and a {'raise' if options.bet else 'bet'} makes others pay or fold" * (not options.no_raise)
    return f"check {pot}", f"You owe nothing. CHECK stays in for free{more}. HINT advises."


def _deed(event: ev.Acted, rules: Rules | None) -> list[tuple[str, str]]:
    if event.all_in:
        return [
            (
                "all-in",
                "An all-in player bets no more, and can win only as much from each rival as they put in.",
            )
        ]
    match event.deed:
        case "small_blind" | "big_blind":
            return [
                ("blinds", "Blinds are forced bets that follow the button. The big one is the bet to call.")
            ]
        case "straddle":
            return [("straddle", "A straddle is a blind of twice the big one, and is now the bet to call.")]
        case "bring_in":
            return [("bring-in", "The worst face-up card must start the betting: that is the bring-in.")]
        case "draw":
            return [_clue(event.amount, rules)]
    return []


def _clue(drawn: int, rules: Rules | None) -> tuple[str, str]:
    plain = rules and (rules.ranking, rules.hole_cards, rules.board_cards) == (("high",), 5, 0)
    # Wild cards, or bounds on the discard, change what people keep.
    if rules and plain and not wild_text(rules) and rules.min_discard == 1 and rules.max_discard >= 3:
        return f"drew {drawn}", f"A draw is a clue. In a high game, {_CLUES[min(drawn, len(_CLUES) - 1)]}."
    aim = " Here it may be a high hand or a low one." if rules and len(rules.ranking) > 1 else ""
    return "drew", f"A draw is a clue: the fewer cards taken, the better the hand is likely to be.{aim}"


def rule_broken(move: mv.Move, hand: HandView | None) -> str:
    """Why the rules refused this move."""
    if hand is None or hand.me is None or hand.seats[hand.me].folded:
        return "You can move only while you hold cards. The next deal takes you in."
    options = hand.options
    if options is None:
        return "Players move one at a time, clockwise. Only folding may be done out of turn."
    if options.phase == "draw":
        if options.must_discard:
            return "One card must go before the betting goes on: DISCARD and its number."
        if isinstance(move, mv.Discard):
            return f"Name each card once, by the number before it. A draw here is {draw_text(hand.rules)}."
        return "Betting and drawing take turns. This is the draw: DISCARD some cards, or STAND."
    match move:
        case mv.Discard() if hand.rules.has_discard:
            return "This game has one discard, and you are asked for it when it is due."
        case mv.Discard() if not hand.rules.has_draw:
            return "This game has no draw: you play the cards that you are dealt."
        case mv.Discard():
            return "Cards are swapped only in the draw, after a round of betting is over."
        case _ if options.phase == "pay":
            return "That face-up card has a fixed price: CALL pays it, or you FOLD."
        case mv.Check():
            return "To check is to pass without paying. Facing a bet, you must match it, raise it or fold."
        case mv.Call():
            return "A call matches the bet exactly. CALL alone works out the amount."
        case mv.Bet() if options.bet:
            return "BET opens a round. After that, putting in more is a RAISE."
    if options.no_raise:
        return _NO_RAISE[options.no_raise]
    return _BET_SIZES[hand.rules.limit]


def hint_text(hand: HandView, move: mv.Move, chance: float, *, for_prizes: bool = False) -> str:
    options = hand.options
    assert options and hand.me is not None
    lines = [f"Hint: {styled(Style.COMMAND, _typed(move, hand, options))}{_kept(move, hand)}."]
    after = "After that draw, your" if options.phase == "draw" else "Your"
    halves = ", counting a split as half" if len(hand.rules.ranking) > 1 else ""
    lines.append(
        f"{after} winning chance is about {chance:.0%}{halves}, going by how the others have played."
    )
    if options.bring_in:
        lines.append(f"Pot odds don't apply: the bring-in of {options.call} is forced, even if you fold.")
    elif options.phase != "draw" and options.call:
        pot = _winnable(hand)
        needed = options.call / (pot + options.call)
        lines.append(
            f"Pot odds: it costs {options.call} to play for {pot}, "
            f"so a call must win {needed:.0%} of the time."
        )
        if isinstance(move, mv.Fold) != (chance < needed):
            lines.append(_why_not_the_odds(hand, options.call, for_prizes))
    elif options.phase != "draw":
        lines.append(f"Pot odds: it costs nothing to stay in for the pot of {hand.pot}.")
    return "\n".join(lines)


def _why_not_the_odds(hand: HandView, call: int, for_prizes: bool) -> str:
    assert hand.me is not None
    me = hand.seats[hand.me]
    rivals = [seat for seat in hand.seats if seat is not me and not seat.folded]
    if call < me.stack and any(seat.stack for seat in rivals):
        return f"The betting still to come{', or the chase for a prize,' * for_prizes} tips it the other way."
    prizes = " The chase for a prize counts too." * for_prizes
    return f"That chance is only an estimate, and the hint doesn't go by it alone.{prizes}"


def _winnable(hand: HandView) -> int:
    """The pot, less what the player on turn is too short to win."""
    assert hand.options and hand.me is not None
    me = hand.seats[hand.me]
    if hand.options.call < me.stack:
        return hand.pot
    return sum(min(seat.stake, me.stake + me.stack) for seat in hand.seats)


def _thrown(move: mv.Discard, hand: HandView) -> list[int]:
    held = hand.seats[hand.me or 0].cards
    return sorted([*move.positions, *(held.index(card) + 1 for card in move.cards)])


def _kept(move: mv.Move, hand: HandView) -> str:
    if not isinstance(move, mv.Discard) or not (thrown := _thrown(move, hand)):
        return ""
    kept = [card for place, card in enumerate(hand.seats[hand.me or 0].cards, 1) if place not in thrown]
    return f", keeping {cards(kept)}" if kept else ""


def _typed(move: mv.Move, hand: HandView, options: mv.Options) -> str:
    match move:
        case mv.Discard():
            thrown = _thrown(move, hand)
            return f"DISCARD {' '.join(map(str, thrown))}" if thrown else "STAND"
        case mv.RaiseTo(chips):
            return f"{'RAISE' if options.bet else 'BET'} {chips - options.bet}"
        case mv.Bet(chips) | mv.RaiseBy(chips):
            return f"{'RAISE' if options.bet else 'BET'} {chips}"
        case mv.AllIn():
            return "ALLIN"
        case mv.Fold():
            return "FOLD"
    return f"CALL {options.call}" if options.call else "CHECK"
