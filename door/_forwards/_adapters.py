"""Released names whose successors take other arguments. Each passes its call on."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from commands._wording import front_of, heard_words
from commands.caller import Caller
from commands.naming import named_in_full
from commands.request import Request
from commands.verbs.chat import act_out
from commands.vocabulary import _grammars
from door.games.contract import Event, Player
from door.messages.chat import Disbanded, Uninvited
from door.messages.news import ChatNews, Heard
from door.screen import table_lines
from door.screen._news_lines import talk_text
from door.services.chat import _audience
from door.services.node import GAMES
from door.services.poker import CardRoom
from door.services.tables import PastHand

FRONTS = {game.kind: front_of(game) for game in GAMES}
GRAMMARS = {kind: grammar for kind, grammar in _grammars(GAMES).items() if kind}
table_text = table_lines.table_text  # with every game's tellers, now that the fronts are loaded


class Hearer(Protocol):
    player: Player
    key: str
    ignored: set[int]

    def tell(self, text: str, *, at: float | None = None, ring: bool = False) -> None: ...

    def turn_out(self, event: Uninvited | Disbanded) -> None: ...

    def hear(self, news: ChatNews) -> None:
        if isinstance(news, Heard):
            self.tell(heard_words(news), at=news.earlier_at, ring=news.mentioned)
        else:
            self.tell(talk_text(news))  # type: ignore[arg-type]


class PastLine(NamedTuple):
    speaker: int
    at: float
    text: str


class Room(_audience.Room):
    def remember(self, event: Event, at: float, text: str = "") -> None:
        super().remember(event, at)

    def backlog(self, hearer: Any) -> list[Any]:
        lines: list[Any] = super().backlog(hearer)
        return [PastLine(line.speaker, line.at, line.text) for line in lines]


past_text = property(lambda line: heard_words(Heard(line.event)))


async def offer_top_up(caller: Caller) -> None:
    await caller.session.tables.top_up()


async def check_seats(cardroom: CardRoom, player: Player, joining: int | None = None) -> None:
    await cardroom._tables.limits.require_free_seat(player.id, joining or 0)


def history_line(past: PastHand, player: int) -> str:
    reader = table_lines.Reader(player, past.table_number, past.practice)
    return FRONTS[past.kind].history_line(past.id, past.events, past.net, reader)


async def with_full_name(request: Request, line: str, is_chat: Callable[[str], bool]) -> str:
    if (split := request.grammar.split(line)) is None:
        return line
    named, doubt = await named_in_full(request, split)
    rewritten = f"{'/' * named.explicit}{f'{named.number} ' if named.number else ''}{named.body}"
    if named is split or is_chat(rewritten):
        return line
    if doubt:
        raise doubt
    return rewritten


async def perform_action(request: Request, line: str) -> bool:
    split = request.grammar.split("/" + line.strip().removeprefix("/"))
    return split is not None and not split.number and await act_out(request, split.words)


async def slow_down(request: Request) -> None:
    await request.node.chat.rules.slow_down(request.player.id)


async def take_breath(request: Request) -> None:
    await request.node.chat.rules.admit(request.player.id)


async def take_floor(request: Request) -> int:
    channel_id = request.chat.channel_id
    await request.node.chat.rules.admit(request.player.id, channel_id)
    return channel_id


async def end_away(request: Request) -> None:
    await request.chat.end_away()
