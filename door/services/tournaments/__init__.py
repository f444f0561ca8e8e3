"""Tournaments: opening and entering them, and running their tables."""

from door.games.tournament.game import Tournaments
from door.services.tables import GameRecord
from door.services.tournaments._desk import NoSuchTournament, TournamentDesk
from door.services.tournaments._publicity import Publicity
from door.services.tournaments._schedule import Schedule

__all__ = ["TOURNAMENT", "NoSuchTournament", "Publicity", "Schedule", "TournamentDesk"]

TOURNAMENT = GameRecord(
    Tournaments.kind,
    machine=Tournaments,
    service=TournamentDesk,
    front="door.screen.tournament.front:TOURNAMENT",
    verbs="commands.verbs._tournaments:VERBS",
    joined="never",
)
