"""All that the fork server does: import what a node would. It opens no database, and starts no thread."""

import gc
import io
from contextlib import redirect_stdout, suppress
from functools import cache
from importlib import import_module

import yaml
from argon2 import PasswordHasher

from commands.cli.main import app
from door.games.poker.variants import site_variants
from door.games.tournament._structures import site_structures
from door.services.chat._actions import site_actions
from door.services.node import GAMES

MODULES = (
    *("commands.vocabulary", "commands._web.visit", "door.net.listener", "door.net._web"),
    *("door.store.postgres_setup", "uvloop"),
    *("tests.faults.mishaps", "tests.support.postgres"),  # Each child runs the main module again.
    *(name.partition(":")[0] for game in GAMES for name in (game.front, game.wire) if name),
)

for module in MODULES:
    with suppress(ImportError):  # PostgreSQL's driver is an extra.
        import_module(module)
with redirect_stdout(io.StringIO()):
    app(["rank", "Ah Kh Qh Jh Th"], standalone_mode=False)  # for what typer loads as it runs

# Parsing the shipped files is half of what is left of a start.
yaml.compose = cache(yaml.compose)
site_variants()
site_actions()
site_structures(None)

# Each kill brings a round of logins.
PasswordHasher.hash = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash

gc.freeze()  # or each node's first collection would copy every page
