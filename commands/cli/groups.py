"""A command that has subcommands."""

from typing import Any

import typer
from typer.core import TyperGroup

from commands.cli.options import ConfigOption, DatabaseOption, StateOption


class _ListingGroup(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        try:
            return super().resolve_command(ctx, args)
        except typer.TyperException as mistake:
            ctx.fail(f"{mistake.format_message()} The commands are: {', '.join(self.list_commands(ctx))}.")


def _help_if_bare(
    context: typer.Context,
    state: StateOption = None,
    config: ConfigOption = None,
    database: DatabaseOption = None,
) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


def group(summary: str) -> typer.Typer:
    """It takes --state and --config for its subcommands, and lists them when none or a wrong one is named."""
    return typer.Typer(
        cls=_ListingGroup,
        help=summary,
        callback=_help_if_bare,
        invoke_without_command=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
