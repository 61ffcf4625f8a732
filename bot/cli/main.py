"""The `allout` command. What is slow to load is imported only by the subcommand that needs it."""

import io
import sys
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.bench.commands import bench
from bot.cli import drawing, hosting, simulate
from bot.cli.files import fail
from bot.cli.judge import judge
from bot.cli.simulate.halves import Halves

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def main() -> None:
    """A referee for All Out War, a fan variant of the board game Scythe."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old console may lack "→"


@app.command()
def run() -> None:
    """Serve Discord, with the settings of the environment or of .env."""
    from bot.cli.serve import serve

    serve()


@app.command()
def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The page's port; 0 takes a free one.")] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")] = False,
    halves: Annotated[
        Halves | None, typer.Option(help="Begin at once against the computer: a dealt war, Scythe, or both.")
    ] = None,
) -> None:
    """Play the real bot in a local browser page, with no token."""
    if find_spec("simcord") is None:
        fail('The demo needs the "demo" extra: in the project\'s folder, install ".[demo]".')
    from bot.cli.demo import run_demo

    run_demo(port, halves, browser=not no_browser)


app.command()(judge)
for part in (drawing, simulate, hosting):
    app.add_typer(part.commands)
app.add_typer(bench, name="bench")
