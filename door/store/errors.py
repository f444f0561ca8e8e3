"""Why the store refused a request."""

from door.chips import Purse


class Conflict(Exception):
    """Someone else changed the table, closed it or took its number first. Reload and try again."""


class Overdraft(Exception):
    """A transfer asked for more than `purse` held at that point of the change."""

    def __init__(self, purse: Purse, balance: int) -> None:
        super().__init__(f"{purse} holds only {balance} chips")
        self.purse = purse
        self.balance = balance


class NameTaken(Exception):
    """Another account has the same folded name, or one that looks like it."""


class Unavailable(Exception):
    """The database is locked, full, failing or closed. The message is one line."""


class Interrupted(Unavailable):
    """The line to the database dropped, and nothing was committed. Trying again is safe."""


class Undecided(Unavailable):
    """The line dropped at the commit and hasn't come back, so the write may or may not stand."""


class SqlError(Exception):
    """The database rejected a statement, which means a bug or a damaged schema."""
