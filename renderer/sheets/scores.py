"""The strip of points below a time-lapse's board."""

from PIL import Image

from renderer.geometry import WIDTH
from renderer.ink.glyphs import roundel
from renderer.ink.lettering import text
from renderer.ink.palette import FADED, INK, LIVERY, MUTED
from renderer.ink.sprites import stamp
from renderer.standings import ledger
from rules.war.state import PublicView

HEIGHT = 128


def draw_scores(picture: Image.Image, public: PublicView) -> None:
    picture.paste(ledger(HEIGHT), (0, WIDTH))
    for index, faction in enumerate(public.turn_order):
        x, y = 20 + (WIDTH - 40) * (index + 0.5) / len(public.turn_order), WIDTH + HEIGHT / 2 - 6
        playing = public.armies[faction].in_war
        stamp(picture, roundel(faction, 80, LIVERY[faction] if playing else MUTED), (x - 46, y))
        points = text(str(public.points(faction)), 76, INK) if playing else text("out", 48, FADED)
        stamp(picture, points, (x + 6, y), anchor=0)
