"""`python -m commands.cli` runs the shell command from a checkout."""

from commands.cli.main import main

main()
