"""`allout bench map`: how fast a map is drawn."""

import typer

commands = typer.Typer()
