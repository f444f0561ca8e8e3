"""The trainer's words."""

from collections.abc import Sequence
from typing import Protocol

from door.games.video.view import MachineView
from door.screen.marks import Style, cards, styled
from door.screen.video.lines import pay_rows


class Valued(Protocol):
    @property
    def positions(self) -> tuple[int, ...]: ...
    @property
    def value(self) -> float: ...
    @property
    def counts(self) -> tuple[int, ...]: ...
    @property
    def draws(self) -> int: ...


def hold_move(positions: Sequence[int]) -> str:
    return f"HOLD {' '.join(map(str, positions)) or 'NONE'}"


def hint_text(view: MachineView, holds: Sequence[Valued]) -> str:
    assert view.hand
    best = holds[0]
    lines = []
    for hold in holds:
        held = cards(view.hand.cards[position - 1] for position in hold.positions)
        move = hold_move(hold.positions).ljust(14)
        move = styled(Style.COMMAND, move) if hold.value == best.value else move
        lines.append(f"  {hold.value:7.4f}  {move} {held}".rstrip())
    ends = [(name, sum(best.counts[index] for index in indexes)) for name, _, indexes in pay_rows(view.table)]
    ends.append(("nothing", best.draws - sum(best.counts)))
    outcomes = ", ".join(f"{name} {number:,}" for name, number in ends if number)
    draws = f"Of its {best.draws:,} draws: {outcomes}." if best.draws > 1 else ""
    advice = styled(Style.COMMAND, hold_move(best.positions))
    head = f"Best: {advice}. Each hold's average return, for each unit bet:"
    return "\n".join(filter(None, [head, *lines, draws]))


def warning_text(view: MachineView, chosen: Valued, best: Valued) -> str:
    assert view.hand
    cost = (best.value - chosen.value) * view.hand.units * view.unit_chips
    coin = "credits" if view.practice else "chips"
    return (
        f"{hold_move(best.positions)} is better: worth {best.value:.4f} a unit, against {chosen.value:.4f}. "
        f"Yours costs {cost:,.{2 if cost >= 0.01 else 5}f} {coin} on average."
    )
