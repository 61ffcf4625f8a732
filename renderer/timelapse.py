"""A whole game as an animated GIF, with a frame for each turn. It may run from the first half on into the war."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias, TypeVar

from PIL import Image

from renderer.board.alt_text import first_that_fits, game_title
from renderer.board.heading import Heading
from renderer.drawing.encoding import Progress, gif_chunks
from renderer.drawing.palette import COLOURS, CREAM, ENCOUNTER, FLAME, INK, RED
from renderer.drawing.symbols import ICON_COLOURS
from renderer.standard import map as standard_map
from renderer.standard import scene as standard_words
from renderer.standard.scene import StandardScene
from renderer.war import map as war_map
from renderer.war import scene as war_words
from renderer.war.scene import Scene
from rules.core.events import Event
from rules.core.factions import Faction
from rules.core.phrases import count, series
from rules.standard.events import TurnEnded as StandardTurnEnded
from rules.standard.state import PublicView as StandardView
from rules.standard.winning.scoring import score
from rules.war.events import TurnEnded as WarTurnEnded
from rules.war.state import PublicView as WarView

AnyScene: TypeAlias = StandardScene | Scene
S = TypeVar("S", StandardScene, Scene)

MOST_BYTES = 7_900_000
MOST_FRAMES = 120
"""For each half."""

_INKS = (INK, CREAM, RED, FLAME, *(colours.fill for colours in COLOURS.values()))
_FIRST_HALF_INKS = (ENCOUNTER, *ICON_COLOURS.values())


def timelapse_scenes(
    boards: Iterable[tuple[StandardView | WarView, Sequence[Event]]], title: str, names: Mapping[Faction, str]
) -> list[AnyScene]:
    """Make a scene of each board and the events that led to it. The one before it counts only within a half."""
    scenes: list[AnyScene] = []
    for public, told in boards:
        last = scenes[-1] if scenes else None
        if isinstance(public, StandardView):
            scenes.append(
                StandardScene(public, title, names, told, last.public if isinstance(last, StandardScene) else None)
            )
        else:
            scenes.append(
                Scene(public, title, names, events=told, before=last.public if isinstance(last, Scene) else None)
            )
    return scenes


def draw_timelapse(scenes: Sequence[AnyScene], progress: Progress | None = None) -> bytes:
    """Draw a frame for each scene, or for a long half evenly spaced ones, its first and its last among them.

    `progress` starts again if the file comes out too large and frames must be dropped.
    """
    if not scenes:
        raise ValueError("A time-lapse needs at least one position.")
    first_half = [scene for scene in scenes if isinstance(scene, StandardScene)]
    war = [scene for scene in scenes if isinstance(scene, Scene)]
    inks = (*_INKS, *(_FIRST_HALF_INKS if first_half else ()))
    frames = min(max(len(first_half), len(war)), MOST_FRAMES)
    while True:
        halves: list[Sequence[AnyScene]] = [_spaced(first_half, frames), _spaced(war, frames)]
        file = b"".join(gif_chunks(halves, frame, inks, progress))
        if len(file) <= MOST_BYTES or frames <= 2:
            return file
        frames = max(2, int(frames * 0.9 * MOST_BYTES / len(file)))


def frame(scene: AnyScene) -> Image.Image:
    heading = frame_heading(scene)
    return standard_map.frame(scene, heading) if isinstance(scene, StandardScene) else war_map.frame(scene, heading)


def frame_heading(scene: AnyScene) -> Heading:
    """Name the turn whose arrows the frame shows. A map of the same position names the turn that comes next."""
    in_first_half = isinstance(scene, StandardScene)
    own = (standard_map.layout_of(scene) if isinstance(scene, StandardScene) else war_map.layout_of(scene)).heading
    if (played := _turn_shown(scene)) is None:
        begins = scene.public.round > 0 and scene.public.result is None
        return (
            own._replace(headline=f"The {'game' if in_first_half else 'war'} begins", faction=None) if begins else own
        )
    faction, number = played
    if scene.public.result:
        return own._replace(caption=f"Round {number}: {faction.label}’s turn")
    caption = f"First half, round {number}" if in_first_half else f"Round {number}"
    return Heading(scene.title, caption, f"{faction.label}’s turn", faction)


def _turn_shown(scene: AnyScene) -> tuple[Faction, int] | None:
    """Find the faction and the round of the turn that the scene's events tell, if they tell one."""
    for event in reversed(scene.events):
        if isinstance(event, StandardTurnEnded | WarTurnEnded):
            return event.faction, event.round
    if scene.before is None or not scene.before.round:
        return None
    cut_short = scene.public if scene.public.result else scene.before
    return cut_short.turn, cut_short.round


def timelapse_alt_text(last: AnyScene) -> str:
    """Describe the animation that ends with this scene."""
    if isinstance(last, StandardScene):
        headline, figures = standard_words.headline(last.public), "Scores"
        standing = {faction: score(last.public, faction) for faction in last.public.turn_order}
    else:
        headline, figures = war_words.headline(last.public), "Points"
        standing = {faction: last.public.points(faction) for faction in last.public.survivors()}
    rounds = last.public.round
    length = f"turn by turn, over {count(rounds, 'round')}" if rounds else "before its first turn"
    opening = f"An animation of the map of {game_title(last.title)}, {length}"
    listed = series(f"{faction.label} {figure}" for faction, figure in standing.items()) or "none"
    return first_that_fits([[opening, headline, f"{figures} in the last frame: {listed}"]])


def _spaced(scenes: Sequence[S], frames: int) -> list[S]:
    """Choose evenly spaced scenes. After a gap, what changed hands is judged from the frame before."""
    if frames >= len(scenes):
        return list(scenes)
    chosen = [round(index * (len(scenes) - 1) / (frames - 1)) for index in range(frames)]
    spaced = [scenes[0]]
    spaced += (replace(scenes[index], before=scenes[earlier].public) for earlier, index in pairwise(chosen))
    return spaced
