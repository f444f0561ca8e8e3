"""The sysop's controls."""

from commands.verbs.sysop import config, moderation, office, operations, tables

VERBS = (*tables.VERBS, *moderation.VERBS, *office.VERBS, *operations.VERBS, *config.VERBS)
