"""Opening tournaments, entering them and running them."""

from commands.verb import Verb

VERBS: tuple[Verb, ...] = ()
