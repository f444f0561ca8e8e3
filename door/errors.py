"""The two kinds of failure that are shown to a person as they stand."""


class Refusal(Exception):
    """A request that changed nothing. The message names the cause and the legal choices."""


class SetupError(Exception):
    """A file, folder, port or database that can't be used. The message is one line a fault."""
