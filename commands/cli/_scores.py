"""`pokerdoor scores`."""

import typer

app = typer.Typer()
