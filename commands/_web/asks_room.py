"""Answers about the room: its lobby, games and figures, and the sysop's view of it."""

from collections import Counter

from commands.request import Request
from door.errors import Code, Refusal
from door.games.poker.game import Poker
from door.messages._board import Board, OpenTable
from door.protocol import _answers as wire
from door.screen._season_lines import headline_text
from door.screen.paigow.felt import summary
from door.screen.poker.rules import stakes_text
from door.services.tables import GuestStrayed, Live
from door.settings.casino import CasinoTable
from door.settings.printing import format_brief

LEADERS = 10
AUDIT_LINES = 100
ROTATIONS = ("horse", "choice")


def lobby_message(board: Board, now: float) -> wire.Lobby:
    return wire.Lobby(
        tables=[_lobby_table(table) for table in board.tables],
        tournaments=[wire.LobbyTournament(each.name, each.about, each.command) for each in board.tournaments],
        online=board.online,
        names=list(board.names),
        # Another node's clock may be ahead of this one's.
        news=[wire.Headline(min(each.at, now), headline_text(each)) for each in board.headlines],
    )


def _lobby_table(table: OpenTable) -> wire.LobbyTable:
    terms = table.terms
    if isinstance(terms, CasinoTable):
        game, (title, _, stakes) = "paigow", summary(terms).partition(", ")
    else:
        game, title, stakes = Poker.kind, terms.title, stakes_text(terms)
    return wire.LobbyTable(
        table=table.number,
        game=game,
        title=title,
        stakes=stakes,
        seated=table.seated,
        seats=table.seats,
        practice=table.practice,
        bots=not isinstance(terms, CasinoTable) and terms.bots,
    )


def games(request: Request) -> wire.Games:
    return wire.Games(
        games=[
            wire.Game(
                variant=name,
                title=rules.title,
                stakes=stakes_text(rules),
                buy_in=rules.usual_buy_in,
                practice=rules.practice,
            )
            for name, rules in request.node.cardroom.variants.items()
        ],
        rotations=list(ROTATIONS),
        structures=list(request.node.tournaments.structures.blinds),
    )


async def figures(request: Request) -> wire.Figures:
    if request.caller.session.guest:
        raise GuestStrayed
    node, me = request.node, request.player.id
    own, best = await node.records.figures(me), await node.seasons.leaders(LEADERS)
    return wire.Figures(
        chips=await node.accounts.chips(me),
        hands=own.get("poker.hands", 0),
        wins=own.get("poker.wins", 0),
        net=own.get("poker.net", 0) + own.get("poker.uncounted", 0),
        month=best.month_name,
        month_leaders=[wire.Leader(name, net) for name, net in best.month],
        leaders=[wire.Leader(name, net) for name, net in best.all_time],
    )


async def sysop(request: Request) -> wire.Sysop:
    if not await request.is_sysop():
        raise Refusal("Only a sysop can see that.", code=Code.FORBIDDEN)
    node = request.node
    logins = await node.presence.online(guests=True)
    names, on_node = {each.player: each.name for each in logins}, Counter(each.node_id for each in logins)
    owners = {bot.player: bot.owner_name for bot in await node.store.bots.all()}
    return wire.Sysop(
        tables=[await _sysop_table(request, live, names) for live in await request.tables.all_open()],
        callers=[
            wire.SysopCaller(
                name=each.name,
                transport=each.transport,
                address=each.address,
                node=each.node_name,
                since=each.since,
                owner=owners.get(each.player, ""),
            )
            for each in logins
        ],
        settings=[
            # In brief, a board is only its id, so its secret stays out.
            wire.Setting(key=key, value=format_brief(each.value_in(node.settings)), about=each.description)
            for key, each in node.config.layers.by_key.items()
        ],
        nodes=[
            wire.SysopNode(name=row.name, callers=on_node[row.id], seen_at=row.beat_at)
            for row in await node.admin.nodes()
        ],
        audit=[
            wire.AuditLine(deed.at, deed.actor, deed.text)
            for deed in reversed(await node.trail.latest(AUDIT_LINES))
        ],
    )


async def _sysop_table(request: Request, live: Live, online: dict[int, str]) -> wire.SysopTable:
    row, players = live.row, []
    for player in live.game.callers(live.state):
        if player in online:
            players.append(online[player])
        elif account := await request.node.store.accounts.get(player):
            players.append(account.name)
    title = live.state.rules.title if row.kind == Poker.kind else request.caller.front(row.kind).title
    title = summary(live.state.config).partition(", ")[0] if row.kind == "paigow" else title
    return wire.SysopTable(table=row.number, title=title, players=players, private=row.code is not None)
