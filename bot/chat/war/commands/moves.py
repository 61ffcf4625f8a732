"""/war: the units of a Move action, razing, and the end of the turn."""

import re
from collections.abc import Collection, Iterator

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.connection.registration import Command
from bot.chat.interactions.options import Suggestion, bare
from bot.chat.war.commands.options import (
    Filling,
    first_hexes,
    give,
    hexes,
    options,
    plain_command,
    read,
    suggests,
    yes_or_no,
)
from bot.chat.war.words.position import about
from rules import Order, SeatView, UnreadableOrderError, choices
from rules.core.board import BASE, Hex
from rules.core.names import fold
from rules.core.notation.hexes import is_nothing
from rules.core.phrases import count, either, series
from rules.core.tree import Node, Pick, Topic, follow, routes
from rules.war import orders
from rules.war.movement.airships import BOMBARD_COST, BOMBARD_KILLS, bombard_kills
from rules.war.notation import Words, write_placement
from rules.war.orders import Fly, Placement, Stop

Path = tuple[Hex, ...]
"""The hexes of a move, beginning where the unit stands."""
_TO = 'Where it goes, such as "D6" or "D6 via C6"'
_LOAD = 'Divisions to load, such as "3" where it starts, or "D7=3 C6=2"'


def write_route(path: Path) -> str:
    return f"{path[-1]} via {' '.join(path[1:-1])}" if len(path) > 2 else path[-1]


def _destination(words: Words) -> tuple[Hex, Path]:
    return words.place(), words.places() if words.skip("via") else ()


def read_route(view: SeatView, kind: type[Order], origin: Hex, text: str, loads: Collection[Hex] = ()) -> Path:
    """Read a path. Without "via" it is the shortest legal one past the loads; the rules refuse an illegal one."""
    to, via = read(view, text, _destination)
    ways = [path for path in routes(follow(choices(view), kind), origin) if path[-1] == to and set(loads) <= set(path)]
    if via or not ways:
        return (origin, *via, to)
    shortest = [path for path in ways if len(path) == min(map(len, ways))]
    if len(shortest) > 1 and kind is not Fly:  # on the ground the way matters: a retreat goes back along it
        raise UnreadableOrderError(f"There is more than one way to {to}. Say {either(map(write_route, shortest))}.")
    return shortest[0]


def read_loads(view: SeatView, origin: Hex, text: str | None) -> Placement:
    """Read the loads of a move. A number alone is a load where the unit starts."""
    if text is None or is_nothing(bare(text)):
        return ()
    if re.fullmatch(r"[0-9]+(?:_div\w*)?", fold(bare(text))):
        return ((origin, read(view, text, Words.divisions)),)
    return read(view, text, Words.placement)


def with_loads(path: Path, loads: Placement) -> tuple[Stop, ...]:
    """Put each load on the first visit to its hex."""
    waiting = dict(loads)
    if len(waiting) < len(loads):
        raise UnreadableOrderError("Name each hex of the load once.")
    stops = tuple(Stop(place, waiting.pop(place, 0)) for place in path)
    if waiting:
        raise UnreadableOrderError(f"The load names {series(waiting)}, but the path is {' → '.join(path)}.")
    return stops


def loadings(node: Node | None, visited: Path = ()) -> Iterator[Placement]:
    """Yield each legal set of loads along a path, the fullest first."""
    if not (isinstance(node, Pick) and node.topic is Topic.LOAD and node.place):
        yield from [()] if node else []
        return
    for load in [0] if node.place in visited else reversed(node.options):
        for rest in loadings(node.then(load), (*visited, node.place)):
            yield ((node.place, load), *rest) if load else rest


def _origin(filling: Filling) -> Hex:
    """Find where the unit stands. Only a corps or a mech has to be named."""
    places: list[Hex] = options(filling.tree)
    return places[0] if len(places) == 1 and "from" not in filling.filled else filling.given("from", Words.place)


def _corps_steps(filling: Filling) -> list[Suggestion]:
    return hexes(filling.view, options(follow(filling.tree, _origin(filling))))


def _corps_sizes(filling: Filling) -> list[Suggestion]:
    sizes = options(follow(filling.tree, _origin(filling), filling.given("to", Words.place)))
    return [(size, "all that can go" if size == sizes[-1] else "") for size in reversed(sizes)]


@app_commands.command()
@app_commands.describe(origin="Where the divisions stand", to="Where they march", divisions="How many march")
@app_commands.rename(origin="from")
@app_commands.autocomplete(
    origin=suggests(orders.March, first_hexes),
    to=suggests(orders.March, _corps_steps),
    divisions=suggests(orders.March, _corps_sizes),
)
async def corps(interaction: Interaction, origin: str, to: str, divisions: int) -> None:
    """Move: march divisions one step, as one unit"""
    await give(
        interaction,
        lambda view: orders.March(
            view.faction, divisions, read(view, origin, Words.place), read(view, to, Words.place)
        ),
    )


