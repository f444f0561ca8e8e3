"""The shell command and ABOUT give the project's version."""

import tomllib
from pathlib import Path

from tests.support.process import shell

VERSION = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]["version"]


async def test_the_shell_command():
    assert tuple(await shell("--version")) == (0, f"pokerdoor {VERSION}\n", "")


async def test_about(pub):
    assert f"pokerdoor {VERSION}:" in await (await pub.call("ann")).do("about")
