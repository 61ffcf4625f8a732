"""/war: the units of a Move action, razing, and the end of the turn."""

from collections.abc import Iterator

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.ordering import add_plain, give, read, war, yes_or_no
from bot.chat.commands.routes import loadings, read_loads, read_route, with_loads, write_route
from bot.chat.interactions.options import Form, Suggestion, first_hexes, hexes, options, suggests
from bot.chat.war.words.position import about
from rules import SeatView
from rules.core.board import BASE, Hex
from rules.core.phrases import count
from rules.core.tree import Node, Pick, follow, routes
from rules.war import orders
from rules.war.movement.airships import BOMBARD_COST, bombard_kills
from rules.war.notation.words import Words
from rules.war.notation.writing import write_placement

_TO = 'Where it goes, such as "D6" or "D6 via C6"'
_LOAD = 'Divisions to load, such as "3" where it starts, or "D7=3 C6=2"'


def _origin(form: Form) -> Hex:
    """Where the unit stands. Only a corps or a mech has to be named."""
    places: list[Hex] = options(form.tree)
    return places[0] if len(places) == 1 and "from" not in form.filled else form.given("from", Words.place)


def _corps_steps(form: Form) -> list[Suggestion]:
    return hexes(form.view, options(follow(form.tree, _origin(form))))


def _corps_sizes(form: Form) -> list[Suggestion]:
    sizes = options(follow(form.tree, _origin(form), form.given("to", Words.place)))
    return [(size, "all that can go" if size == sizes[-1] else "") for size in reversed(sizes)]


@war.command()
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


def _routes(form: Form) -> Iterator[Suggestion]:
    for path in routes(form.tree, _origin(form)):
        yield write_route(path), ("stay put, " if len(path) == 1 else "") + about(form.view, path[-1])


def _loads(form: Form) -> Iterator[Suggestion]:
    path = read_route(form.view, form.kind, _origin(form), form.filled.to or "")
    for loads in loadings(routes(form.tree, _origin(form)).get(path)):
        yield (write_placement(loads), count(sum(n for _, n in loads), "division")) if loads else ("0", "no load")


def _laden_path(
    view: SeatView, kind: type[orders.Order], origin: Hex, to: str, load: str | None
) -> tuple[orders.Stop, ...]:
    loads = read_loads(view, origin, load)
    return with_loads(read_route(view, kind, origin, to, dict(loads)), loads)


@war.command()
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


@war.command()
@app_commands.describe(to=_TO)
@app_commands.autocomplete(to=suggests(orders.MoveCharacter, _routes))
async def character(interaction: Interaction, to: str) -> None:
    """Move: walk your character"""

    def compose(view: SeatView) -> orders.Order:
        origin = view.army.character or BASE[view.faction]
        return orders.MoveCharacter(view.faction, read_route(view, orders.MoveCharacter, origin, to))

    await give(interaction, compose)


def _after_flight(form: Form) -> Node | None:
    stops = _laden_path(form.view, orders.Fly, _origin(form), form.filled.to or "", form.filled.load)
    flight = routes(form.tree, _origin(form)).get(tuple(stop.place for stop in stops))
    return follow(flight, *(stop.load for stop in stops))


def _bombardments(form: Form) -> Iterator[Suggestion]:
    question = _after_flight(form)
    if isinstance(question, Pick) and question.place:
        if True in question.options:
            kills = bombard_kills(form.view.public, form.view.faction, question.place)
            yield "yes", f"pay {BOMBARD_COST} power to destroy {count(kills, 'division')}"
        yield "no", ""


def _drops(form: Form) -> list[Suggestion]:
    return [(drop, "") for drop in reversed(options(follow(_after_flight(form), False)))]


@war.command()
@app_commands.describe(
    to=f"{_TO}. Its own hex stays put",
    load=_LOAD,
    bombard="Pay 5 power to destroy up to 3 enemy divisions there, never the last",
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


@war.command()
@app_commands.describe(territory="Where the structure stands")
@app_commands.autocomplete(territory=suggests(orders.Raze, first_hexes))
async def raze(interaction: Interaction, territory: str) -> None:
    """Destroy an enemy structure where you have a division. Ends your movement"""
    await give(interaction, lambda view: orders.Raze(view.faction, read(view, territory, Words.place)))


add_plain(orders.End, "End your Move action, once no battle is left")
