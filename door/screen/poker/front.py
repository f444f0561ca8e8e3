from door.games.poker.view import TableView
from door.screen.front import Front
from door.screen.poker import _extras_lines  # noqa: F401  (registers its tellers)
from door.screen.poker._glance import glance
from door.screen.poker._night_lines import night_notes
from door.screen.poker.felt import plan_for
from door.screen.poker.guide import rules_text
from door.screen.poker.records import history_line, table_figures
from door.screen.poker.rules import changes_text, comforts_text
from door.screen.poker.scene import poker_scene
from door.screen.poker.status import hand_text, listing_text, seats_text, turn_text
from door.screen.scene import Stage


def _rules(table: TableView) -> str:
    in_force = table.hand.rules if table.hand else table.rules
    text = rules_text(in_force) + comforts_text(in_force)
    return (
        text
        if in_force == table.rules
        else f"{text}\nFrom the next hand: {changes_text(in_force, table.rules)}."
    )


def _standing(table: TableView, now: float) -> str:
    return f"{hand_text(table)}\n{turn_text(table, now)}" if table.hand else turn_text(table, now)


def _prompt(table: TableView) -> tuple[int, str] | None:
    hand = table.hand
    return (hand.turn, hand.options.choices()) if hand and hand.options else None


def _joined(table: TableView, now: float) -> str:
    return turn_text(table, now) if table.hand is None and (table.deadline or table.held_at) else ""


def _involved(table: TableView) -> list[int]:
    """One who has left their chair still sees the cards that they held."""
    seats = [seat for hand in (table.hand, table.last_hand) if hand for seat in hand.seats]
    return [each.player.id for each in table.chairs] + [each.player.id for each in seats]


def _room_used(stage: Stage) -> tuple[int, int]:
    plan = plan_for(stage)
    return (plan.width, plan.height) if plan else (stage.columns, stage.rows)


POKER = Front(
    "poker",
    listing_text,
    lambda table: "\n".join([seats_text(table), *night_notes(table)]),
    _rules,
    table_figures,
    _standing,
    _prompt,
    history_line,
    poker_scene,
    ("discard",),
    topic="Playing",
    deals=lambda table, player: table.dealer is not None and table.dealer.id == player,
    joined=_joined,
    glance=glance,
    involved=_involved,
    room_used=_room_used,
    has_keys=False,
)
