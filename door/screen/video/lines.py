"""A machine's events and pay table, as lines of text."""

from collections.abc import Sequence

from door.cards.card import Cards, rank_name
from door.games.contract import Event
from door.games.video import events as ev
from door.games.video.paytable import PayTable
from door.screen.canvas import cells_of
from door.screen.marks import Style, card, cards, styled
from door.screen.table_lines import Reader, tells
from door.words import count, listed

HOLD_MOVES = "HOLD cards by number (HOLD 2 4 5, or just 245), HOLD NONE or STAND"
DEAL_MOVES = "DEAL (or just D), BET 1-5, or QUIT"


def money(amount: int, practice: bool) -> str:
    return f"{amount:,} {'credit' if practice else 'chip'}{'s' * (amount != 1)}"


def pay_rows(table: PayTable) -> list[tuple[str, list[int], list[int]]]:
    """Each row's name, its pays for one to five units, and the lines that share it."""
    rows: dict[tuple[str, tuple[int, ...]], list[int]] = {}
    for index, line in enumerate(table.lines):
        rows.setdefault((line.name, tuple(line.pays(units) for units in range(1, 6))), []).append(index)
    return [(name, list(pays), indexes) for (name, pays), indexes in rows.items()]


def wild_words(table: PayTable) -> str:
    wilds = [rank_name(rank, plural=True) if rank else "deuces" for rank in sorted(table.wild_ranks)] + [
        "the joker"
    ] * table.jokers
    return f"{listed(wilds)} wild" if wilds else ""


def pays_text(table: PayTable) -> str:
    """Within 80 columns: a name too long for its row goes above it."""
    rows = [("Units bet", [1, 2, 3, 4, 5]), *((name, pays) for name, pays, _ in pay_rows(table))]
    figures = max(len(str(max(pays))) for _, pays in rows) + 2
    widths = [len(cells_of(name)) for name, _ in rows]
    names = max(width for width in widths if width <= 77 - 5 * figures)
    lines = []
    for (name, pays), width in zip(rows, widths, strict=True):
        lead = name + " " * (names - width) if width <= names else f"{name}\n  {' ' * names}"
        lines.append(lead + "".join(f"{pay:>{figures}}" for pay in pays))
    return "\n".join(f"  {line}" for line in [styled(Style.QUIET, lines[0]), *lines[1:]])


def jackpot_text(table: PayTable, unit_chips: int, pool: int) -> str:
    line = table.lines[table.top_line]
    return f"Jackpot: {line.pays(5) * unit_chips + pool:,} chips, for {line.name} at five units."


def rules_text(table: PayTable, unit: str) -> str:
    wild = wild_words(table)
    title = f"{styled(Style.HEADING, table.name)}{f', with {wild}' if wild else ''}."
    steps = "You get five cards, hold any, and draw once. The best line pays, in units:"
    return f"{title} Bet 1 to 5 units of {unit}.\n{steps}\n{pays_text(table)}"


def hand_line(hand: Cards, line: str, whose: str = "Your") -> str:
    held = " ".join(f"{place}:{card(each)}" for place, each in enumerate(hand, 1))
    return f"{styled(Style.HEADING, f'{whose} hand:')} {held}{f' ({line})' if line else ''}{Style.DRAWN}"


def hold_prompt() -> str:
    moves = styled(Style.COMMAND, "HOLD 2 4 5 (or just 245), HOLD NONE, STAND or HINT")
    return f"{styled(Style.TURN, 'Your turn to draw.')} {moves}."


def figures_text(figures: ev.Figures, practice: bool) -> str:
    if not figures.hands:
        return "no hands yet."
    lost = figures.hands - figures.wins
    losses = f"{lost} loss{'es' * (lost != 1)}"
    pace = f", {figures.hands * 3600 / figures.seconds:,.0f} hands an hour" if figures.seconds >= 1 else ""
    return (
        f"{count(figures.hands, 'hand')}, {count(figures.wins, 'win')}, {losses}{pace}.\n"
        f"  Bet {figures.bet:,} and paid {figures.paid:,}: a return of {figures.paid / figures.bet:.1%}. "
        f"Mistakes cost {figures.mistakes:,.2f} {'credits' if practice else 'chips'}."
    )


