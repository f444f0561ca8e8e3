"""A private table's events and ledger, and those of any table's comforts, as lines of text."""

from collections.abc import Iterator

from door.games.poker import _night_events as ev
from door.games.poker.view import TableView
from door.screen._invites import code_line
from door.screen.marks import Style, styled
from door.screen.poker.rules import stakes_text, summary
from door.screen.table_lines import Reader, tells
from door.words import count, listed, time_span


def ledger_text(ledger: ev.Ledger, number: int) -> str:
    return ledger_lines(ledger, f"table {number}, night {ledger.night}")


def ledger_lines(ledger: ev.Ledger, whose: str) -> str:
    width = max(len(name) for name in ("Player", *(row.player.name for row in ledger.rows)))
    heading = f"  {'Player':<{width}} {'Bought':>9} {'Cashed':>9} {'Stack':>9} {'Net':>9}"
    lines = [
        styled(Style.HEADING, f"Ledger of {whose}:"),
        styled(Style.QUIET, heading),
    ]
    for row in ledger.rows:
        net = f"{row.net:+}" if row.net else "0"
        lines.append(f"  {row.player.name:<{width}} {row.bought:>9} {row.cashed:>9} {row.stack:>9} {net:>9}")
    lines.append(f"Total: {ledger.total}")
    lines += ["To square up:" if ledger.payments else "Everyone is square."]
    lines += [f"  {each.payer.name} hands {each.chips} to {each.payee.name}." for each in ledger.payments]
    return "\n".join(lines)


def night_notes(table: TableView) -> Iterator[str]:
    """What SCAN adds about one table."""
    comforts = table.comforts
    if comforts.rotation is not None:
        yield f"The game changes each orbit: {listed(comforts.rotation) or 'the button picks'}."
    if private := comforts.private:
        yield f"Night {private.night}. {private.host.name} is the host.{' It is locked.' * private.locked}"
        if private.asking:
            yield f"Waiting for the host's word: {listed([player.name for player in private.asking])}."
        if private.code:
            yield code_line(private.code)


@tells(ev.CodeSet)
def _code_set(event: ev.CodeSet, reader: Reader) -> str:
    if event.replaced:
        return f"{code_line(event.code)}\nThe old one no longer works. Those who gave it may stay."
    return (
        f"{code_line(event.code)}\n"
        "Friends type it at the Name: prompt, with no account, or JOIN with it.\n"
        "It plays for home chips, and chat stays at the table. HELP HOST has the rest."
    )


@tells(ev.NightBegan)
def _night_began(event: ev.NightBegan, reader: Reader) -> str:
    return styled(Style.HEADING, f"Night {event.number} begins at table {reader.table}.")


@tells(ev.NightEnding)
def _night_ending(event: ev.NightEnding, reader: Reader) -> str:
    return styled(Style.WARNING, f"{reader.does(event.by, 'end')} the night: this is the last hand.")


@tells(ev.NightEnded)
def _night_ended(event: ev.NightEnded, reader: Reader) -> str:
    return f"The night is over, and everyone is cashed out.\n{ledger_text(event.ledger, reader.table)}"


@tells(ev.HostChanged)
def _host_changed(event: ev.HostChanged, reader: Reader) -> str:
    return f"{reader.does(event.host, 'are', 'is')} now the host."


@tells(ev.Switched)
def _switched(event: ev.Switched, reader: Reader) -> str:
    verb, words = {
        ("approving", True): ("set", "seats and rebuys to wait for the host's word"),
        ("approving", False): ("let", "anyone with the code sit down and rebuy"),
        ("locked", True): ("lock", "the table: it takes no newcomers"),
        ("locked", False): ("unlock", "the table"),
        ("paused", True): ("pause", "the table: no new hand is dealt until RESUME"),
        ("paused", False): ("resume", "the game"),
    }[event.switch, event.on]
    return f"{reader.does(event.by, verb)} {words}."


@tells(ev.Asked)
def _asked(event: ev.Asked, reader: Reader) -> str:
    wish = (
        f"to add {count(event.chips, 'chip')}"
        if event.rebuy
        else f"for a seat with {count(event.chips, 'chip')}"
    )
    if event.player.id == reader.player:
        return f"You ask {wish}. It waits for a word from the host, {event.host.name}."
    command = f" {styled(Style.COMMAND, f'ADMIT {event.player.name}')} agrees." * (
        event.host.id == reader.player
    )
    return f"{reader.does(event.player, 'ask')} {wish}.{command}"


@tells(ev.Admitted)
def _admitted(event: ev.Admitted, reader: Reader) -> str:
    return f"{reader.does(event.by, 'admit')} you." if event.player.id == reader.player else ""


@tells(ev.NotAdmitted)
def _not_admitted(event: ev.NotAdmitted, reader: Reader) -> str:
    if event.player.id == reader.player:
        return f"You can't be admitted. {event.reason}"
    return f"{event.player.name} can't be admitted, and is told: {event.reason}"


