"""The private maps: the whole board, a faction's reach, the threats to a seat, and a zoom on one hex.

A screen's argument is its faction or its hex. With ".text" at its end, the screen is in words alone.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.chat.messages.controls import PLAIN, PRIMARY, Control, Menu, Route, Row, Screen, in_rows
from bot.chat.messages.pictures import BY_AIR, HARM, OPEN, Arrow, Drawing, Highlight, Overlay
from bot.chat.messages.private_maps import Threat, arrows_along
from bot.chat.panels.private_copy import plan_map
from bot.chat.panels.routing import Handler, Tap
from bot.chat.words.seats import MARKS
from bot.games.types import GameError, PlayerView
from rules.core.board import BASE, COORDINATES, FACTORY, RIVERS, TERRAIN, TUNNELS, Hex, hexes_between
from rules.core.factions import Faction
from rules.core.names import HOME, read_faction, read_hex
from rules.core.phrases import count, either, series
from rules.core.reach import Way

IN_WORDS = ".text"
_MOST_THREATS = 4  # above the picture
_FEW_ARROWS = 10
_PER_MENU = 24
WHOLE = Control("Whole map", Route("board"))
_THREATS = Control("Threats to me", Route("threats"))
_REACH = Control("Reach", Route("reach"))
_ZOOM = Control("Zoom", Route("zoom"))


async def _map(tap: Tap) -> Screen:
    player = await tap.player_view()
    presenter, game, public = tap.bot.presenter(player), player.game, player.public
    if player.sketch:
        drawing = plan_map(presenter, player)
    elif player.playing and not player.status.over:
        drawing = presenter.maps.marked(game, public, Overlay(own=player.playing))
    else:
        drawing = presenter.map(game, public)
    caption, others = presenter.caption(public), other_maps(player, WHOLE)
    board = Screen([caption, *presenter.text_board(game, public)], [others])
    return await _illustrated(
        tap, player, drawing, Screen([caption], [[*others, Control("As text", Route("atlas"))]]), board
    )


def other_maps(player: PlayerView, shown: Control, ending: str = "") -> list[Control]:
    """List the buttons that lead to the other maps, or with the ending `IN_WORDS` to their words."""
    going_on = [*[_THREATS] * bool(player.playing), _REACH] * (not player.status.over)
    whole = [replace(WHOLE, route=Route("atlas")) if ending else WHOLE] * (shown is not WHOLE)
    return whole + [
        replace(one, route=Route(one.route.screen, ending)) for one in (*going_on, _ZOOM) if one is not shown
    ]


def _subject(tap: Tap) -> str:
    return tap.route.arg.removesuffix(IN_WORDS)


async def _illustrated(tap: Tap, player: PlayerView, drawing: Drawing, brief: Screen, in_words: Screen) -> Screen:
    """Show the picture, or the words if they were asked for or it cannot be drawn."""
    if tap.route.arg.endswith(IN_WORDS) or not (picture := await tap.bot.render_queue.draw(player.game, drawing)):
        return in_words
    return replace(brief, file=replace(picture, instead=[one for one in in_words.blocks if one not in brief.blocks]))


def _check_going_on(player: PlayerView) -> None:
    if player.status.over:
        raise GameError("This game is over, so no unit can move any more.")


def _route(ways: Sequence[Way]) -> str:
    """Word some ways, with those that are alike as one."""
    return "; ".join(
        f"{count(alike, way.unit) if alike > 1 else way.unit} {' → '.join(way.path)}"
        + ", by the Factory card" * way.by_factory_card
        for way, alike in Counter(ways).items()
    )


def _plainly(lines: Sequence[str]) -> str:
    """Join a screen's lines as alt text."""
    return " ".join(line.removeprefix("- ").replace("**", "").replace("→", "to") for line in lines)


# A faction's reach


async def _reach(tap: Tap) -> Screen:
    player = await tap.player_view()
    _check_going_on(player)
    maps, public, in_play = tap.bot.presenter(player).maps, player.public, player.status.in_play
    faction = read_faction(_subject(tap)) if _subject(tap) else player.playing or player.status.turn
    if faction not in in_play:
        raise GameError(f"{faction.label} is not in play. Choose {either(one.label for one in in_play)}.")
    reach = await maps.reach(tap.services.workers, public, faction)
    found = {place: ways for place, ways in reach.items() if public.control.get(place) is not faction}
    groups = _grouped(found, public.control)
    title = f"**{MARKS[faction]} {faction.label}'s reach,** in one action from where its pieces stand."
    notes = [f"-# {note}" for note in maps.caveats(public, [faction])]
    summary = [f"**{name}:** {', '.join(places)}." for name, places in groups.items()]
    summary = summary or ["It can reach nothing beyond its own land."]
    routes = [
        line
        for name, places in groups.items()
        for line in (f"**{name}**", *(f"- {place}: {_route(found[place])}." for place in places))
    ]
    on_foot = [way for places in groups.values() for place in places for way in found[place] if not way.flies]
    overlay = Overlay(
        f"{faction.label}’s reach",
        _plainly([f"{faction.label}'s reach in one action.", *summary]),
        player.playing,
        {place: _reached(ways, held=place in public.control) for place, ways in found.items()},
        maps.whereabouts(public, faction),
        list(dict.fromkeys(arrows_along(faction, on_foot))),
    )

    def rows(ending: str, *more: Control) -> list[Row]:
        factions = [
            Control(one.label, Route("reach", one + ending), PRIMARY if one is faction else PLAIN) for one in in_play
        ]
        return [*in_rows(factions, 4), [*other_maps(player, _REACH, ending), *more]]

    brief = Screen([title, *summary, *notes], rows("", Control("As text", Route("reach", faction + IN_WORDS))))
    in_words = Screen([title, *(routes or summary), *notes], rows(IN_WORDS))
    return await _illustrated(tap, player, maps.marked(player.game, public, overlay), brief, in_words)


