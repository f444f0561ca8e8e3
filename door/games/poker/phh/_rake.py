"""PHH has no field for a rake. It shows as winners who end with less than their pots."""

from collections.abc import Sequence
from decimal import Decimal

from door.games.poker.phh.document import History

MOST_UNCONFIRMED = Decimal("0.1")  # of the pots. More, on one field's word, is likelier a mistake.


def rakes(history: History, won: Sequence[Decimal], stacks: Sequence[Decimal]) -> list[Decimal]:
    """What the house kept of each player's pots. `won` and `stacks` are the engine's, with no rake."""
    accounts = []
    if history.finishing_stacks and all(stack.is_finite() for stack in (*stacks, *history.finishing_stacks)):
        accounts.append(_shortfalls(stacks, history.finishing_stacks))
    if history.winnings and any(history.winnings):  # Some sites record only zeros.
        accounts.append(_shortfalls(won, history.winnings))
    if accounts:
        kept = accounts[0]
        from_winners = all(0 <= part <= pots for part, pots in zip(kept, won, strict=True))
        confirmed = accounts.count(kept) > 1
        if from_winners and (confirmed or sum(kept) <= sum(won) * MOST_UNCONFIRMED):
            return kept
    return [Decimal()] * len(won)


def _shortfalls(computed: Sequence[Decimal], recorded: Sequence[Decimal]) -> list[Decimal]:
    return [ours - theirs for ours, theirs in zip(computed, recorded, strict=True)]
