"""A tournament's events as lines of text. They come with no table's label, so most name it."""

from door.games.tournament import events as ev
from door.screen._invites import code_line
from door.screen.marks import Style, styled
from door.screen.poker._night_lines import ledger_lines
from door.screen.poker.rules import stakes_text
from door.screen.table_lines import Reader, tells
from door.screen.tournament._words import entry_chips, ordinal, prizes_text, start_text, term_text, terms_text
from door.words import capital, count, listed

# In a big field a line for everyone would drown the play.
_EACH_TOLD = 30
_THEN_EVERY = 50


def _number(reader: Reader) -> int:
    return abs(reader.table)


def _name(reader: Reader) -> str:
    return f"tournament {_number(reader)}"


def _heading(reader: Reader) -> str:
    return styled(Style.HEADING, capital(_name(reader)))


def _command(words: str) -> str:
    return styled(Style.COMMAND, words)


@tells(ev.Announced)
def _announced(event: ev.Announced, reader: Reader) -> str:
    terms, chips = event.terms, entry_chips(event.terms.buy_in, bool(event.code))
    kind = ", a sit-and-go" * event.sit_and_go
    lines = [
        f"{_heading(reader)} is open{kind}: {terms.game.title}, for {chips}.",
        f"{capital(terms_text(terms))}.",
    ]
    if event.code:
        lines += [code_line(event.code), "Friends type it at the Name: prompt, or JOIN with it."]
    if event.sit_and_go:
        ais = ", with AIs in the empty seats" * bool(terms.game.max_ai)
        lines.append(f"It begins when full. {_command('BEGIN')} starts it now{ais}.")
    else:
        lines.append(f"{_command('BEGIN')} starts it now. BEGIN IN 10m or BEGIN AT 20:00 sets a time.")
    return "\n".join([*lines, styled(Style.QUIET, "HELP TOURNEYS lists what a host can set.")])


@tells(ev.Registered)
def _registered(event: ev.Registered, reader: Reader) -> str:
    mine = event.player.id == reader.player
    if not mine and event.entrants > _EACH_TOLD:
        milestone = event.how == "entered" and event.entrants % _THEN_EVERY == 0
        return f"{_heading(reader)} has {event.entrants} entrants." * milestone
    deed = {
        "entered": f"{reader.does(event.player, 'register')} for",
        "confirmed": f"{reader.does(event.player, 'accept')} the new terms of",
        "reentered": reader.does(event.player, "re-enter"),
    }[event.how]
    cost = f", for {entry_chips(event.paid, reader.private)}" * mine
    return f"{deed} {_name(reader)}{cost}. It has {count(event.entrants, 'entrant')}."


@tells(ev.Unregistered)
def _unregistered(event: ev.Unregistered, reader: Reader) -> str:
    refund = f", with {entry_chips(event.refund, reader.private)} refunded" * (
        event.player.id == reader.player
    )
    if event.unconfirmed:
        lead = reader.does(event.player, "didn't", "didn't")
        return f"{lead} accept the new terms, so {_name(reader)} begins a player short{refund}."
    return f"{reader.does(event.player, 'leave')} {_name(reader)}{refund}."


@tells(ev.TermsChanged)
def _terms_changed(event: ev.TermsChanged, reader: Reader) -> str:
    terms = "; ".join(dict.fromkeys(term_text(event.terms, key) for key in event.keys))
    text = f"{reader.does(event.by, 'set')} {_name(reader)}: {terms}."
    if any(player.id == reader.player for player in event.to_confirm):
        cost = entry_chips(event.terms.cost, reader.private)
        advice = f"REGISTER {_number(reader)} accepts that, at {cost} in all. If you don't, you are refunded."
        return f"{text}\n{styled(Style.WARNING, advice)}"
    if event.to_confirm and event.by.id == reader.player:
        return f"{text}\n{count(len(event.to_confirm), 'entrant')} must REGISTER again to accept that."
    return text


@tells(ev.StartSet)
def _start_set(event: ev.StartSet, reader: Reader) -> str:
    return f"{_heading(reader)} begins {start_text(event.at, event.seconds, event.zone)}."


@tells(ev.Began)
def _began(event: ev.Began, reader: Reader) -> str:
    field = f"{count(event.entrants, 'entrant')} at {count(event.tables, 'table')}"
    return (
        f"{_heading(reader)} begins, with {field}.\n"
        f"Each has {count(event.stack, 'tournament chip')}. Level 1: {stakes_text(event.rules)}.\n"
        f"Prizes: {prizes_text(event.prizes)}. {_command('STANDINGS')} shows how it stands."
    )