def _routes(filling: Filling) -> Iterator[Suggestion]:
    for path in routes(filling.tree, _origin(filling)):
        yield write_route(path), ("stay put, " if len(path) == 1 else "") + about(filling.view, path[-1])


def _loads(filling: Filling) -> Iterator[Suggestion]:
    path = read_route(filling.view, filling.kind, _origin(filling), filling.filled.to or "")
    for loads in loadings(routes(filling.tree, _origin(filling)).get(path)):
        yield (write_placement(loads), count(sum(n for _, n in loads), "division")) if loads else ("0", "no load")


def _laden_path(
    view: SeatView, kind: type[orders.Order], origin: Hex, to: str, load: str | None
) -> tuple[orders.Stop, ...]:
    loads = read_loads(view, origin, load)
    return with_loads(read_route(view, kind, origin, to, dict(loads)), loads)


@app_commands.command()
@app_commands.describe(origin="Where the mech stands", to=_TO, load=_LOAD)
@app_commands.rename(origin="from")
@app_commands.autocomplete(
    origin=suggests(orders.MoveMech, first_hexes),
    to=suggests(orders.MoveMech, _routes),
    load=suggests(orders.MoveMech, _loads),
)
async def mech(interaction: Interaction, origin: str, to: str, load: str | None = None) -> None:
    """Move: walk a mech, carrying up to 5 divisions"""
    await give(
        interaction,
        lambda view: orders.MoveMech(
            view.faction, _laden_path(view, orders.MoveMech, read(view, origin, Words.place), to, load)
        ),
    )


@app_commands.command()
@app_commands.describe(to=_TO)
@app_commands.autocomplete(to=suggests(orders.MoveCharacter, _routes))
async def character(interaction: Interaction, to: str) -> None:
    """Move: walk your character"""

    def compose(view: SeatView) -> orders.Order:
        origin = view.army.character or BASE[view.faction]
        return orders.MoveCharacter(view.faction, read_route(view, orders.MoveCharacter, origin, to))

    await give(interaction, compose)


def _after_flight(filling: Filling) -> Node | None:
    stops = _laden_path(filling.view, orders.Fly, _origin(filling), filling.filled.to or "", filling.filled.load)
    flight = routes(filling.tree, _origin(filling)).get(tuple(stop.place for stop in stops))
    return follow(flight, *(stop.load for stop in stops))


def _bombardments(filling: Filling) -> Iterator[Suggestion]:
    question = _after_flight(filling)
    if isinstance(question, Pick) and question.place:
        if True in question.options:
            kills = bombard_kills(filling.view.public, filling.view.faction, question.place)
            yield "yes", f"pay {BOMBARD_COST} power to destroy {count(kills, 'division')}"
        yield "no", ""


def _drops(filling: Filling) -> list[Suggestion]:
    return [(drop, "") for drop in reversed(options(follow(_after_flight(filling), False)))]


@app_commands.command()
@app_commands.describe(
    to=f"{_TO}. Its own hex stays put",
    load=_LOAD,
    bombard=f"Pay {BOMBARD_COST} power to destroy up to {BOMBARD_KILLS} enemy divisions there, never the last",
    drop="How many divisions to set down there",
)
@app_commands.autocomplete(
    to=suggests(orders.Fly, _routes),
    load=suggests(orders.Fly, _loads),
    bombard=suggests(orders.Fly, _bombardments),
    drop=suggests(orders.Fly, _drops),
)
async def airship(
    interaction: Interaction, to: str, load: str | None = None, bombard: str = "no", drop: int = 0
) -> None:
    """Move: fly your airship, and load, bombard or drop"""

    def compose(view: SeatView) -> orders.Order:
        stops = _laden_path(view, orders.Fly, view.army.airship or BASE[view.faction], to, load)
        return orders.Fly(view.faction, stops, read(view, bombard, yes_or_no), drop)

    await give(interaction, compose)


@app_commands.command()
@app_commands.describe(territory="Where the structure stands")
@app_commands.autocomplete(territory=suggests(orders.Raze, first_hexes))
async def raze(interaction: Interaction, territory: str) -> None:
    """Destroy an enemy structure where you have a division. Ends your movement"""
    await give(interaction, lambda view: orders.Raze(view.faction, read(view, territory, Words.place)))


COMMANDS: list[Command] = [
    corps,
    mech,
    character,
    airship,
    raze,
    plain_command(orders.End, "End your Move action, once no battle is left"),
]
