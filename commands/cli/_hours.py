"""`pokerdoor close`, `open` and `who`."""

import typer

app = typer.Typer()
