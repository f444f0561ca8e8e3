"""A new game each orbit: from a list, or picked by the button."""

from contextlib import suppress

from door.errors import Refusal
from door.games.contract import Outcome, Player
from door.games.poker import _night_events as ev
from door.games.poker import timing
from door.games.poker._night import Rotation
from door.games.poker._stakes import at_this_table, require_playable, scaled, size_of
from door.games.poker.actions import Pick, Rotate
from door.games.poker.rules import Rules
from door.games.poker.table import Table

MOST_GAMES = 10
PICK_S = 20


def begin(table: Table, out: Outcome, action: Rotate, now: float) -> None:
    if len(action.games) == 1 or len(action.games) > MOST_GAMES:
        raise Refusal(
            f"A rotation has 2 to {MOST_GAMES} games, as in GAME ROTATE holdem omaha. GAMES lists them."
        )
    for game in action.games:
        require_playable(table, at_this_table(table, game))
    usual = table.rotation.usual if table.rotation else action.usual
    table.rotation = Rotation(games=action.games, usual=usual, hands_left=0)
    out.events.append(ev.RotationSet(action.by, tuple(game.title for game in action.games)))
    if table.hand is None:
        between_hands(table, out, now)


def _change(
    table: Table, out: Outcome, rotation: Rotation, game: Rules, picker: Player | None = None
) -> None:
    scale = rotation.scale
    if size_of(table.rules) != rotation.size:
        scale = size_of(table.rules) / size_of(rotation.usual)
    rules = at_this_table(table, scaled(game, scale))
    require_playable(table, rules)
    table.rules, rotation.usual, rotation.scale, rotation.size = rules, game, scale, size_of(rules)
    rotation.hands_left = rotation.picker = None
    out.events.append(ev.GameChanged(rules, picker))


def note_deal(table: Table, players: int) -> None:
    if rotation := table.rotation:
        # One hand more than an orbit passes the choice to the next player.
        orbit = players + (not rotation.games)
        rotation.hands_left, rotation.picker = (rotation.hands_left or orbit) - 1, None


def between_hands(table: Table, out: Outcome, now: float) -> None:
    rotation = table.rotation
    if rotation is None or rotation.hands_left != 0:
        return
    for _ in rotation.games:
        rotation.turn = (rotation.turn + 1) % len(rotation.games)
        with suppress(Refusal):  # More have sat down than this game can deal to.
            _change(table, out, rotation, rotation.games[rotation.turn])
            return
    able = [chair for chair in table.callers if chair.chips and not chair.is_resting]
    if able and not rotation.games and not table.is_paused:
        rotation.picker = min(able, key=lambda chair: (chair.place <= table.button, chair.place)).player
        seconds = max(PICK_S, table.rules.delay_s)
        timing.restart(table, (table.held_at or now) + seconds - table.rules.delay_s)
        out.events.append(ev.PickWanted(rotation.picker, seconds))


def pick(table: Table, out: Outcome, action: Pick, now: float) -> None:
    rotation, player = table.rotation, table.require_chair(action.player).player
    if rotation is None or rotation.games:
        raise Refusal("This table isn't playing dealer's choice. The dealer starts it with GAME CHOICE.")
    if rotation.picker is None:
        raise Refusal("It isn't time to pick: the button picks when this game's orbit ends.")
    if rotation.picker != player:
        raise Refusal(f"It is {rotation.picker.name}'s pick.")
    _change(table, out, rotation, action.variant, player)
    timing.restart(table, None)
    timing.start_delay(table, out, now)
