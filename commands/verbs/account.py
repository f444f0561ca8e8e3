"""A caller's password and SSH keys."""

from commands.verb import Verb

VERBS: tuple[Verb, ...] = ()
