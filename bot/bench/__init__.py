"""`allout bench`: the figures in the docs."""

from typing import Annotated

import typer

from bot.bench import maps, orders, serving

bench = typer.Typer()
for subject in (orders, maps, serving):
    bench.add_typer(subject.commands)


@bench.callback(invoke_without_command=True)
def main(
    context: typer.Context, as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False
) -> None:
    """Measure the figures in the docs. With no subject, the rules are measured."""
    if context.invoked_subcommand is None:
        orders.rules(as_json=as_json)
    elif as_json:
        context.default_map = {context.invoked_subcommand: {"as_json": True}}
