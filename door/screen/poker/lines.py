"""Poker events as lines of text, for one reader."""

from door.cards.card import Cards, is_joker, rank_name, rank_of
from door.games.poker import events as ev
from door.games.poker._showdown_events import BestHand, Chances
from door.games.poker.moves import Options
from door.screen._hand_names import with_article as with_article
from door.screen.marks import Style, card, cards, styled
from door.screen.poker._showdown_lines import best_hand_text, chances_text
from door.screen.poker.banter import remark_text
from door.screen.poker.rules import setting_text, summary
from door.screen.table_lines import Reader, chips_text, tells
from door.words import capital, count


def hand_line(hole: Cards, up: Cards, name: str) -> str:
    if up:
        held = f"{cards(c for c in hole if c not in up)}, showing {cards(up)}"
    else:
        held = " ".join(f"{place}:{card(c)}" for place, c in enumerate(hole, 1))
    return f"{styled(Style.HEADING, 'Your hand:')} {held} ({name}){Style.DRAWN}"


def board_text(board: Cards, arms: tuple[tuple[int, ...], ...]) -> str:
    turned = [cards(board[place - 1] for place in arm if place <= len(board)) for arm in arms]
    return " or ".join(f"[{arm}]" for arm in turned if arm) or cards(board)


def turn_line(options: Options, pot: int) -> str:
    choices = styled(Style.COMMAND, options.choices())
    if options.phase == "draw":
        return f"{styled(Style.TURN, 'Your turn to draw.')} {choices}."
    owed = "Your up card must be paid for. " if options.phase == "pay" else ""
    owed = "You bring it in. " if options.bring_in else owed
    return f"{styled(Style.TURN, 'Your turn to bet.')} Pot: {pot}. {owed}{choices}."


def pot_name(number: int) -> str:
    return f"side pot {number}" if number else "the main pot"


@tells(ev.Seated)
def _seated(event: ev.Seated, reader: Reader) -> str:
    chips = (
        count(event.chips, "tournament chip") if event.tournament else chips_text(event.chips, event.practice)
    )
    if event.player.id != reader.player:
        return f"{reader.does(event.player, 'join')} table {reader.table} with {chips}."
    if event.opened:
        return f"Table {reader.table} is open: {summary(event.rules)}. You sit down with {chips} and deal."
    wait = "\nA hand is in play: you are dealt in from the next one." if event.mid_hand else ""
    return f"You join table {reader.table} with {chips}: {summary(event.rules)}.{wait}{_posting(event.posts)}"


def _posting(chips: int) -> str:
    return f"\nYou post {chips} to be dealt in. SITIN LATER waits for the big blind instead." if chips else ""


@tells(ev.Rebought)
def _rebought(event: ev.Rebought, reader: Reader) -> str:
    later = ", in play from the next hand" if event.mid_hand else ""
    return f"{reader.does(event.player, 'add')} {chips_text(event.chips, reader.practice)}{later}."


@tells(ev.Broke)
def _broke(event: ev.Broke, reader: Reader) -> str:
    advice = " REBUY buys more; until then you watch." if event.player.id == reader.player else ""
    return f"{reader.does(event.player, 'are', 'is')} out of chips.{advice}"


@tells(ev.SatOut)
def _sat_out(event: ev.SatOut, reader: Reader) -> str:
    if event.why == "dropped":
        return f"{styled(Style.NAME, event.player.name)}'s line has dropped. Their seat is kept for a while."
    why = {
        "asked": "",
        "stakes": ", as the forced bets went up",
        "wait": ", as turns were cut short",
        "idle": f", after {event.hands} hands without a move",
    }
    text = f"{reader.does(event.player, 'sit')} out from the next hand{why[event.why]}."
    return styled(Style.WARNING, f"{text} SITIN deals you in.") if event.player.id == reader.player else text


