"""Ways of looking at pictures."""

from itertools import combinations

from renderer.geometry import TILE, box_around, centre
from renderer.picture import compose


def hex_of(scene, place):
    return compose(scene).crop(box_around(centre(place), *TILE))


def assert_all_differ(pictures):
    for (one, first), (other, second) in combinations(enumerate(pictures), 2):
        assert first != second, f"variants {one} and {other} look the same"
