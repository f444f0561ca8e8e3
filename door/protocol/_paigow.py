"""A pai gow table on the wire."""

from typing import Literal

from door.protocol._tables import View


class PaiGowView(View, kw_only=True):
    game: Literal["paigow"] = "paigow"
    title: str
