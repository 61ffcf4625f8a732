"""The `allout` command. Each subcommand imports what is slow to load only when it runs."""

import io
import sys

import typer

from bot.cli.judge import judge

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def main() -> None:
    """A referee for All Out War, a fan variant of the board game Scythe."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old console may lack "→"


app.command()(judge)
