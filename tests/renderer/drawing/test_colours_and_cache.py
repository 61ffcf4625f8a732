"""The factions' colours and emblems can be told apart, and the caches are bounded."""

import sys
from itertools import combinations
from math import dist
from random import Random

import pytest
from PIL import Image, ImageChops, ImageColor, ImageStat

from renderer.drawing.palette import COLOURS
from renderer.drawing.sprites import LINES, SPRITES, SpriteCache
from renderer.drawing.symbols import flat_symbol
from rules import Faction

DEUTERANOPIA = (0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)
"""Machado, Oliveira and Fernandes (2009), for linear light."""


def grey(colour):
    return ImageColor.getcolor(colour, "L")


def without_green_cones(colour):
    light = [(level / 255) ** 2.2 for level in ImageColor.getrgb(colour)]
    seen = (sum(weight * part for weight, part in zip(row, light, strict=True)) for row in DEUTERANOPIA)
    return [255 * min(1, max(0, part)) ** (1 / 2.2) for part in seen]


@pytest.mark.parametrize(("one", "other"), list(combinations(Faction, 2)))
def test_two_factions_differ_in_greyscale_without_green_cones_and_in_a_tiny_emblem(one, other):
    first, second = COLOURS[one].fill, COLOURS[other].fill
    assert abs(grey(first) - grey(second)) >= 20
    assert dist(without_green_cones(first), without_green_cones(second)) >= 45
    emblems = [flat_symbol(faction, 32, "black").getchannel("A").reduce(4) for faction in (one, other)]
    assert ImageStat.Stat(ImageChops.difference(*emblems)).mean[0] > 40


def test_the_cache_forgets_the_least_recently_used_beyond_its_capacity():
    cache, drawn = SpriteCache(ready=2_000_000, compressed=1_100), []
    square = cache.cached(lambda name: drawn.append(name) or Image.new("RGBA", (400, 400)))
    for name in "abcadab":
        square(name)
        assert all(tier.currsize <= tier.maxsize for tier in (cache, cache.compressed))
    assert drawn == list("abcdb")


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA", "RGBa"])
def test_a_sprite_that_was_compressed_comes_back_the_same_without_being_drawn_again(mode):
    def noise(seed):
        return Image.frombytes(mode, (20, 10), Random(seed).randbytes(200 * len(mode)))

    cache, drawn = SpriteCache(ready=2_000, compressed=10_000), []
    sprite = cache.cached(lambda seed: drawn.append(seed) or noise(seed))
    for seed in (0, 1, 2, 0, 1, 2, *range(3, 30), 0):
        assert sprite(seed) == noise(seed)
        assert all(tier.currsize <= tier.maxsize for tier in (cache, cache.compressed))
    assert drawn == [*range(30), 0]


def test_every_cache_is_bounded():
    modules = [module for name, module in sys.modules.items() if name.startswith("renderer.")]
    caches = {one for module in modules for one in vars(module).values() if hasattr(one, "cache_info")}
    own = [cache for cache in caches if cache.__module__.startswith("renderer.")]
    assert own
    assert all(cache.cache_info().maxsize for cache in own)
    assert SPRITES.maxsize + SPRITES.compressed.maxsize + LINES.maxsize <= 32_000_000
