"""A tournament is stored as a table is. Its id, and those of its tables, follow from its number."""

_FIRST = 10**12  # far above any that the counter will give
_EACH = 100_000  # the most tables that one tournament can ever open


def tournament_id(number: int) -> int:
    return _FIRST + number * _EACH


def tournament_number(table_id: int) -> int:
    return (table_id - _FIRST) // _EACH


def is_in_tournament(table_id: int) -> bool:
    return table_id >= _FIRST


def home_of(table_id: int) -> int:
    """The tournament that a table belongs to, or else the table itself."""
    return table_id - table_id % _EACH if is_in_tournament(table_id) else table_id