@tells(ev.Cancelled)
def _cancelled(event: ev.Cancelled, reader: Reader) -> str:
    why = {
        "host": f" by {event.by}",
        "sysop": f" by the sysop, {event.by}",
        "too_few": ", as it has fewer than two entrants",
        "too_few_for_prizes": ", as it has fewer entrants than prizes",
        "expired": ", as it never began",
    }[event.cause]
    return styled(Style.WARNING, f"{capital(_name(reader))} is cancelled{why}. Everyone is refunded.")


@tells(ev.LevelBegan)
def _level_began(event: ev.LevelBegan, reader: Reader) -> str:
    level = f"Level {event.level + 1} of {_name(reader)}"
    return styled(Style.WARNING, f"{level}, from the next hand: {stakes_text(event.rules)}.")


@tells(ev.EntryClosed)
def _entry_closed(event: ev.EntryClosed, reader: Reader) -> str:
    field = count(event.entrants, "entrant")
    return f"Entry to {_name(reader)} closes, with {field}. Prizes: {prizes_text(event.prizes)}."


@tells(ev.KnockedOut)
def _knocked_out(event: ev.KnockedOut, reader: Reader) -> str:
    if event.player.id != reader.player:
        return ""  # Their own table is told.
    again = f" {_command(f'REGISTER {_number(reader)}')} buys you back in until then." * event.may_reenter
    return f"You are out of {_name(reader)}. Your place is known when entry closes.{again}"


@tells(ev.BountyWon)
def _bounty_won(event: ev.BountyWon, reader: Reader) -> str:
    if reader.player not in (event.player.id, event.beaten.id):
        return ""
    whose = "your" if event.beaten.id == reader.player else f"{event.beaten.name}'s"
    return (
        f"{reader.does(event.player, 'take')} {entry_chips(event.chips, reader.private)} of {whose} bounty."
    )


@tells(ev.Finished)
def _finished(event: ev.Finished, reader: Reader) -> str:
    name, mine = event.player.name, event.player.id == reader.player
    if not mine and event.place > _EACH_TOLD:
        return f"{_heading(reader)} is down to {event.place - 1} players." * (
            event.place % _THEN_EVERY == 1 and not event.tied
        )
    prize, tie = entry_chips(event.prize, reader.private), ", in a tie" * event.tied
    if event.place == 1:
        return styled(Style.WIN, f"{name} wins the tournament{tie}, and {prize}.")
    text = f"{name} finishes {ordinal(event.place)} in {_name(reader)}{tie}"
    return styled(Style.WIN, f"{text}, and wins {prize}.") if event.prize else f"{text}."


@tells(ev.HandForHand)
def _hand_for_hand(event: ev.HandForHand, reader: Reader) -> str:
    if event.on:
        return f"{_heading(reader)} is one place from the prizes, so its tables play hand for hand."
    return f"{_heading(reader)} no longer plays hand for hand."


@tells(ev.FinalTable)
def _final_table(event: ev.FinalTable, reader: Reader) -> str:
    return f"{_heading(reader)} is down to its final table."


@tells(ev.ChopOffered)
def _chop_offered(event: ev.ChopOffered, reader: Reader) -> str:
    shares = ", ".join(f"{player.name} {chips}" for player, chips in event.shares)
    text = f"{reader.does(event.player, 'agree')} to a deal. By ICM it would now pay: {shares}."
    if not event.awaited:
        return f"{text}\nEveryone has agreed. It is made on the stacks after any hand in play."
    if any(player.id == reader.player for player in event.awaited):
        return f"{text}\n{_command('CHOP')} accepts, and {_command('CHOP NO')} declines."
    return f"{text}\nPlay goes on while it waits for {listed([player.name for player in event.awaited])}."


@tells(ev.ChopOff)
def _chop_off(event: ev.ChopOff, reader: Reader) -> str:
    if event.player is None:
        return "The deal is off, as a player has gone out. CHOP offers another."
    return f"{reader.does(event.player, 'decline')} the deal, so play goes on."


@tells(ev.Shared)
def _shared(event: ev.Shared, reader: Reader) -> str:
    how = f"is ended by the sysop, {event.killed_by}" if event.killed_by else "ends in a deal"
    return f"{_heading(reader)} {how}. The rest of the pool is shared by ICM."


@tells(ev.Paused)
def _paused(event: ev.Paused, reader: Reader) -> str:
    if event.by is None:
        return f"The pause in {_name(reader)} has run out, so play goes on."
    if event.on:
        return f"{reader.does(event.by, 'pause')} {_name(reader)}: no new hand is dealt until RESUME."
    return f"{reader.does(event.by, 'resume')} {_name(reader)}."


@tells(ev.Ended)
def _ended(event: ev.Ended, reader: Reader) -> str:
    text = f"{_heading(reader)} is over. STANDINGS {_number(reader)} shows every finish."
    return f"{text}\n{ledger_lines(event.ledger, _name(reader))}" if event.ledger else text
