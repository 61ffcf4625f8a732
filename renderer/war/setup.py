"""Draws the map of a finished standard game, as far as it has been entered."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from PIL import Image

from renderer.board.alt_text import first_that_fits, game_title, player_label
from renderer.board.heading import Heading
from renderer.board.labels import Labels
from renderer.board.land.hexes import WIDTH
from renderer.board.layers import BoardLayout, draw_board
from renderer.board.markers import Airship, Figure, Marker
from renderer.board.packing import HexContents
from renderer.drawing.encoding import POST_FORMAT, check_format, encode
from renderer.drawing.symbols import Icon
from renderer.war.key import points_seal, war_key
from rules.core.board import COORDINATES, TERRAIN, Hex
from rules.core.factions import Faction, Structure
from rules.core.position.state import controllers


@dataclass(frozen=True)
class Entry:
    """What has been entered so far of one faction's pieces at the end of a standard game. It need not be legal."""

    workers: Sequence[Hex] = ()  # a hex for each worker
    mechs: Sequence[Hex] = ()
    character: Hex | None = None
    airship: Hex | None = None
    structures: Mapping[Structure, Hex] = field(default_factory=dict)
    flags: Sequence[Hex] = ()
    traps: Sequence[Hex] = ()  # the armed ones
    sprung: Sequence[Hex] = ()


@dataclass(frozen=True)
class Setup:
    """A finished standard game, as far as it has been entered. A place that is not on the board is left out."""

    entries: Mapping[Faction, Entry] = field(default_factory=dict)
    title: str = ""
    names: Mapping[Faction, str] = field(default_factory=dict)


def draw_setup(setup: Setup, image_format: str = POST_FORMAT) -> bytes:
    check_format(image_format)
    return encode(compose_setup(setup), image_format)


def compose_setup(setup: Setup) -> Image.Image:
    picture = Image.new("RGB", (WIDTH, WIDTH), None)
    pieces = {place: HexContents(others=tuple(_markers(setup, place))) for place in COORDINATES}
    heading = Heading(setup.title, "Before the war", "The game’s last board")
    draw_board(
        picture,
        BoardLayout(
            heading, war_key, Labels(points_seal), setup.entries.keys() or tuple(Faction), _held(setup), pieces
        ),
    )
    return picture


def setup_alt_text(setup: Setup) -> str:
    opening = f"The board of {game_title(setup.title)}, with the name of each hex"
    return first_that_fits(
        [opening, *(_words(setup, faction, detail) for faction in setup.entries)] for detail in (True, False)
    )


def _places(entry: Entry) -> dict[Icon | Structure, list[Hex]]:
    """List the hex of each piece on the ground, by kind."""
    return {
        Icon.CHARACTER: [entry.character] if entry.character else [],
        Icon.MECH: list(entry.mechs),
        Icon.WORKER: list(entry.workers),
        **{structure: [place] for structure, place in entry.structures.items()},
        Icon.ARMED_TRAP: list(entry.traps),
        Icon.SPRUNG_TRAP: list(entry.sprung),
        Icon.FLAG: list(entry.flags),
    }


def _held(setup: Setup) -> dict[Hex, Faction]:
    def holding(*kinds: Icon | Structure) -> dict[Faction, set[Hex]]:
        return {
            faction: TERRAIN.keys() & {place for kind in kinds for place in _places(entry).get(kind, ())}
            for faction, entry in setup.entries.items()
        }

    return controllers(holding(Icon.CHARACTER, Icon.MECH, Icon.WORKER), holding(*Structure), holding(Icon.ARMED_TRAP))


def _markers(setup: Setup, place: Hex) -> Iterator[Marker]:
    for faction, entry in setup.entries.items():
        here = {symbol: places.count(place) for symbol, places in _places(entry).items() if place in places}
        for index, (symbol, number) in enumerate(here.items()):
            yield Figure(faction, symbol, number, badged=index == len(here) - 1)
        if entry.airship == place:
            yield Airship(faction)


def _words(setup: Setup, faction: Faction, detail: bool) -> str:
    entry = setup.entries[faction]
    listed = [*_places(entry).items(), ("airship", [entry.airship or ""])]
    shown = {kind: [place for place in places if place in COORDINATES] for kind, places in listed}
    if detail:
        pieces = ", ".join(f"{kind} {' '.join(places)}" for kind, places in shown.items() if places)
    else:
        pieces = " ".join(sorted({place for places in shown.values() for place in places}))
    return f"{player_label(faction, setup.names.get(faction))}: {pieces or 'nothing entered yet'}"
