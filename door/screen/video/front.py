from collections.abc import Mapping

from door.games.contract import Event
from door.games.video.events import Figures, VideoDrawn
from door.games.video.view import MachineView
from door.screen.front import Front
from door.screen.marks import Style, styled
from door.screen.video import lines
from door.screen.video.scene import machine_scene
from door.settings.preferences import Preferences


def _listing(view: MachineView) -> str:
    game = f"{view.table.name}{', for practice' * view.practice}"
    return (
        f"{styled(Style.HEADING, f'Table {view.number}')}: {view.player.name}'s video poker machine, {game}."
    )


def _cards(view: MachineView) -> list[str]:
    if view.hand is None:
        return []
    name = "" if view.hand.line is None else view.table.lines[view.hand.line].name
    return [lines.hand_line(view.hand.cards, name, "Your" if view.mine else f"{view.player.name}'s")]


def _seats(view: MachineView) -> str:
    return "\n".join([_listing(view), *_cards(view)])


def _rules(view: MachineView) -> str:
    told = [lines.rules_text(view.table, lines.money(view.unit_chips, view.practice))]
    if view.pool is not None:
        told.append(lines.jackpot_text(view.table, view.unit_chips, view.pool))
    return "\n".join(told)


def _figures(view: MachineView, now: float) -> str:
    return f"{styled(Style.HEADING, 'At this machine:')} {lines.figures_text(view.figures, view.practice)}"


def _standing(view: MachineView, now: float) -> str:
    if not view.mine:
        return _seats(view)
    return "\n".join([*_cards(view), lines.hold_prompt() if view.to_hold else "D deals a hand."])


def _prompt(view: MachineView) -> tuple[int, str] | None:
    moves = lines.HOLD_MOVES if view.to_hold else lines.DEAL_MOVES
    return (view.hand.id if view.hand else 0, moves) if view.mine else None


def _rings(event: Event, preferences: Preferences) -> bool:
    return preferences.winbell and isinstance(event, VideoDrawn) and event.pay > 0


def _totals(own: Mapping[str, int]) -> str:
    if not own.get("video.hands"):
        return ""
    return (
        f"{styled(Style.HEADING, 'Your video poker:')} {lines.figures_text(Figures.of_tallies(own), False)}"
    )


def _bare_move(view: MachineView, digits: str, marked: bool) -> str | None:
    if digits:
        return f"hold {digits}" if view.to_hold else None
    return "deal" if view.to_deal or marked else None


VIDEO = Front(
    "video poker",
    _listing,
    _seats,
    _rules,
    _figures,
    _standing,
    _prompt,
    lines.history_line,
    machine_scene,
    ("hold", "keep", "discard"),
    rings=_rings,
    topic="Machine",
    totals=_totals,
    bare_move=_bare_move,
)
