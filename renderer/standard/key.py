"""The symbols of the first half: which stands for what, the mark beside each territory's name, and the map's key."""

from collections.abc import Mapping

from renderer.board.arrows import ArrowStyle
from renderer.board.key import (
    LEFT_PANEL,
    RIGHT_PANEL,
    SYMBOL_HEIGHT,
    KeyPanel,
    arrow_sample,
    hatching_sample,
    marker_samples,
    river_sample,
)
from renderer.board.land.engravings import tunnel
from renderer.board.markers import BATTLE, Blast, EncounterToken, Figure, Marker, Pile
from renderer.drawing.palette import FLAME, NEUTRAL
from renderer.drawing.sprites import Sprite
from renderer.drawing.symbols import Icon, icon
from rules.core.board import TERRAIN, Hex, Terrain
from rules.core.factions import Structure
from rules.standard.actions.produce import YIELDS
from rules.standard.terms import Currency, Resource

_SEAL = 36

RESOURCE_ICONS: Mapping[Resource, Icon] = {resource: Icon(resource) for resource in Resource}
CURRENCY_ICONS: Mapping[Currency, Icon] = {
    Currency.COINS: Icon.COIN,
    Currency.POWER: Icon.POWER,
    Currency.POPULARITY: Icon.POPULARITY,
    Currency.CARDS: Icon.CARD,
}


def product_seal(place: Hex) -> Sprite | None:
    """Draw the mark beside a territory's name in the first half: what it produces."""
    if TERRAIN[place] is Terrain.VILLAGE:
        return icon(Icon.WORKER, _SEAL)
    resource = YIELDS.get(TERRAIN[place])
    return icon(RESOURCE_ICONS[resource], _SEAL) if resource else None


def standard_key() -> list[KeyPanel]:
    lines = {
        "Step": arrow_sample(ArrowStyle.MARCH),
        "Retreat": arrow_sample(ArrowStyle.RETREAT),
        "River": river_sample(),
        "Tunnel": tunnel(36),
    }
    stripes = {"Won, lost": hatching_sample(NEUTRAL.fill), "Contested": hatching_sample(FLAME)}
    events: dict[str, Marker] = {"Encounter": EncounterToken(), "Just gained": Pile(Icon.OIL, 2, fresh=True)}
    resources = {resource.capitalize(): icon(symbol, SYMBOL_HEIGHT) for resource, symbol in RESOURCE_ICONS.items()}
    figures: tuple[Icon | Structure, ...] = (Icon.WORKER, Icon.MECH, Icon.CHARACTER, Icon.FLAG, *Structure)
    pieces: dict[str, Marker] = {
        **{symbol.capitalize(): Figure(None, symbol) for symbol in figures},
        "Trap": Figure(None, Icon.ARMED_TRAP),
        "Sprung": Figure(None, Icon.SPRUNG_TRAP),
        "Trapped": Blast(Icon.ARMED_TRAP),
        "Combat": BATTLE,
    }
    return [
        KeyPanel(LEFT_PANEL, lines | stripes | marker_samples(events)),
        KeyPanel(RIGHT_PANEL, resources | marker_samples(pieces)),
    ]
