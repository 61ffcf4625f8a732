"""Print a benchmark's figures and its verdict."""

import json
from typing import Annotated, Any, TypeAlias

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")]
Figures: TypeAlias = dict[str, Any]


def report(figures: Figures, missed: list[str], as_json: bool) -> None:
    """Print the figures and the names of the missed targets, then exit with 1 if there are any."""
    if as_json:
        typer.echo(json.dumps(figures | {"targets_missed": missed, "targets_met": not missed}))
    else:
        _print(figures, "")
        typer.echo(f"Targets missed: {', '.join(missed).replace('_', ' ')}." if missed else "All targets are met.")
    if missed:
        raise typer.Exit(1)


def _print(figures: Figures, indent: str) -> None:
    for name, value in figures.items():
        label = f"{indent}{name.replace('_', ' ')}:"
        if isinstance(value, dict) and any(isinstance(part, dict) for part in value.values()):
            typer.echo(label)
            _print(value, indent + "  ")
        else:
            typer.echo(f"{label:<32}{_shown(value)}")


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name.replace('_', ' ')} {_shown(part)}" for name, part in value.items())
    if isinstance(value, list):
        return ", ".join(value) or "nothing"
    return "not measured" if value is None else f"{value:,}"
