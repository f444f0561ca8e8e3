"""A caller for whom the door echoes."""

import re

from tests.support.client import Client


class EchoedClient(Client):
    async def news(self):
        """The end is marked by the reply to the marker, not by its echo."""
        marker = f"zzmark{next(self._markers)}z"
        self.send(f"/{marker}")
        text = await self.expect(rf'"{marker}".*\n')
        return re.sub(rf".*{marker}.*\n?", "", text).strip()
