"""The sysop's controls."""

from commands.verbs.sysop import tables

VERBS = tables.VERBS
