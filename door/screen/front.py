"""What each game gives the screen, so that the lobby, the records and the frame are written once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from door.games.contract import Event, Prompt
from door.screen.scene import Scene, Stage
from door.screen.table_lines import Reader, table_text
from door.settings.preferences import Preferences


class Front(NamedTuple):
    """`Any` is the game's view. The float is the time."""

    title: str
    listing: Callable[[Any], str]  # in SCAN
    seats: Callable[[Any], str]  # SCAN n, and WATCH
    rules: Callable[[Any], str]
    figures: Callable[[Any, float], str]  # STATS n
    standing: Callable[[Any, float], str]  # for a caller who has just come back
    prompt: Callable[[Any], tuple[int, str] | None]  # the turn and its moves, if the viewer has one to make
    history_line: Callable[[int, Sequence[Event], int, Reader], str]
    scene: Callable[[Any, Stage], Scene]
    picking: tuple[str, ...]  # the verbs whose digits mark cards as they are typed
    ends_turn: Callable[[Event, int], bool] = lambda event, player: event.ends_turn(player)
    rings: Callable[[Event, Preferences], bool] = lambda event, _: isinstance(event, Prompt)
    topic: str = ""  # of its moves, in HELP
    deals: Callable[[Any, int], bool] | None = None  # whether this player is its dealer, if it has one
    joined: Callable[[Any, float], str] = lambda view, now: ""  # for a caller who has just sat down
    totals: Callable[[Mapping[str, int]], str] | None = None  # its line in STATS, from a caller's tallies
    # The command that bare digits stand for just now, or D if there are none. The bool is for /D.
    bare_move: Callable[[Any, str, bool], str | None] | None = None
    # One short line of the viewer's cards and the clock, for a table that isn't on the screen.
    glance: Callable[[Any, float], str] = lambda view, now: ""
    # From a watcher's view, all who may see more than that. The rest share a scene, which therefore can't
    # depend on a caller's picked cards, preferences or advice, or on the time. Without this, none is shared.
    involved: Callable[[Any], Iterable[int]] | None = None
    # The columns and rows of a stage that a watcher's scene uses, so that windows of other sizes share it.
    room_used: Callable[[Stage], tuple[int, int]] = lambda stage: (stage.columns, stage.rows)
    has_keys: bool = True  # whether any of its scenes has `keys`

    def tell(self, event: Event, reader: Reader) -> str:
        """Loading a front is what registers the tellers of its events."""
        return table_text(event, reader)
