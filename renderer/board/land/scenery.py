"""Scatters each territory's trees, peaks, houses or snowdrifts over it."""

from collections.abc import Callable, Iterator, Mapping
from math import dist
from random import Random
from typing import NamedTuple

from PIL import Image

from renderer.board.land import engravings
from renderer.board.land.hexes import centre, depth
from renderer.drawing.geometry import Point, inside, shifted
from renderer.drawing.sprites import Sprite, stamp
from rules.core.board import TERRAIN, TUNNELS, Hex, Terrain

_VARIANTS = 6
_NAME_CLEARING = (-44, -110, 60, -44)
_CHURCHYARD = (-95, -36, -48, 20)
_TUNNEL_CLEARING = (-30, 62, 30, 110)


class _Scenery(NamedTuple):
    kinds: tuple[Callable[[Random], Sprite], ...]
    spacing: float
    half_width: float
    height: float


_SCENERY: Mapping[Terrain, _Scenery] = {
    Terrain.FOREST: _Scenery((engravings.fir, engravings.fir, engravings.oak), 19, 7, 24),
    Terrain.MOUNTAIN: _Scenery((engravings.peak,), 33, 24, 36),
    Terrain.TUNDRA: _Scenery((engravings.drift, engravings.tuft) * 2 + (engravings.snowy_fir,), 27, 14, 15),
    Terrain.VILLAGE: _Scenery((engravings.house,) * 4 + (engravings.oak,), 32, 14, 18),
}


def draw_scenery(land: Image.Image) -> None:
    random = Random(1920)
    stock = {
        terrain: [kind(random) for kind in planting.kinds for _ in range(_VARIANTS // len(planting.kinds) + 1)]
        for terrain, planting in _SCENERY.items()
    }
    for place, terrain in TERRAIN.items():
        if terrain is Terrain.FARM:
            stamp(land, engravings.fields(random), centre(place))
        elif terrain is Terrain.FACTORY:
            stamp(land, engravings.factory(), centre(place))
    for place, terrain in TERRAIN.items():
        if terrain in _SCENERY:
            _plant(land, place, stock[terrain], random)


def _plant(land: Image.Image, place: Hex, stock: list[Sprite], random: Random) -> None:
    landmarks = {(-56.0, 22.0): engravings.church()} if TERRAIN[place] is Terrain.VILLAGE else {}
    spots = list(landmarks)
    for spot in _candidates(place, random):
        crowding = landmarks and inside(spot, _CHURCHYARD)
        if not crowding and all(dist(spot, other) >= _SCENERY[TERRAIN[place]].spacing for other in spots):
            spots.append(spot)
    for spot in sorted(spots, key=lambda spot: spot[1]):
        stamp(land, landmarks.get(spot) or random.choice(stock), shifted(centre(place), *spot))


def _candidates(place: Hex, random: Random) -> Iterator[Point]:
    """Yield random spots for something that must stay inside the hex, and clear of its name and tunnel."""
    _, _, half, height = _SCENERY[TERRAIN[place]]
    clearings = [_NAME_CLEARING, _TUNNEL_CLEARING] if place in TUNNELS else [_NAME_CLEARING]
    for _ in range(320):
        x, y = random.uniform(-90, 90), random.uniform(-70, 100)
        corners = (x - half, y), (x + half, y), (x, y - height)
        if all(depth(corner) > 6 and not any(inside(corner, box) for box in clearings) for corner in corners):
            yield x, y
