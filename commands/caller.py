"""A logged-in caller on this node: their terminal, their tables, and the events that reach them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from commands.display import Display
from commands.ear import Ear
from commands.notices import Notices
from commands.tutoring import Tutor
from door.errors import Refusal
from door.games.contract import Closed, Event, Left, Player, Prompt
from door.net.terminal import Terminal
from door.screen.fronts import FRONTS, Reader, table_text
from door.screen.marks import Style, styled
from door.services._lost_seats import takes_seat
from door.services.node import Node
from door.services.tables import Live
from door.store.records import TableRow, table_stream

_PARTINGS = (Left, Closed)


@dataclass(eq=False, slots=True)
class Spot:
    """A table whose events the caller is sent."""

    caller: "Caller"
    id: int
    number: int
    kind: str
    practice: bool
    watching: bool = False  # without a seat
    turn: int | None = None  # the last that the caller was shown
    on_turn: bool = False
    tutor: Tutor = field(default_factory=Tutor)
    note: tuple[int, str] = (0, "")  # advice for the picture, and the turn that it is for
    warned: object = None  # the move that the trainer last questioned

    def hear(self, events: Sequence[Event]) -> None:
        caller = self.caller
        me, display, front = caller.player.id, caller.display, FRONTS[self.kind]
        preferences, shutdown = display.preferences, caller.node.shutdown
        reader = Reader(me, self.number, self.practice, preferences, display.level == "full")
        lines: list[str] = []
        rings = leaving = False
        for event in events:
            if (event.to is not None and me not in event.to) or shutdown.forestalls(event):
                continue
            if text := table_text(event, reader):
                lines.append(text)
            if lesson := self.tutor.explain(event, me, preferences.tutor):
                lines.append(lesson)
            rings = rings or front.rings(event, preferences)
            if isinstance(event, Prompt):
                self.turn, self.on_turn = event.turn, True
                display.unfold()
            elif isinstance(event, _PARTINGS):
                leaving |= isinstance(event, Closed) or event.player.id == me
                caller.lost_seat |= not self.watching and takes_seat(event, me)
                if isinstance(event, Closed) and event.why == "ai_cap" and not self.watching:
                    caller.node.tasks.spawn(caller.move_to_practice(self.id))
            elif self.on_turn and front.ends_turn(event, me):
                self.on_turn = False
        if lines:
            display.write(caller.labelled(self.number, "\n".join(lines)))
        if rings:
            display.ring()
        display.table_changed()
        if leaving:
            caller.detach(self)


class Caller:
    def __init__(self, node: Node, terminal: Terminal, player: Player, token: str) -> None:
        self.node = node
        self.terminal = terminal
        self.player = player
        self.spots: dict[int, Spot] = {}  # by table number
        self.main: Spot | None = None
        self.dropped = True  # unless we are the ones to hang up
        self.practising = False  # whether their next machine is for practice
        self.practised = False
        self.lost_seat = False  # and has typed nothing since, so they may not have seen it
        self.display = Display(self)
        self.ear = Ear(self)
        self.notices = Notices(self, token)

    def tell(self, text: str, *, at: float | None = None, ring: bool = False) -> None:
        """A line of chat, said now or `at` an earlier time. The caller chooses timestamps and the bell."""
        if text:
            self.display.write(self.display.stamped(text, at))
            if ring:
                self.display.ring()

    def say(self, text: str) -> None:
        if text:
            self.display.write(text)
            self.display.note_reply(text)

    def say_at(self, number: int, text: str) -> None:
        self.say(self.labelled(number, text))

    def labelled(self, number: int, text: str) -> str:
        """Something about a table, with its number on each line if there could be doubt."""
        if text and (len(self.spots) != 1 or number not in self.spots):
            label = styled(Style.QUIET, f"[Table {number}]")
            text = "\n".join(f"{label} {line}" for line in text.split("\n"))
        return text

    def hang_up(self, reason: str) -> None:
        self.say(reason)
        self.dropped = False
        self.terminal.close()

    async def listen(self, *, sysop: bool) -> None:
        await self.display.start()
        await self.notices.start(sysop=sysop)
        await self.ear.start()

    def stop_listening(self) -> None:
        self.display.stop()
        self.notices.stop()
        self.ear.stop()
        for spot in self.spots.values():
            self.node.feed.unfollow(table_stream(spot.id), spot.hear)
        self.spots.clear()

    def attach(self, row: TableRow, after: int) -> Spot:
        """Follow a table from the version `after`."""
        if stale := self.spots.get(row.number):
            if stale.id == row.id:
                return stale
            self.detach(stale)
        spot = self.spots[row.number] = Spot(self, row.id, row.number, row.kind, row.practice)
        self.node.feed.follow(table_stream(row.id), spot.hear, after)
        self.ear.enter_table(row.id, row.number)
        return spot

    def detach(self, spot: Spot) -> None:
        self.node.feed.unfollow(table_stream(spot.id), spot.hear)
        self.ear.leave_table(spot.id)
        if self.spots.get(spot.number) is spot:
            del self.spots[spot.number]
        if self.main is spot:
            self.main = next(iter(self.spots.values())) if len(self.spots) == 1 else None
            if self.main:
                self.say(f"Table {self.main.number} is now your main table.")

    async def enter(self, row: TableRow, after: int) -> Spot:
        """Make a table the main one, and show what has happened there since the version `after`."""
        spot = self.main = self.attach(row, after)
        await self.node.feed.catch_up(table_stream(row.id))
        return spot

    def show_standing(self, table: Live) -> None:
        """Where things stand at a table, with any move that is waiting."""
        front, view = FRONTS[table.row.kind], table.view(self.player.id)
        self.say_at(table.row.number, front.standing(view, self.node.clock.now()))
        if (prompt := front.prompt(view)) and (spot := self.spots.get(table.row.number)):
            spot.turn, spot.on_turn = prompt[0], bool(prompt[0])

    def note_activity(self) -> None:
        """The caller has typed a line."""
        self.ear.note_activity()
        if self.lost_seat:
            self.lost_seat = False
            self.node.tasks.spawn(self.node.lost_seats.mark_read(self.player.id))

    async def move_to_practice(self, closed_table_id: int) -> None:
        try:
            await self.enter(await self.node.cardroom.reopen_for_practice(self.player, closed_table_id), 0)
        except Refusal as refusal:
            self.say(styled(Style.WARNING, refusal))
