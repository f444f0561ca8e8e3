"""`python -m commands.cli` runs the shell command from a checkout."""

from commands.cli.entry import main

main()
