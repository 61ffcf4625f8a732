"""The banner above the board, and the list of truces in its top right corner."""

from PIL import Image

from renderer.counters import emblem
from renderer.geometry import MARGIN, WIDTH
from renderer.glyphs import Sign, glyph
from renderer.lettering import fitted, legible, text
from renderer.palette import GOLD, INK, LIVERY, PANEL, WHITE
from renderer.scene import Scene
from renderer.sprites import beside, stamp
from renderer.words import DEFAULT_TITLE, headline, stage, truce_terms
from rules.factions import Faction
from rules.state import Phase, PublicView

_BANNER_HEIGHT = 140
_LEFT = MARGIN + 12
_RIGHT = WIDTH - _LEFT
_TRUCE_LEFT = WIDTH - 560
_TRUCE_LINES = 5


def banner(scene: Scene) -> Image.Image:
    public = scene.public
    band = Image.new("RGB", (WIDTH, _BANNER_HEIGHT), PANEL)
    when = text(stage(public), 46, WHITE)
    stamp(band, when, (_RIGHT, 40), anchor=1)
    title = fitted(legible(scene.title) or DEFAULT_TITLE, 46, WHITE, _RIGHT - _LEFT - when.width - 50)
    stamp(band, title, (_LEFT, 40), anchor=0)
    line = [emblem(faction, 48, LIVERY[faction]._replace(edge=WHITE))] if (faction := _subject(public)) else []
    line.append(fitted(headline(public), 38, GOLD, _RIGHT - _LEFT - 62 * len(line)))
    stamp(band, beside(line, 14), (_LEFT, 102), anchor=0)
    return band


def _subject(public: PublicView) -> Faction | None:
    if public.result:
        return public.result.winner
    return public.turn if public.phase is Phase.WAR else None


def draw_truces(board: Image.Image, public: PublicView) -> None:
    lines = [truce_terms(truce) for truce in public.truces]
    if len(lines) > _TRUCE_LINES:
        lines[_TRUCE_LINES - 1 :] = [f"and {len(lines) - _TRUCE_LINES + 1} more truces"]
    for index, line in enumerate(lines):
        entry = beside([glyph(Sign.TRUCE, 24, INK), fitted(line, 23, INK, 510, bold=False)], 8)
        stamp(board, entry, (_TRUCE_LEFT, 30 + 31 * index), anchor=0)