def history_line(hand_id: int, events: Sequence[Event], net: int, reader: Reader) -> str:
    dealt, drawn = events
    assert isinstance(dealt, ev.VideoDealt) and isinstance(drawn, ev.VideoDrawn)
    result = styled(Style.WIN, f"paid {drawn.pay}") if drawn.pay else f"lost {drawn.wager}"
    notes = ", ".join(filter(None, [drawn.line, "practice" * reader.practice]))
    line = f"Hand {hand_id}: {result}, {cards(dealt.cards)} to {cards(drawn.cards)}"
    return f"{line} ({notes})" if notes else line


@tells(ev.MachineOn)
def _on(event: ev.MachineOn, reader: Reader) -> str:
    table = event.table
    about = ", ".join(filter(None, [table.name, wild_words(table), "for practice" * reader.practice]))
    unit = "" if reader.practice else f" A unit is {money(event.unit_chips, False)}."
    lines = [f"Table {reader.table} is your video poker machine: {about}.{unit}"]
    lines += [] if reader.sees_picture else [pays_text(table)]
    lines += [] if event.pool is None else [jackpot_text(table, event.unit_chips, event.pool)]
    start = f"D deals at {count(event.units, 'unit')}, BET 1-5 changes that, and QUIT leaves."
    return "\n".join([*lines, f"You have {money(event.funds, reader.practice)}. {start}"])


@tells(ev.PaysChanged)
def _pays_changed(event: ev.PaysChanged, reader: Reader) -> str:
    words = f"The sysop has changed this machine. A unit is {money(event.unit_chips, reader.practice)}."
    return styled(Style.WARNING, words) + ("" if reader.sees_picture else f"\n{pays_text(event.table)}")


@tells(ev.UnitsSet)
def _units_set(event: ev.UnitsSet, reader: Reader) -> str:
    bet = f"{count(event.units, 'unit')}, {money(event.chips, reader.practice)}"
    return f"The bet is {bet}.{' D deals.' * (event.player.id == reader.player)}"


@tells(ev.CreditsReset)
def _reset(event: ev.CreditsReset, reader: Reader) -> str:
    return f"The credits are reset to {event.credits:,}."


def _whose(player: int, name: str, reader: Reader) -> str:
    return "Your" if player == reader.player else f"{name}'s"


@tells(ev.VideoDealt)
def _dealt(event: ev.VideoDealt, reader: Reader) -> str:
    heading = styled(Style.HEADING, f"Hand {event.hand_id}: {event.game}.")
    hand = hand_line(event.cards, event.line, _whose(event.player.id, event.player.name, reader))
    return f"{heading} {reader.does(event.player, 'bet')} {event.wager}.\n{hand}"


@tells(ev.HoldWanted)
def _hold_wanted(event: ev.HoldWanted, reader: Reader) -> str:
    return hold_prompt()


@tells(ev.VideoDrawn)
def _drawn(event: ev.VideoDrawn, reader: Reader) -> str:
    player = event.player
    holder = "The house makes the best hold:" if event.by_house else reader.does(player, "hold")
    if event.pay:
        jackpot = ": the jackpot" if event.jackpot else ""
        result = styled(Style.WIN, f"{player.name} wins {event.pay} with {event.line}{jackpot}.")
    else:
        result = f"No win: {event.why_nothing}." if event.why_nothing else "No win."
    hand = hand_line(event.cards, event.line, _whose(player.id, player.name, reader))
    return f"{holder} {cards(event.held) or 'nothing'}.\n{hand}\n{result}"


@tells(ev.DealWanted)
def _deal_wanted(event: ev.DealWanted, reader: Reader) -> str:
    return styled(Style.QUIET, f"You have {money(event.funds, reader.practice)}. D deals again.")


@tells(ev.MachineOff)
def _off(event: ev.MachineOff, reader: Reader) -> str:
    lines = ["The machine has stood idle, and switches off. VIDEO starts another."] * event.idle
    if reader.preferences.figures and event.figures.hands:
        lines.append(f"At this machine: {figures_text(event.figures, reader.practice)}")
    return "\n".join(lines)
