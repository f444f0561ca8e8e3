from door.games.tournament.view import Standings
from door.screen.front import Front
from door.screen.scene import Scene, Stage


def _listing(view: Standings, now: float = 0) -> str:
    return f"Tournament {view.number}: {view.rules.name}, {len(view.rows)} entered."


def _scene(view: Standings, stage: Stage) -> Scene:
    raise ValueError("A tournament is never the main table.")


TOURNAMENT = Front(
    "tournament",
    _listing,
    _listing,
    _listing,
    _listing,
    _listing,
    lambda view: None,
    lambda *_: "",
    _scene,
    (),
)
