import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.postgres import require_postgres

DUMPS = Path(__file__).parent / "0.1.0"
OUTAGE_S = 60


class Upgrade:
    """An installation as release 0.1.0 left it, with that release's own figures in `facts`."""

    def __init__(self, pub):
        self.pub = pub
        engine = "postgres" if pub.database else "sqlite"
        self.dump = (DUMPS / f"{engine}.sql").read_text(encoding="utf-8")
        self.facts = json.loads((DUMPS / f"{engine}.json").read_text())

    async def restore(self):
        if self.pub.database:
            db = await self._postgres()
            await db.execute(self.dump)
            await db.close()
        else:
            with self._sqlite() as db:
                db.executescript(self.dump)
        self.pub.clock.jump(self.facts["stopped_at"] + OUTAGE_S - self.pub.clock.now())

    async def rows(self, query):
        if not self.pub.database:
            with self._sqlite() as db:
                return db.execute(query).fetchall()
        db = await self._postgres()
        try:
            return [tuple(row) for row in await db.fetch(query)]
        finally:
            await db.close()

    def number(self, scene):
        return self.facts["hands"][scene]["number"]

    async def hand(self, number):
        """Its status and its rules version."""
        [(status, setup)] = await self.rows(f"SELECT status, setup FROM hands WHERE id = {number}")
        return status, json.loads(setup)["version"]

    def _sqlite(self):
        return closing(sqlite3.connect(self.pub.state / "pokerdoor.db"))

    def _postgres(self):
        return require_postgres().connect(self.pub.database, server_settings={"search_path": "pokerdoor"})


@pytest.fixture
async def old(pub):
    upgrade = Upgrade(pub)
    await upgrade.restore()
    return upgrade
