"""The house's pai gow tables."""

from door.games.paigow.game import PaiGow
from door.services.paigow._casino import Casino
from door.services.tables import GameRecord

__all__ = ["PAI_GOW", "Casino"]

PAI_GOW = GameRecord(
    PaiGow.kind,
    machine=lambda settings: PaiGow(),
    service=lambda parts: Casino(parts.store, parts.tables, parts.runner, parts.settings),
    front="door.screen.paigow.front:PAI_GOW",
    verbs="commands.verbs.pai_gow:VERBS",
    wire="door.protocol._paigow_live:live_view",
    joined="by number",
)
