"""`allout map` and `allout timelapse`: a war file as pictures."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from bot.cli.files import INVALID, REFUSED, fail, read_file
from rules import OrderError, PositionError, begin
from rules.core.phrases import either
from rules.files.verdict import play_line
from rules.war.events import Event, Moved, TurnBegan, WarEnded

if TYPE_CHECKING:
    from renderer import Scene

commands = typer.Typer()

WarFileArgument = Annotated[Path, typer.Argument(help="A war file, TOML or JSON.", readable=False)]


@commands.command(name="map")
def map_(
    file: WarFileArgument,
    output: Annotated[Path, typer.Option("--output", "-o", help="The picture to write; its name sets the format.")],
) -> None:
    """Draw the position after a war file's orders. Exits with 1 if an order was refused, and 2 with no picture."""
    import renderer

    image_format = renderer.FORMATS.get(output.suffix.lower().removeprefix("."))
    if image_format is None:
        endings = either(f".{suffix}" for suffix in renderer.FORMATS)
        fail(f"{output}: the picture's name must end in {endings}.", INVALID)
    scenes, refusals = _play(file)
    _finish(output, renderer.draw_map(scenes[-1], image_format), refusals)


@commands.command()
def timelapse(
    file: WarFileArgument, output: Annotated[Path, typer.Option("--output", "-o", help="The GIF to write.")]
) -> None:
    """Animate a war file, turn by turn. Exits with 1 if an order was refused, and 2 with no picture."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    import renderer

    if output.suffix.lower() != ".gif":
        fail(f"{output}: the animation's name must end in .gif.", INVALID)
    if not output.parent.is_dir():
        fail(f"{output}: this file cannot be written: there is no such folder.", INVALID)
    scenes, refusals = _play(file)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)) as bar:
        task = bar.add_task("Drawing", total=None)
        animation = renderer.draw_timelapse(scenes, lambda done, total: bar.update(task, completed=done, total=total))
    _finish(output, animation, refusals)


def _play(file: Path) -> tuple[list["Scene"], list[str]]:
    """The opening, the board after each turn, and the last one if the file stops in mid-turn; and what was refused."""
    from renderer import Scene

    try:
        war = read_file(file)
        state = begin(war).state
    except PositionError as error:
        fail(f"{file}: {error}", INVALID)
    scenes, refusals, happened = [Scene(state.public)], [], list[Event]()
    for number, line in enumerate(war.orders, start=1):
        try:
            outcome = play_line(state, line)
        except OrderError as refusal:
            refusals.append(f"{file}: order {number} was refused: {refusal}")
            continue
        state, happened = outcome.state, [*happened, *outcome.events]
        if any(isinstance(event, TurnBegan | WarEnded) for event in outcome.events):
            scenes.append(Scene(state.public, events=happened, before=scenes[-1].public))
            happened = []
    if state.public != scenes[-1].public:
        last = scenes[-1]
        if any(isinstance(event, Moved) for event in happened):
            scenes.append(Scene(state.public, events=happened, before=last.public))
        else:  # a vote or an offer does not wipe the last turn's arrows
            scenes.append(Scene(state.public, events=[*last.events, *happened], before=last.before))
    return scenes, refusals


def _finish(output: Path, picture: bytes, refusals: list[str]) -> NoReturn:
    try:
        output.write_bytes(picture)
    except OSError as error:
        fail(f"{output}: this file cannot be written: {error.strerror}.", INVALID)
    for refusal in refusals:
        typer.echo(refusal, err=True)
    raise typer.Exit(REFUSED if refusals else 0)
