"""The animation of a whole war."""

from dataclasses import replace
from functools import cache
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from renderer import Scene, StandardScene, draw_timelapse, timelapse, timelapse_alt_text
from renderer.drawing import encoding
from rules import STANDARD, Faction
from rules.files.standard.model import new_game
from rules.files.standard.position import begin_standard
from rules.war.engine import WAR as WAR_ENGINE
from tests.renderer.standard.positions import MIDGAME
from tests.renderer.war.positions import SKIRMISH, begin

WAR = begin(SKIRMISH).public
SCENES = [
    Scene(replace(WAR.with_army(Faction.RUSVIET, divisions={place: 9}), round=number))
    for number, place in enumerate(("B5", "C4", "D4", "F4", "G3"), 1)
]


_whole_frame, _any_palette = timelapse.frame, encoding._palette


@cache
def _middle(index):
    return _whole_frame(SCENES[index]).crop((200, 100, 600, 600))


@cache
def _palette():
    return _any_palette(SCENES, timelapse.frame, [])


@pytest.fixture
def small_frames(monkeypatch):
    """Each scene and the palette are made once, and only the part where the scenes differ is kept."""
    monkeypatch.setattr(timelapse, "frame", lambda scene: _middle(scene.public.round - 1))
    monkeypatch.setattr(encoding, "_palette", lambda *_: _palette())


def frames(file):
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(BytesIO(file)))]


def nearest_scenes(file):
    """For each frame, the scene that it most resembles."""
    drawn = [timelapse.frame(scene) for scene in SCENES]
    errors = ([ImageStat.Stat(ImageChops.difference(frame, one)).rms[0] for one in drawn] for frame in frames(file))
    return [(row.index(min(row)), min(row) < 6) for row in errors]


def test_each_frame_decodes_to_its_scene_and_progress_is_told():
    told = []
    file = draw_timelapse(SCENES[:3], lambda *step: told.append(step))
    assert nearest_scenes(file) == [(0, True), (1, True), (2, True)]
    assert told == [(1, 3), (2, 3), (3, 3)]
    assert Image.open(BytesIO(file)).info["loop"] == 0


@pytest.mark.usefixtures("small_frames")
def test_a_long_war_is_thinned_evenly(monkeypatch):
    monkeypatch.setattr(timelapse, "MOST_FRAMES", 3)
    assert [index for index, _ in nearest_scenes(draw_timelapse(SCENES))] == [0, 2, 4]


@pytest.mark.usefixtures("small_frames")
def test_a_file_that_is_too_large_loses_frames(monkeypatch):
    limit = len(draw_timelapse(SCENES[:4])) - 1
    monkeypatch.setattr(timelapse, "MOST_BYTES", limit)
    file = draw_timelapse(SCENES[:4])
    assert len(file) <= limit
    assert len(frames(file)) < 4


@pytest.mark.usefixtures("small_frames")
def test_one_scene_is_enough_and_none_is_refused():
    assert len(frames(draw_timelapse(SCENES[:1]))) == 1
    with pytest.raises(ValueError, match="at least one position"):
        draw_timelapse([])


def test_the_description():
    assert "over 5 rounds. Rusviet’s turn. Points in the last frame: Rusviet 7, " in timelapse_alt_text(SCENES[-1])


@pytest.mark.usefixtures("small_frames")
def test_each_half_is_thinned_by_itself_and_keeps_its_last_frame(monkeypatch):
    drawn, first_half = [], [StandardScene(replace(MIDGAME, round=number)) for number in range(1, 6)]
    monkeypatch.setattr(timelapse, "MOST_FRAMES", 3)
    monkeypatch.setattr(timelapse, "frame", lambda scene: drawn.append(scene) or _middle(scene.public.round - 1))
    monkeypatch.setattr(encoding, "_palette", lambda *_: _middle(0).quantize(255))
    draw_timelapse([*first_half, *SCENES])
    assert [scene.public for scene in drawn] == [scene.public for scene in (*first_half[::2], *SCENES[::2])]
    assert [scene.before and scene.before.round for scene in drawn] == [None, 1, 3, None, 1, 3]


@pytest.mark.parametrize(
    ("start", "turn", "caption"),
    [(SKIRMISH, ["pass"], "Round {}"), (None, ["choose move", "end"], "First half, round {}")],
    ids=["war", "first half"],
)
def test_a_frame_names_the_turn_that_it_shows_and_not_the_next(start, turn, caption):
    engine = WAR_ENGINE if start else STANDARD
    state = begin(start) if start else begin_standard(new_game([Faction.SAXONY, Faction.ALBION], 0)).state
    boards, played = [(state.public, ())], []
    for _ in state.public.turn_order:
        played.append((caption.format(state.public.round), f"{state.public.turn.label}’s turn", state.public.turn))
        told = ()
        for order in turn:
            outcome = engine.apply(state, engine.read_order(state.public.turn, order))
            state, told = outcome.state, told + outcome.events
        boards.append((state.public, told))
    first, *others = map(timelapse.frame_heading, timelapse.timelapse_scenes(boards, "", {}))
    assert (first.headline, first.faction) == (f"The {'war' if start else 'game'} begins", None)
    assert [heading[1:] for heading in others] == played
