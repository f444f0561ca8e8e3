"""What sets the levels apart."""

from typing import Literal, NamedTuple

Level = Literal["easy", "normal", "shark"]


class Style(NamedTuple):
    deals: int  # runouts for a decision
    belief: float  # how much it reads into the rivals' bets, from 0 to 1
    adapts: bool  # its own bets to their habits
    sizes: tuple[float, ...]  # the bets that it weighs, in pots
    bluffs: float  # of the balanced rate
    whim: float  # it mixes moves whose worths are about this share of the pot apart
    hope: float = 0  # added to its chance when it thinks of calling
    caution: float = 0  # how far above an even chance it must be to raise for value
    learns: float = 0  # how far it goes by the cards that a rival has shown, from 0 to 1
    suspicion: float = 0.3  # the bluffs that it expects, of the share that would leave a caller indifferent
    defends: bool = False  # the top of its own range, whatever a bet seems to mean


STYLES: dict[Level, Style] = {
    "easy": Style(64, 0, False, (0.5,), bluffs=0.3, whim=0.06, hope=0.2, caution=0.22),
    "normal": Style(128, 0.5, False, (0.7,), bluffs=0.7, whim=0.03, hope=0.06, caution=0.08, learns=0.4),
    "shark": Style(
        800, 1, True, (0.5, 1, 3, 10), bluffs=0.8, whim=0.012, learns=1, suspicion=0.5, defends=True
    ),
}
HEURISTIC = Style(800, 1, True, (0.5, 1, 3, 10), bluffs=0.8, whim=0.012)  # the arena's yardstick
TUTOR = Style(1000, 1, True, (0.5, 1), bluffs=0, whim=0, caution=0.02)
