"""The two kinds of failure that are shown to a person as they stand, and the end of a call."""

from enum import StrEnum


class Code(StrEnum):
    """Why a request was refused, for a client that isn't a person."""

    INVALID = "invalid"  # as it stands, or as things stand
    UNKNOWN_COMMAND = "unknown_command"
    NOT_FOUND = "not_found"
    FORBIDDEN = "forbidden"
    MUTED = "muted"
    ILLEGAL_MOVE = "illegal_move"
    STALE_TURN = "stale_turn"
    WHICH_TABLE = "which_table"
    NO_CHIPS = "no_chips"
    OVER_LIMIT = "over_limit"
    UNAVAILABLE = "unavailable"  # for now
    UNDECIDED = "undecided"  # it may have been done after all
    BAD_MESSAGE = "bad_message"
    NOT_LOGGED_IN = "not_logged_in"
    BAD_LOGIN = "bad_login"
    RATE_LIMITED = "rate_limited"


class Refusal(Exception):
    """A request that changed nothing. The message names the cause and the legal choices."""

    def __init__(self, *args: object, code: Code = Code.INVALID) -> None:
        super().__init__(*args)
        self.code = code


class SetupError(Exception):
    """A file, folder, port or database that can't be used. The message is one line a fault."""


class Hangup(Exception):
    """The caller has gone, or was disconnected."""
