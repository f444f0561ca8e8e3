"""Tournaments: opening and entering them, and running their tables."""

from door.games.tournament.game import Tournaments
from door.services.tables import GameRecord
from door.services.tournaments._desk import NoSuchTournament, TournamentDesk

__all__ = ["TOURNAMENT", "NoSuchTournament", "TournamentDesk"]

TOURNAMENT = GameRecord(
    Tournaments.kind,
    machine=Tournaments,
    service=TournamentDesk,
    front="door.screen.tournament.front:TOURNAMENT",
    verbs="commands.verbs._tournaments:VERBS",
    joined="never",
)
