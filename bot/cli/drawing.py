"""`allout map`: the position after a war file's orders, as a picture."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import INVALID, REFUSED, fail, judge_file
from rules import PositionError, public_view
from rules.phrases import either

commands = typer.Typer()


@commands.command(name="map")
def map_(
    file: Annotated[Path, typer.Argument(help="A war file, TOML or JSON.", readable=False)],
    output: Annotated[Path, typer.Option("--output", "-o", help="The picture to write; its name sets the format.")],
) -> None:
    """Draw the position after a war file's orders. Exits with 1 if an order was refused, and 2 with no picture."""
    import renderer

    image_format = renderer.FORMATS.get(output.suffix.lower().removeprefix("."))
    if image_format is None:
        fail(
            f"{output}: the picture's name must end in {either(f'.{suffix}' for suffix in renderer.FORMATS)}.", INVALID
        )
    try:
        verdict = judge_file(file)
        output.write_bytes(renderer.draw_map(renderer.Scene(public_view(verdict.state)), image_format))
    except PositionError as error:
        fail(f"{file}: {error}", INVALID)
    except OSError as error:
        fail(f"{output}: this file cannot be written: {error.strerror}.", INVALID)
    for ruling in verdict.refused:
        typer.echo(f"{file}: order {ruling.number} was refused: {ruling.refusal}", err=True)
    raise typer.Exit(REFUSED if verdict.refused else 0)
