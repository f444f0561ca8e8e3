"""The brains of a poker seat. `jobs` is the way in."""