@tells(ev.SatIn)
def _sat_in(event: ev.SatIn, reader: Reader) -> str:
    if event.holding:
        return f"{reader.does(event.player, 'are', 'is')} back in the hand."
    when = "their big blind" if event.later else "the next hand"
    if event.player.id != reader.player:
        return f"{reader.does(event.player, 'are', 'is')} in from {when}."
    if event.later:
        return f"You are in from your big blind: {summary(event.rules)}. SITIN posts one instead."
    return f"You are in from the next hand: {summary(event.rules)}.{_posting(event.posts)}"


@tells(ev.AiStackCut)
def _ai_stack_cut(event: ev.AiStackCut, reader: Reader) -> str:
    chips = count(event.chips, "chip")
    return f"{reader.does(event.player, 'play')} only {chips}: the AIs are near their day's limit on losses."


@tells(ev.OverAiCap)
def _over_ai_cap(event: ev.OverAiCap, reader: Reader) -> str:
    chips = count(event.chips, "chip")
    return f"{reader.does(event.player, 'hand')} back {chips}, over the day's limit on winnings from the AIs."


@tells(ev.DealerChanged)
def _dealer_changed(event: ev.DealerChanged, reader: Reader) -> str:
    if event.dealer is None:
        return f"Table {reader.table} has no dealer now. DEALER ON takes the role."
    return f"{reader.does(event.dealer, 'are', 'is')} now the dealer."


@tells(ev.RulesChanged)
def _rules_changed(event: ev.RulesChanged, reader: Reader) -> str:
    settings = "; ".join(dict.fromkeys(setting_text(event.after, key) for key in event.keys))
    when = ", from the next hand" if event.mid_hand else ""
    return f"{reader.does(event.by, 'set')} the table{when}: {settings}."


@tells(ev.HandDue)
def _hand_due(event: ev.HandDue, reader: Reader) -> str:
    wait = count(event.seconds, "second")
    if not event.first:
        return styled(Style.QUIET, f"The next hand starts in {wait}.")
    company = " An AI sits in if nobody joins." if event.ai_will_fill else ""
    return f"The first hand starts in {wait} (DEAL starts it now).{company}"


@tells(ev.ShortHanded)
def _short_handed(event: ev.ShortHanded, reader: Reader) -> str:
    if not event.missing:
        return f"Table {reader.table} waits for a caller to SITIN or REBUY."
    why = " The AIs won't join: a player here has won today's limit from them." if event.ai_capped else ""
    return f"Table {reader.table} waits for {count(event.missing, 'more player')}.{why}"


@tells(ev.ClockHeld)
def _held(event: ev.ClockHeld, reader: Reader) -> str:
    return f"{reader.does(event.by, 'hold')} the clock, for at most {count(event.most_s, 'second')}."


@tells(ev.ClockReleased)
def _released(event: ev.ClockReleased, reader: Reader) -> str:
    return f"{'The hold has run out. ' if event.expired else ''}The clock runs again."


@tells(ev.TimeWarning)
def _warning(event: ev.TimeWarning, reader: Reader) -> str:
    return styled(Style.WARNING, f"{count(event.seconds, 'second')} left.")


@tells(ev.Hurried)
def _hurried(event: ev.Hurried, reader: Reader) -> str:
    mine = event.player.id == reader.player
    whom = ("yourself" if event.by == event.player else "you") if mine else event.player.name
    text = f"{reader.does(event.by, 'hurry', 'hurries')} {whom}: {count(event.seconds, 'second')} left."
    return styled(Style.WARNING, text) if mine else text


@tells(ev.HandBegan)
def _began(event: ev.HandBegan, reader: Reader) -> str:
    antes = f" Everyone antes {event.ante}." if event.ante else ""
    button = f" {reader.does(event.button, 'have', 'has')} the button."
    return styled(Style.HEADING, f"Hand {event.hand_id} at table {reader.table}.") + antes + button


@tells(ev.CardsHeld)
def _cards_held(event: ev.CardsHeld, reader: Reader) -> str:
    return hand_line(event.hole, event.up, event.name)


@tells(ev.UpCards)
def _up_cards(event: ev.UpCards, reader: Reader) -> str:
    hands = ", ".join(f"{styled(Style.NAME, player.name)} {cards(up)}" for player, up in event.hands)
    return f"{capital(event.street) or 'Face up'}: {hands}"


