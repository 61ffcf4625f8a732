"""`allout bench load` and `allout bench crash`: the real process under strain."""

import typer

commands = typer.Typer()
