"""A video poker machine on the wire."""

from typing import Literal

from door.protocol._tables import View


class MachineView(View, kw_only=True):
    game: Literal["video"] = "video"
    title: str
