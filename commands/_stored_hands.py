"""A stored hand, played again for export."""

from msgspec import DecodeError

from door.errors import Refusal
from door.games.contract import Event
from door.games.poker import record
from door.games.poker.state import Hand
from door.games.video.hand import stored_round
from door.games.video.log import log_line
from door.store.records import StoredHand


def played_again(stored: StoredHand) -> tuple[Hand, list[Event]]:
    damaged = Refusal(f"Hand {stored.id} doesn't replay to its result. `pokerdoor check --all` says more.")
    try:
        setup = record.decode_setup(stored.setup)
        hand, events = record.replay(setup, stored.opening_stacks, [entry.move for entry in stored.log])
    except (Refusal, DecodeError, KeyError):
        raise damaged from None
    opening = [stored.opening_stacks[player.id] for player in setup.players]
    if record.claim_of(hand, opening).checksum != stored.checksum:
        raise damaged
    return hand, events


def logged(stored: StoredHand) -> str:
    """A hand of video poker, as a line of a LOG."""
    try:
        played = stored_round(stored.setup, [entry.move for entry in stored.log])
    except (Refusal, DecodeError, LookupError):
        raise Refusal(f"Hand {stored.id} doesn't replay. `pokerdoor check --all` says more.") from None
    return log_line(played.table, played.dealt, played.spare, played.final, played.line) + "\n"
