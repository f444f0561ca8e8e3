"""A pai gow table's events as lines of text, for one reader."""

from collections.abc import Sequence

from door.cards.card import Cards
from door.games.contract import Event
from door.games.paigow import events as ev
from door.games.paigow.payouts import Payout
from door.games.paigow.view import Outturn, Showing
from door.screen.marks import Style, card, cards, styled
from door.screen.paigow.felt import felt_text, side_bets, summary, wagers_text
from door.screen.table_lines import Reader, result_text, tells
from door.settings.casino import CasinoTable
from door.words import count, listed

SET_MOVES = "SET two cards for the low hand (SET 24, or just 24), or HOUSE"
_BETS = {"main": "Main", "fortune": "Fortune", "push_ace": "Push Ace High", "envy": "Envy"}
_VERDICTS = {"win": "wins", "lose": "loses", "tie": "ties, which goes to the dealer"}


def bet_moves(config: CasinoTable) -> str:
    extras = " or ".join(side_bets(config).values())
    return f"BET {config.min_bet} or more to be dealt in, after any {extras}"


def hand_line(packet: Cards) -> str:
    held = " ".join(f"{place}:{card(each)}" for place, each in enumerate(packet, 1))
    return f"{styled(Style.HEADING, 'Your hand:')} {held}{Style.DRAWN}"


def showing_text(showing: Showing) -> str:
    setting = showing.setting
    return f"high {cards(setting.high)} ({showing.high_name}), low {cards(setting.low)} ({showing.low_name})"


def dealer_line(showing: Showing) -> str:
    return f"{styled(Style.HEADING, 'Dealer:')} {showing_text(showing)}"


def set_prompt() -> str:
    return f"{styled(Style.TURN, 'Your turn to set.')} {styled(Style.COMMAND, SET_MOVES)}."


def net_words(net: int) -> str:
    return f"wins {net}" if net > 0 else f"loses {-net}" if net else "breaks even"


def history_line(hand_id: int, events: Sequence[Event], net: int, reader: Reader) -> str:
    shown = events[-1]
    assert isinstance(shown, ev.RoundShown)
    mine = next(each for each in shown.showdown.outturns if each.player.id == reader.player).showing.setting
    result = result_text(net)
    return f"Hand {hand_id}: {result} with {cards(mine.high)} and {cards(mine.low)} (pai gow)"


@tells(ev.SeatTaken)
def _seat_taken(event: ev.SeatTaken, reader: Reader) -> str:
    if event.player.id != reader.player:
        return f"{reader.does(event.player, 'join')} table {reader.table}."
    lines = [f"You join table {reader.table}: {summary(event.config)}."]
    lines.append(
        "Split seven cards into five and two, to beat the dealer's. RULES has more."
        if reader.sees_picture
        else felt_text(event.config)
    )
    lines += ["A round is in play: you can bet once it is paid."] * event.mid_round
    return "\n".join([*lines, f"{styled(Style.COMMAND, bet_moves(event.config))}. STOP leaves."])


@tells(ev.FeltChanged)
def _felt_changed(event: ev.FeltChanged, reader: Reader) -> str:
    return styled(
        Style.WARNING, f"The sysop has changed this table: {summary(event.config)}. RULES has more."
    )


@tells(ev.Wagered)
def _wagered(event: ev.Wagered, reader: Reader) -> str:
    on = "" if event.kind == "main" else f" on {_BETS[event.kind]}"
    then = " Now BET your main wager." * (event.player.id == reader.player and not event.ready)
    return f"{reader.does(event.player, 'bet')} {event.chips}{on}.{then}"


@tells(ev.WagersReturned)
def _returned(event: ev.WagersReturned, reader: Reader) -> str:
    back = wagers_text(event.wagers)
    if not event.sits_out:
        return f"{reader.does(event.player, 'take')} back {back}."
    return f"{reader.does(event.player, 'sit')} this round out{f', with {back} returned' * bool(back)}."


@tells(ev.WindowOpened)
def _window(event: ev.WindowOpened, reader: Reader) -> str:
    return f"The deal comes when everyone has bet. {count(event.seconds, 'second')} left."


@tells(ev.RoundDealt)
def _dealt(event: ev.RoundDealt, reader: Reader) -> str:
    names = listed([player.name for player in event.players])
    line = f"{styled(Style.HEADING, f'Hand {event.hand_id} at table {reader.table}')}, for {names}."
    return f"{line}\n{dealer_line(event.dealer)}" if event.dealer else line


@tells(ev.PacketDealt)
def _packet(event: ev.PacketDealt, reader: Reader) -> str:
    return hand_line(event.cards)


@tells(ev.SetWanted)
def _set_wanted(event: ev.SetWanted, reader: Reader) -> str:
    return f"{set_prompt()}\n{count(event.seconds, 'second')} left."


@tells(ev.SetWarning)
def _warning(event: ev.SetWarning, reader: Reader) -> str:
    return styled(Style.WARNING, f"{count(event.seconds, 'second')} left. Then it is set the house way.")


@tells(ev.HandSet)
def _hand_set(event: ev.HandSet, reader: Reader) -> str:
    mine = event.player.id == reader.player
    whose = "Your cards are" if mine else f"{event.player.name}'s cards are"
    way = " the house way" * (event.cause in ("clock", "left") or (mine and event.cause == "asked"))
    return f"{'Time is up. ' * (mine and event.cause == 'clock')}{whose} set{way}."


@tells(ev.OwnSetting)
def _own_setting(event: ev.OwnSetting, reader: Reader) -> str:
    return f"You have {showing_text(event.showing)}. Waiting for the others."


@tells(ev.StaysToTheEnd)
def _stays(event: ev.StaysToTheEnd, reader: Reader) -> str:
    return "A dealt round can't be abandoned, so you leave once it is paid."


@tells(ev.RoundShown)
def _shown(event: ev.RoundShown, reader: Reader) -> str:
    """The reader's own result comes last and in full."""
    lines = []
    for outturn in event.showdown.outturns:
        if outturn.player.id != reader.player:
            lines += [f"{styled(Style.NAME, outturn.player.name)}: {showing_text(outturn.showing)}"]
            lines += [f"  {_total(outturn)}"]
    lines.append(dealer_line(event.showdown.dealer))
    for outturn in event.showdown.outturns:
        if outturn.player.id == reader.player:
            result = outturn.result
            lines.append(f"{styled(Style.HEADING, 'You:')} {showing_text(outturn.showing)}")
            lines.append(f"  The high hand {_VERDICTS[result.high]}. The low hand {_VERDICTS[result.low]}.")
            lines += [*(f"  {_payout_text(payout)}" for payout in result.payouts), _total(outturn)]
    return "\n".join(lines)


def _total(outturn: Outturn) -> str:
    words = f"{outturn.player.name} {net_words(outturn.net)}."
    return styled(Style.WIN, words) if outturn.net > 0 else words


def _payout_text(payout: Payout) -> str:
    gain = payout.returned - payout.stake
    fate = f"pays {gain}" if gain > 0 else "is lost" if gain else "is a push"
    return f"{_BETS[payout.bet]}{f' {payout.stake}' * bool(payout.stake)} {fate}: {payout.reason}."


@tells(ev.WagerWanted)
def _wager_wanted(event: ev.WagerWanted, reader: Reader) -> str:
    return styled(Style.QUIET, f"You have {event.wallet:,} chips. BET again, or STOP.")