def _grouped(reach: Mapping[Hex, Sequence[Way]], control: Mapping[Hex, Faction]) -> dict[str, list[Hex]]:
    groups: dict[str, list[Hex]] = {"Others' land": [], "Free land": [], "Only by airship": []}
    for place, ways in sorted(reach.items()):
        groups["Only by airship" if ways[-1].flies else "Others' land" if place in control else "Free land"].append(
            place
        )
    return {name: places for name, places in groups.items() if places}


def _reached(ways: Sequence[Way], *, held: bool) -> Highlight:
    if ways[-1].flies:
        return Highlight("by air", HARM if held else BY_AIR)
    return Highlight("by card" if ways[-1].by_factory_card else "attack" if held else "", HARM if held else OPEN)


# The threats to a seat


async def _threats(tap: Tap) -> Screen:
    player, _, _ = await tap.seated()
    _check_going_on(player)
    if (faction := player.playing) is None:
        raise GameError("Your faction has left the war, so nothing threatens it.")
    maps, public = tap.bot.presenter(player).maps, player.public
    threats = await maps.threats(tap.services.workers, public, faction)
    notes = [f"-# {note}" for note in maps.caveats(public, list(dict.fromkeys(one.enemy for one in threats)))]
    others = other_maps(player, _THREATS)
    if not threats:
        return Screen(["**No enemy can reach your land in one action.**"], [others])
    title, lines = (
        "**Threats to you:** the most that each enemy could bring in one action.",
        list(map(_threat, threats)),
    )
    worst = [one for one in threats if one is next(other for other in threats if other.place == one.place)]
    overlay = Overlay(
        "Threats to you",
        _plainly([f"Threats to {faction.label}.", *(_threat(one).partition("\n")[0] for one in worst)]),
        faction,
        {one.place: Highlight(one.label, HARM) for one in worst},
        maps.whereabouts(public, faction),
        _routes_of(worst),
    )
    listed = list(map(_threat, worst[:_MOST_THREATS]))
    rest = len(threats) - len(listed)
    more = [f"-# The map has the worst threat to each hex. **As text** lists {rest} more."] * (rest > 0)
    as_text = Control("As text", Route("threats", IN_WORDS))
    brief = Screen([title, *listed, *more, *notes], [[*others, as_text]])
    in_words = Screen([title, *lines, *notes], [other_maps(player, _THREATS, IN_WORDS)])
    return await _illustrated(tap, player, maps.marked(player.game, public, overlay), brief, in_words)


def _routes_of(threats: Sequence[Threat]) -> list[Arrow]:
    """Give the arrows of each threat's last unit, and those of its other units for as long as the map stays clear."""
    arrows = dict.fromkeys(arrow for one in threats for arrow in arrows_along(one.enemy, one.ways[-1:]))
    for one in threats:
        if len(more := arrows | dict.fromkeys(arrows_along(one.enemy, one.ways))) <= _FEW_ARROWS:
            arrows = more
    return list(arrows)


def _threat(threat: Threat) -> str:
    subject = f"**{threat.place}** ({threat.stake}): {threat.enemy.label}"
    if not threat.ways:
        return f"{subject} is there now, with {threat.force}."
    return f"{subject}, with {threat.force}.\n-# Route: {_route(threat.ways)}."


# One hex and its neighbours


async def _zoom(tap: Tap) -> Screen:
    player = await tap.player_view()
    maps, game, public, place = tap.bot.presenter(player).maps, player.game, player.public, _zoomed(tap, player)
    around = [one for one in sorted(COORDINATES) if hexes_between(place, one) == 1]
    lines = [f"**{maps.hex_text(game, public, place)}**"]
    wet = {one for one in around if {place, one} in RIVERS}
    lines += [f"- {maps.hex_text(game, public, one)}{' Across a river.' * (one in wet)}" for one in around]
    lines += [f"The tunnel leads to {series(sorted(TUNNELS - {place}))}."] * (place in TUNNELS)
    overlay = Overlay(description=_plainly([f"{place} and its neighbours.", *lines]), own=player.playing, zoom=place)

    def rows(ending: str, *more: Control) -> list[Row]:
        def to(one: Hex) -> Control:
            return Control(one, Route("zoom", one + ending), note=TERRAIN.get(one, "base").capitalize())

        parts = in_rows(list(map(to, TERRAIN)), _PER_MENU)
        menus = [
            Menu(f"Zoom to the {side} (rows {part[0].label[0]} to {part[-1].label[0]})", part)
            for side, part in zip(("north", "south"), parts, strict=True)
        ]
        return [*in_rows(list(map(to, around)), 3), *menus, [*other_maps(player, _ZOOM, ending), *more]]

    brief = Screen(lines[:1], rows("", Control("As text", Route("zoom", place + IN_WORDS))))
    return await _illustrated(tap, player, maps.marked(game, public, overlay), brief, Screen(lines, rows(IN_WORDS)))


def _zoomed(tap: Tap, player: PlayerView) -> Hex:
    """Read the hex that was asked for. Without one, it is where there is fighting, or else the Factory."""
    if not _subject(tap):
        return next(iter(player.public.contested), FACTORY)
    if (place := read_hex(_subject(tap))) != HOME:
        return place
    if player.view is None:
        raise GameError("You hold no seat in this game, so you have no home. Name a hex, such as E4.")
    return BASE[player.view.faction]


SCREENS: dict[str, Handler] = {"map": _map, "board": _map, "reach": _reach, "threats": _threats, "zoom": _zoom}
"""A Map button opens a new message, so that what it was tapped on stays. The others change that message."""
