"""Reads and tampers with a database behind the nodes' backs."""

import sqlite3
from contextlib import closing

from door.services.node import DATABASE


def sql(state, statement, *params):
    with closing(sqlite3.connect(state / DATABASE, isolation_level=None)) as db:
        return db.execute(statement, params).fetchall()
