"""`allout map` and `allout timelapse`: a war file as pictures."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from bot.cli.files import INVALID, REFUSED, fail, read_file
from rules import Faction, PositionError, State
from rules.core.events import Event, TurnBegan
from rules.core.phrases import either, series
from rules.files.verdict import replay
from rules.standard.events import HalfEnded, Stepped
from rules.war.events import Moved, WarEnded

if TYPE_CHECKING:
    from renderer import AnyScene, StandardScene

_TEXT = "txt"

commands = typer.Typer()

WarFileArgument = Annotated[Path, typer.Argument(help="A war file, TOML or JSON.", readable=False)]


@commands.command(name="map")
def map_(
    file: WarFileArgument,
    output: Annotated[Path, typer.Option("--output", "-o", help="The picture to write; its name sets the format.")],
    mat: Annotated[
        Faction | None, typer.Option(case_sensitive=False, help="Draw this faction's mat in the first half instead.")
    ] = None,
) -> None:
    """Draw the position after a war file's orders. Exits with 1 if an order was refused, and 2 with no picture."""
    import renderer

    suffix = output.suffix.lower().removeprefix(".")
    if suffix not in (*renderer.FORMATS, _TEXT):
        endings = either(f".{suffix}" for suffix in renderer.FORMATS)
        fail(f"{output}: the picture's name must end in {endings}, or for the first half as text in .{_TEXT}.", INVALID)
    scenes, refusals = _play(file)
    scene = _scene_with_mat(file, scenes, mat) if mat else scenes[-1]
    image_format = renderer.FORMATS.get(suffix)
    if isinstance(scene, renderer.Scene):
        if image_format is None:
            fail(
                f"{output}: only the first half can be written as text. `allout judge` lists a war's position.", INVALID
            )
        contents = renderer.draw_map(scene, image_format)
    elif image_format:
        contents = (
            renderer.draw_mat(scene, mat, image_format) if mat else renderer.draw_standard_map(scene, image_format)
        )
    else:
        paragraphs = renderer.mat_text(scene, mat) if mat else renderer.standard_map_text(scene)
        contents = ("\n\n".join(paragraphs) + "\n").encode()
    _finish(output, contents, refusals)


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


def _play(file: Path) -> tuple[list["AnyScene"], list[str]]:
    """Play a file. Return the board as each half opens, after each turn and at the end, and what was refused."""
    from renderer import Scene, StandardScene

    scenes: list[Any] = []  # each is of the same half as the one before, unless it opens a half
    refusals, happened = [], list[Event]()
    try:
        for ruling, state in replay(read_file(file)):
            kind: Any = Scene if isinstance(state, State) else StandardScene
            happened += ruling.events
            if ruling.refusal:
                refusals.append(f"{file}: order {ruling.number} was refused: {ruling.refusal}")
            elif not scenes or not isinstance(scenes[-1], kind):
                scenes.append(kind(state.public))
                happened = []
            elif any(isinstance(event, TurnBegan | HalfEnded | WarEnded) for event in ruling.events):
                scenes.append(kind(state.public, events=happened, before=scenes[-1].public))
                happened = []
    except PositionError as error:
        fail(f"{file}: {error}", INVALID)
    last = scenes[-1]
    if state.public != last.public:
        if any(isinstance(event, Moved | Stepped) for event in happened):
            scenes.append(kind(state.public, events=happened, before=last.public))
        else:  # until a unit moves, the last turn's arrows stay
            scenes.append(kind(state.public, events=[*last.events, *happened], before=last.before))
    return scenes, refusals


def _scene_with_mat(file: Path, scenes: Sequence["AnyScene"], faction: Faction) -> "StandardScene":
    """Find the first half's last scene, or exit if the faction has no mat in it."""
    from renderer import StandardScene

    scene = next((scene for scene in reversed(scenes) if isinstance(scene, StandardScene)), None)
    if scene is None:
        fail(f'{file}: only the first half has mats, and this file does not have start = "standard".', INVALID)
    if faction not in scene.public.factions:
        playing = series(one.label for one in scene.public.turn_order)
        fail(f"{file}: {faction.label} is not in this game. Its factions are {playing}.", INVALID)
    return scene


def _finish(output: Path, picture: bytes, refusals: list[str]) -> NoReturn:
    try:
        output.write_bytes(picture)
    except OSError as error:
        fail(f"{output}: this file cannot be written: {error.strerror}.", INVALID)
    for refusal in refusals:
        typer.echo(refusal, err=True)
    raise typer.Exit(REFUSED if refusals else 0)