@tells(ev.Booted)
def _booted(event: ev.Booted, reader: Reader) -> str:
    whom = "you" if event.player.id == reader.player else event.player.name
    advice = " NEWCODE stops them calling again under another name." * (event.by.id == reader.player)
    return f"{reader.does(event.by, 'boot')} {whom}{', after this hand' * event.after_hand}.{advice}"


@tells(ev.Staked)
def _staked(event: ev.Staked, reader: Reader) -> str:
    whose = "your" if event.player.id == reader.player else f"{event.player.name}'s"
    verb, way = ("add", "to") if event.chips > 0 else ("take", "from")
    later = ", from the next hand" * event.mid_hand
    return f"{reader.does(event.by, verb)} {count(abs(event.chips), 'chip')} {way} {whose} stack{later}."


@tells(ev.LevelsSet)
def _levels_set(event: ev.LevelsSet, reader: Reader) -> str:
    if not event.seconds:
        return f"{reader.does(event.by, 'stop')} the forced bets rising."
    return f"{reader.does(event.by, 'set')} the forced bets to rise every {time_span(event.seconds)}."


@tells(ev.LevelRose)
def _level_rose(event: ev.LevelRose, reader: Reader) -> str:
    return styled(Style.WARNING, f"The stakes go up: {stakes_text(event.rules)}.")


@tells(ev.BankOpened)
def _bank_opened(event: ev.BankOpened, reader: Reader) -> str:
    left = f"{count(event.seconds, 'second')} left"
    if event.player.id == reader.player:
        return styled(Style.WARNING, f"You are into your time bank: {left}.")
    return styled(Style.QUIET, f"{event.player.name} is into their time bank.")


@tells(ev.TimedOut)
def _timed_out(event: ev.TimedOut, reader: Reader) -> str:
    if event.player.id == reader.player:
        fate = "You still post blinds and antes" if event.tournament else "Your seat is kept"
        return styled(Style.WARNING, f"You ran out of time, and sit out. {fate}: SITIN brings you back.")
    return f"{reader.does(event.player, 'ran', 'ran')} out of time, and sits out."


@tells(ev.Away)
def _away(event: ev.Away, reader: Reader) -> str:
    if event.back:
        return f"{reader.does(event.player, 'are', 'is')} back."
    if event.player.id != reader.player:
        return f"{reader.does(event.player, 'are', 'is')} away, and is checked or folded until they return."
    return styled(
        Style.WARNING, "You stay in the tournament: you post blinds and antes, and are checked or folded."
    ) + ("\nAny move, SITIN or a new login brings you back. LOGOFF hangs up.")


@tells(ev.Redealing)
def _redealing(event: ev.Redealing, reader: Reader) -> str:
    return styled(
        Style.WARNING, "That hand is void. It is dealt again, from the stacks as they were before it."
    )


@tells(ev.Planned)
def _planned(event: ev.Planned, reader: Reader) -> str:
    if event.kind is None:
        return "You have no move chosen now."
    words = {
        "check": "check, unless somebody bets",
        "check/fold": "check if that is free, and otherwise fold",
        "call": f"call {event.chips}, unless the price changes",
        "call any": "call, whatever the price",
    }[event.kind]
    return f"On your turn you will {words}. NEXT OFF takes that back."


@tells(ev.PlanLapsed)
def _plan_lapsed(event: ev.PlanLapsed, reader: Reader) -> str:
    why = "the betting round is over" if event.price is None else f"the price is now {event.price}"
    return styled(Style.QUIET, f"Your NEXT {event.kind.upper()} is off: {why}.")


@tells(ev.WillStraddle)
def _will_straddle(event: ev.WillStraddle, reader: Reader) -> str:
    if event.on:
        return "You will straddle when you are next left of the big blind. STRADDLE again takes that back."
    return "You won't straddle."


@tells(ev.TwiceOffered)
def _twice_offered(event: ev.TwiceOffered, reader: Reader) -> str:
    wait = count(event.seconds, "second")
    return f"{styled(Style.COMMAND, 'TWICE')} runs two boards, if all who are in type it within {wait}."


@tells(ev.RotationSet)
def _rotation_set(event: ev.RotationSet, reader: Reader) -> str:
    how = (
        f"change each orbit: {listed(event.titles)}"
        if event.titles
        else "dealer's choice: the button picks each orbit"
    )
    return f"{reader.does(event.by, 'set')} the game to {how}."


@tells(ev.PickWanted)
def _pick_wanted(event: ev.PickWanted, reader: Reader) -> str:
    if event.player.id != reader.player:
        return f"{reader.does(event.player, 'pick')} the next game."
    choices = (
        f"{styled(Style.COMMAND, 'PICK')} and a name from GAMES, within {count(event.seconds, 'second')}"
    )
    return f"{styled(Style.TURN, 'Your pick:')} {choices}."


@tells(ev.GameChanged)
def _game_changed(event: ev.GameChanged, reader: Reader) -> str:
    lead = reader.does(event.picker, "pick") if event.picker else "The game is now"
    return f"{lead} {styled(Style.HEADING, summary(event.rules))}."
