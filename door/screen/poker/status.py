"""A poker table as it stands, in lines: the answers to HAND, POT, TURN and SCAN."""

from door._bot_marks import unmarked
from door.games.contract import Player
from door.games.poker.view import ChairView, HandView, TableView
from door.screen.marks import Style, cards, styled
from door.screen.poker.lines import board_text, hand_line, pot_name, turn_line
from door.screen.poker.rules import summary
from door.words import capital, count, listed


def hand_text(table: TableView) -> str:
    hand = table.hand
    if hand is None:
        return "No hand is in play."
    if hand.me is None:
        return "You aren't in this hand."
    seat = hand.seats[hand.me]
    if seat.folded:
        return "You have folded."
    return "\n".join([*_board_lines(hand), hand_line(seat.cards, seat.up, seat.name)])


def _board_lines(hand: HandView) -> list[str]:
    boards = {"Board": hand.board, "Second board": hand.second_board}
    return [f"{label}: {board_text(board, hand.rules.arms)}" for label, board in boards.items() if board]


def up_cards_text(table: TableView, name: str | None) -> str:
    """What everyone can see of one player's cards, or of all."""
    hand = table.hand or table.last_hand
    if hand is None:
        return "No hand is in play."
    seats = [seat for seat in hand.seats if name is None or same_name(seat.player, name)]
    if not seats:
        return f"No player named {name} is in this hand: {listed([s.player.name for s in hand.seats])} are."
    lines = _board_lines(hand)
    for seat in seats:
        up = seat.cards if seat.shown else tuple(dict.fromkeys(seat.up + seat.bared))
        down = f"{len(seat.cards) - len(up)} face down" if len(seat.cards) > len(up) else ""
        shown = ", and ".join(filter(None, [cards(up), down]))
        if seat.folded:
            shown = f"folded, showing {cards(up)}" if up else "folded"
        lines.append(f"{styled(Style.NAME, seat.player.name)}: {shown}")
    return "\n".join(lines)


def same_name(player: Player, typed: str) -> bool:
    name = player.name.casefold()
    return typed.casefold() in (name, name.removesuffix("[ai]"), unmarked(name))


def pot_text(table: TableView) -> str:
    hand = table.hand
    if hand is None:
        return "Pot: 0. No hand is in play."
    lines = [f"Pot: {hand.pot}."]
    if hand.me is not None:
        seat = hand.seats[hand.me]
        lines[0] += f" You have put in {seat.stake}, and have {seat.stack} left."
    if len(hand.pots) > 1:
        for number, pot in enumerate(hand.pots):
            names = listed([hand.seats[index].player.name for index in pot.contenders])
            lines.append(f"  {capital(pot_name(number))} holds {pot.chips}, for {names}.")
    return "\n".join(lines)


def phase_word(hand: HandView) -> str:
    return "discard" if hand.phase == "draw" and hand.rules.has_discard else hand.phase


def turn_text(table: TableView, now: float) -> str:
    seconds = table.seconds_left(now)
    held = " The clock is held." if table.held_at is not None else ""
    hand = table.hand
    if hand is None:
        if table.comforts.status:
            return f"{table.comforts.status}." + (f" {count(seconds, 'second')} left." if seconds else "")
        if seconds is None and table.comforts.tournament:
            return f"Table {table.number} waits for the rest of its tournament."
        if seconds is None:
            resting = any(chair.sitting_out or not chair.chips for chair in table.chairs)
            advice = " Those seated can SITIN or REBUY." * resting
            return f"Table {table.number} is waiting for players.{advice}{held}"
        return f"The next hand starts in {count(seconds, 'second')}.{held}"
    if table.comforts.twice_pause_s:
        left = count(seconds or 0, "second")
        return f"The hands are turned up. Those who are in have {left} to agree with TWICE.{held}"
    if hand.phase == "runout":
        return f"The hands are turned up, and the cards are being dealt.{held}"
    if hand.actor is None:
        return "The hand is over, and is being verified."
    left = f"{count(seconds or 0, 'second')} left.{held}"
    if hand.options:
        return f"{turn_line(hand.options, hand.pot)}\n{left}"
    return f"Waiting for {hand.seats[hand.actor].player.name} to {phase_word(hand)}. {left}"


def heading(table: TableView) -> str:
    practice = ", private" if table.comforts.private else ", for practice" if table.practice else ""
    if briefing := table.comforts.tournament:
        practice = f", in tournament {briefing.number}"
    return f"{styled(Style.HEADING, f'Table {table.number}')}: {summary(table.rules)}{practice}."


def listing_text(table: TableView) -> str:
    names = [chair.player.name for chair in table.chairs if not chair.gone]
    return f"{heading(table)}\n  {len(names)} of {table.rules.max_players} seats: {', '.join(names)}"


def seats_text(table: TableView) -> str:
    rules = table.rules
    pace = f"{count(rules.wait_s, 'second')} a turn, {rules.delay_s} between hands."
    state = (
        f"Hand {table.hand.id} is in play. Pot: {table.hand.pot}." if table.hand else "No hand is in play."
    )
    width = max((len(chair.player.name) for chair in table.chairs), default=0)
    seats = [
        f"  {chair.player.name:<{width}} {chair.chips:>7}  {_notes(table, chair)}".rstrip()
        for chair in table.chairs
    ]
    return "\n".join([heading(table), f"{state} {pace}", *seats])


def _notes(table: TableView, chair: ChairView) -> str:
    notes = {
        "dealer": chair.player == table.dealer,
        "sitting out": chair.sitting_out,
        "line dropped": chair.dropped,
        "waiting for the big blind": chair.waiting,
        "has left": chair.gone,
    }
    for index, seat in enumerate(table.hand.seats if table.hand else ()):
        if table.hand and seat.player == chair.player:
            notes |= {
                "button": index == len(table.hand.seats) - 1,
                f"in for {seat.stake}": not seat.folded,
                "folded": seat.folded,
                "all-in": not seat.stack and not seat.folded,
                f"to {phase_word(table.hand)}": index == table.hand.actor,
            }
    return ", ".join(note for note, holds in notes.items() if holds)
