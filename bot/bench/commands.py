"""`allout bench`: measure the figures in the docs."""

import typer

from bot.bench import crash, load, maps, orders, pace
from bot.bench.report import AsJson

bench = typer.Typer()
for subject in (orders, maps, load, crash, pace):
    bench.add_typer(subject.commands)


@bench.callback(invoke_without_command=True)
def main(context: typer.Context, as_json: AsJson = False) -> None:
    """Measure the figures in the docs. With no subject, the rules are measured. A missed target exits with 1."""
    if context.invoked_subcommand is None:
        orders.rules(as_json=as_json)
    elif as_json:
        context.default_map = {context.invoked_subcommand: {"as_json": True}}
