"""The casino's games, and a player's record at them."""

from msgspec import structs

from commands._past_hands import sound_hand
from commands._stored_hands import logged
from commands.request import Request
from door._budget import pause
from door.cards.card import JOKERS, Cards, parse_cards
from door.errors import Code, Refusal
from door.games.paigow.game import PaiGow
from door.games.paigow.view import PaiGowView
from door.games.video._royals import Royal
from door.games.video.events import Figures
from door.games.video.game import VideoPoker
from door.games.video.hand import read_log
from door.games.video.machine import dealt_event, drawn_event
from door.games.video.paytable import MOST_UNITS, PayTable
from door.protocol import _casino as wire
from door.protocol._answers import File
from door.protocol._poker import cards_on_wire
from door.screen.paigow.felt import short_rules, summary
from door.screen.video.lines import wild_words
from door.services.tables import GuestStrayed
from door.services.video._royals import record_of_royals
from door.store.records import StoredHand

HANDS_LISTED = 5000  # of the latest, for Replay to step through
HANDS_A_FILE = 500  # more could overrun the limit on a caller's unread output
NEIGHBOURS = 12  # on each side


async def casino(request: Request, number: int | None) -> wire.Casino:
    if request.caller.session.guest:
        raise GuestStrayed
    node, me = request.node, request.player.id
    games, pool = list(node.arcade.games.values()), await node.arcade.pool()
    machines = [await _machine(request, place, table, pool) for place, table in enumerate(games, 1)]
    if any(machine.percent is None for machine in machines):
        node.tasks.spawn(node.arcade.trainer.returns(games))
    tables = [live.view(me) for live in await request.tables.all_open() if live.row.kind == PaiGow.kind]
    record = await record_of_royals(node.store, node.records, me)
    return wire.Casino(
        chips=await node.accounts.chips(me),
        unit_chips=node.settings.video.unit_chips,
        machines=machines,
        tables=[_table(view) for view in tables],
        figures=wire.VideoFigures(**structs.asdict(Figures.of_tallies(await node.records.figures(me)))),
        royals=[_royal(royal) for royal in record.royals],
        royals_whole=record.whole,
    )


async def _machine(request: Request, place: int, table: PayTable, pool: int) -> wire.HallMachine:
    arcade = request.node.arcade
    percent = await arcade.trainer.known_return(table)
    practice_only = percent is not None and await arcade.is_practice_only(table)
    top, sample = table.lines[table.top_line], _sample(table, place)
    jackpot = top.pays(MOST_UNITS) * request.node.settings.video.unit_chips + pool
    return wire.HallMachine(
        name=table.name,
        wild=wild_words(table),
        sample=cards_on_wire(sample),
        wild_cards=cards_on_wire(filter(table.is_wild, sample)),
        top_line=top.name,
        top_pay=top.pays(MOST_UNITS),
        percent=percent,
        jackpot=jackpot if arcade.is_linked(table) and not practice_only else None,
        for_chips=[] if practice_only else [f"video chips {place}"],
        for_practice=[f"video practice {place}"],
    )


def _sample(table: PayTable, place: int) -> Cards:
    """Its wild cards, among the top of a royal whose suit changes along the row."""
    suit = place % 4
    wilds = [*(rank * 4 + suit for rank in table.wild_ranks), *JOKERS[: table.jokers]]
    naturals = [card + suit for card in parse_cards("Qc Kc Ac") if card + suit not in wilds]
    return (*naturals, *wilds)[-3:]


def _table(view: PaiGowView) -> wire.HallTable:
    config = view.config
    return wire.HallTable(
        table=view.number,
        title=summary(config).partition(", ")[0],
        about=short_rules(config)[0],
        min_bet=config.min_bet,
        max_bet=config.max_bet,
        seats=config.max_players,
        players=[seat.player.name for seat in view.seats],
    )


def _royal(royal: Royal) -> wire.HallRoyal:
    return wire.HallRoyal(
        hand=royal.hand_id,
        at=royal.at,
        machine=royal.dealt.game,
        cards=cards_on_wire(sorted(royal.drawn.cards)),
        pay=royal.drawn.pay,
        jackpot=royal.drawn.jackpot > 0,
        practice=royal.practice,
    )


async def video_hands(request: Request, number: int | None) -> wire.VideoHands:
    me = request.player.id
    own = await _own_hands(request, HANDS_LISTED, None, required=number is None)
    past, stored = await sound_hand(request, own[-1] if number is None else number)
    if past.kind != VideoPoker.kind:
        raise Refusal(f"Hand {past.id} is of {request.caller.front(past.kind).title}, not video poker.")
    numbers = sorted({*own, past.id}) if me in stored.opening_stacks else [past.id]
    place, hands = numbers.index(past.id), []
    for hand_id in numbers[max(0, place - NEIGHBOURS) : place + NEIGHBOURS + 1]:
        near, record = await request.node.records.with_record(hand_id, me)
        if not near.damaged:
            hands.append(_hand(record))
    return wire.VideoHands(past.id, numbers, hands)


def _hand(stored: StoredHand) -> wire.VideoHand:
    setup, hold = read_log(stored.setup, [entry.move for entry in stored.log])
    dealt, drawn = dealt_event(setup), drawn_event(setup, hold)
    return wire.VideoHand(
        hand=stored.id,
        at=stored.ended_at or 0,
        player=setup.player.name,
        machine=dealt.game,
        practice=setup.practice,
        dealt=cards_on_wire(dealt.cards),
        held=list(hold.positions),
        final=cards_on_wire(drawn.cards),
        wild=cards_on_wire(filter(setup.terms.table.is_wild, sorted({*dealt.cards, *drawn.cards}))),
        dealt_line=dealt.line,
        line=drawn.line,
        why_nothing=drawn.why_nothing,
        wager=drawn.wager,
        pay=drawn.pay,
        jackpot=drawn.jackpot > 0,
        by_house=drawn.by_house,
    )


async def video_log(request: Request, before: int | None) -> File:
    """The latest hands before that one. The name has the first, from which to ask for the rest."""
    ids, lines = await _own_hands(request, HANDS_A_FILE, before, required=True), []
    for hand_id in ids:
        await pause()
        if stored := await request.node.store.hands.load(hand_id):  # unless it has just been pruned
            lines.append(logged(stored))
    return File(f"{ids[0]}-{ids[-1]}.log", "".join(lines))


async def _own_hands(request: Request, most: int, before: int | None, *, required: bool) -> list[int]:
    """Oldest first."""
    ids = await request.node.store.hands.recent(
        most, player=request.player.id, status="settled", kind=VideoPoker.kind, before_id=before
    )
    if required and not ids:
        when = "yet" if before is None else f"before hand {before}"
        raise Refusal(f"You have no finished hands of video poker {when}.", code=Code.NOT_FOUND)
    return ids[::-1]
