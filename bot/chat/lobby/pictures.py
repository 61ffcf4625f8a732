"""Draw the map of a guided start. Worker processes import this, so it must not import discord.py."""

from functools import partial

import renderer
from bot.chat.messages.pictures import Attachment, Drawing, Renderer
from bot.games.types import Game, Status, Values, setup_of
from rules.core.board import BASE, Hex
from rules.core.factions import Faction, Structure
from rules.core.names import HOME


def entered_map(game: Game) -> Drawing | None:
    """Describe the labelled map of a guided start, with all that has been entered."""
    setup = setup_of(game)
    if setup.guide is None or game.status is not Status.LOBBY:
        return None
    entries = {one: _entry(one, reading.values) for one, reading in setup.survey().readings.items()}
    return partial(
        _draw_position, renderer.Setup(entries, game.title, {one: holder.name for one, holder in game.seats.items()})
    )


def _entry(faction: Faction, values: Values) -> renderer.Entry:
    """Convert a faction's entries for the renderer, leaving out the penalties of its traps."""

    def at(place: Hex) -> Hex:
        return BASE[faction] if place == HOME else place

    def all_at(key: str) -> list[Hex]:
        return [at(place) for place in values.get(key, ())]

    return renderer.Entry(
        workers=all_at("workers"),
        mechs=all_at("mechs"),
        character=at(values["character"]) if "character" in values else None,
        airship=at(values["airship"]) if "airship" in values else None,
        structures={Structure(name): place for name, place in values.get("structures", {}).items()},
        flags=all_at("flags"),
        traps=all_at("traps"),
        sprung=all_at("sprung"),
    )


def _draw_position(setup: renderer.Setup, draw: Renderer) -> Attachment:
    return Attachment(f"position.{renderer.POST_SUFFIX}", draw.setup(setup), renderer.setup_alt_text(setup))
