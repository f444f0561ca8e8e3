"""The rules of each game, as pure machines with no I/O."""