@tells(ev.BoardDealt)
def _board(event: ev.BoardDealt, reader: Reader) -> str:
    if event.stands_in:
        return f"The deck is short, so the last card is shared: {cards(event.board)}"
    first = event.board[0]
    wild = (
        f" ({rank_name(rank_of(first), plural=True)} are wild)" if event.wild and not is_joker(first) else ""
    )
    drawn = "" if event.arms else Style.DRAWN
    return f"{capital(event.street) or 'Board'}: {board_text(event.board, event.arms)}{wild}{drawn}"


@tells(ev.ExtraCard)
def _extra_card(event: ev.ExtraCard, reader: Reader) -> str:
    return f"{reader.does(event.player, 'get')} an extra card for the {card(event.earned_by)}."


@tells(ev.Unqualified)
def _unqualified(event: ev.Unqualified, reader: Reader) -> str:
    pair = rank_name(event.pair_needed, plural=True)
    return f"{reader.does(event.player, 'are', 'is')} folded, with less than a pair of {pair}."


@tells(ev.Redealt)
def _redealt(event: ev.Redealt, reader: Reader) -> str:
    cause = "Nobody opens" if event.why == "unopened" else "Nobody has enough to stay"
    return f"{cause}, so the cards are dealt again for the same pot."


@tells(ev.Reshuffled)
def _reshuffled(event: ev.Reshuffled, reader: Reader) -> str:
    return styled(Style.QUIET, "The deck runs out, and the earlier discards are shuffled in.")


@tells(ev.Acted)
def _acted(event: ev.Acted, reader: Reader) -> str:
    player, amount = event.player, event.amount
    mine = player.id == reader.player
    match event.deed:
        case "fold" | "check":
            text = reader.does(player, event.deed)
        case "draw":
            text = (
                f"{reader.does(player, 'draw')} {amount}" if amount else f"{reader.does(player, 'stand')} pat"
            )
        case "raise":
            called = amount - event.raised
            if called:
                text = f"{reader.does(player, 'call')} {called} and raise{'s' * (not mine)} {event.raised}"
            else:
                text = f"{reader.does(player, 'raise')} {event.raised}"
        case "bring_in":
            text = f"{reader.does(player, 'bring')} it in for {amount}"
        case "small_blind" | "big_blind" | "straddle":
            text = f"{reader.does(player, 'post')} the {event.deed.replace('_', ' ')}, {amount}"
        case _:
            text = f"{reader.does(player, event.deed)} {amount}"
    return f"{text}, all-in." if event.all_in else f"{text}."


@tells(ev.Returned)
def _returned(event: ev.Returned, reader: Reader) -> str:
    return styled(Style.QUIET, f"{reader.does(event.player, 'take')} back {event.chips}, uncalled.")


@tells(ev.TurnBegan)
def _turn_began(event: ev.TurnBegan, reader: Reader) -> str:
    if event.player.id == reader.player or event.player.is_ai or reader.sees_picture:
        return ""
    return styled(Style.QUIET, f"Waiting for {event.player.name} to {event.phase}.")


@tells(ev.YourTurn)
def _your_turn(event: ev.YourTurn, reader: Reader) -> str:
    return turn_line(event.options, event.pot)


@tells(ev.Shown)
def _shown(event: ev.Shown, reader: Reader) -> str:
    return f"{reader.does(event.player, 'show')} {cards(event.hole)} ({event.name})."


tells(ev.Remarked)(remark_text)
tells(Chances)(chances_text)
tells(BestHand)(best_hand_text)


@tells(ev.Won)
def _won(event: ev.Won, reader: Reader) -> str:
    source = "" if event.pot is None else f" from {pot_name(event.pot)}"
    hand = f" with {with_article(event.name)}" if event.name else ""
    return styled(
        Style.WIN, f"{event.player.name} wins {event.chips}{source}{hand}{', a split' * event.shared}."
    )
