"""`allout backup` and `allout doctor`: looking after a running bot."""

import typer

commands = typer.Typer()
