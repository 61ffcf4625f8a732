"""`allout simulate`: wars among computer players."""

import typer

commands = typer.Typer()
