from door.games.tournament.view import Standings
from door.screen.front import Front
from door.screen.scene import Scene, Stage
from door.screen.tournament import _lines  # noqa: F401  # for its tellers
from door.screen.tournament._standings import listing_text, standings_text
from door.screen.tournament._words import terms_text
from door.words import capital


def _terms(view: Standings) -> str:
    return f"Tournament {view.number}: {view.terms.game.title}. {capital(terms_text(view.terms))}."


def _scene(view: Standings, stage: Stage) -> Scene:
    """Only a title: the picture is that of one of its tables."""
    return Scene(f"Tournament {view.number}", view.terms.game.title)


TOURNAMENT = Front(
    "tournament",
    listing=_terms,
    seats=_terms,
    rules=_terms,
    figures=standings_text,
    standing=listing_text,
    prompt=lambda view: None,
    history_line=lambda *_: "",  # Its hands are its tables'.
    scene=_scene,
    picking=(),
)
