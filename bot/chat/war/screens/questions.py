"""Walking the rules' tree of choices by taps. A trail is the answers so far, and fits in a button's id."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.chat.panels import spreading
from bot.chat.presenter import Answer, Question, Reach, Trail
from bot.chat.war.screens import wording
from bot.chat.war.words.position import about
from bot.games.types import StaleError
from rules import Order, SeatView
from rules.core.board import Hex
from rules.core.tree import Node, Pick, Several, Spread, Topic, routes
from rules.war import orders
from rules.war.decisions import MOVES
from rules.war.movement.garrison import spare
from rules.war.orders import ORDERS
from rules.war.referee import bar

_KINDS = {kind.verb: kind for kind in ORDERS if kind not in MOVES}  # all units are under "move"
_LARGEST_FIRST = (Topic.DIVISIONS, Topic.LOAD, Topic.DROP)
_ALWAYS_ASKED = (orders.Raze, orders.Exchange)  # no confirmation follows, so even a lone answer is shown


@dataclass(frozen=True)
class _Fork:
    """A question with, for each answer's token, its label, its note and where it leads."""

    text: str
    ways: dict[str, tuple[str, str, Callable[[], "_Fork | Node"]]]
    skippable: bool = False
    reach: Reach | None = None
    attack: tuple[Hex, int] | None = None


def walk(view: SeatView, menu: Pick[type[Order]], trail: Trail) -> Question | Order:
    """The next question, or the finished order. What is not on offer is refused by the rules, or stale."""
    kind = _KINDS.get(trail[0])
    if kind not in menu.options and not (trail[0] == "move" and set(MOVES) & set(menu.options)):
        raise (kind and bar(view.public, view.faction, kind)) or StaleError()
    node: _Fork | Node = menu.then(kind) if kind else _units(view, menu)
    taken = 1
    while not isinstance(node, Order):
        done, rest = trail[:taken], trail[taken:]
        if isinstance(node, Spread | Several):
            found = (
                spreading.spread(view, node, done, rest)
                if isinstance(node, Spread)
                else spreading.several(view, node, done, rest)
            )
            if isinstance(found, Question):
                return found
            node, taken = found, taken + 1
            continue
        fork = node if isinstance(node, _Fork) else _plain(view, kind or Order, node)
        if fork.skippable and len(fork.ways) == 1:
            node = next(iter(fork.ways.values()))[2]()
        elif not rest:
            answers = [Answer(label, (*done, token), note) for token, (label, note, _) in fork.ways.items()]
            return Question(fork.text, answers, reach=fork.reach, attack=fork.attack)
        elif rest[0] in fork.ways:
            node, taken = fork.ways[rest[0]][2](), taken + 1
        else:
            raise StaleError
    if trail[taken:]:
        raise StaleError
    return node


def _plain(view: SeatView, kind: type[Order], node: Pick[Any]) -> _Fork:
    options = reversed(node.options) if node.topic in _LARGEST_FIRST else node.options
    ways = {_token(option): (wording.answer(view, node, option), "", partial(node.then, option)) for option in options}
    named = kind in (
        orders.AcceptTruce,
        orders.DeclineTruce,
        orders.WithdrawTruce,
    )  # buttons come with the party in them
    sends = (
        node.topic in (Topic.DIVISIONS, Topic.DROP) and node.place and view.public.enemy_on(node.place, view.faction)
    )
    attack = (node.place, max(node.options)) if sends and node.place else None
    skippable = kind not in _ALWAYS_ASKED and not named
    return _Fork(wording.question(view, kind, node), dict(ways), skippable, attack=attack)


def _token(option: object) -> str:
    return "".join(map(str, option)) or "none" if isinstance(option, tuple) else str(option)


def _units(view: SeatView, menu: Pick[type[Order]]) -> _Fork:
    fork = _Fork("**Which unit moves?**", {})
    for kind in (kind for kind in MOVES if kind in menu.options):
        tree = menu.then(kind)
        assert isinstance(tree, Pick)
        for origin in tree.options:
            load = (
                view.army.aboard if kind is orders.Fly else view.army.divisions[origin] if kind is orders.March else 0
            )
            name = "Divisions" if kind is orders.March else kind.verb.capitalize()
            label = f"{name} {origin} · {load}" if load else f"{name} {origin}"
            fork.ways[f"{kind.verb[:2]}{origin}"] = (label, "", partial(_destinations, view, kind, tree, origin))
    return fork


def _destinations(view: SeatView, kind: type[Order], tree: Node, origin: Hex) -> _Fork:
    paths: dict[Hex, dict[tuple[Hex, ...], Node]] = {}
    for path, onward in routes(tree, origin).items():
        paths.setdefault(path[-1], {})[path] = onward
    flying = kind is orders.Fly
    legend = (
        "An airship takes nothing by itself: it carries and bombards."
        if flying
        else "⚔️ starts a battle. +2 gains 2 points."
    )
    reach = Reach(origin, {place: wording.map_label(view, place, flying=flying) for place in paths})
    fork = _Fork(f"**Where to, from {origin}?**\n-# {legend}", {}, reach=reach)
    for place in sorted(paths):
        label = f"Stay over {place}" if flying and place == origin else wording.place_label(view, place, flying=flying)
        fork.ways[place] = (label, about(view, place), partial(_ways, view, kind, paths[place]))
    return fork


def _ways(view: SeatView, kind: type[Order], paths: dict[tuple[Hex, ...], Node]) -> _Fork:
    """Ways differ in what can be loaded along them and in where a retreat leads. Of equal ones, one is offered."""
    fork, seen = _Fork("**Which way?**", {}, skippable=True), set()
    for path, onward in paths.items():
        pickups = frozenset(place for place in path if kind is not orders.MoveCharacter and spare(view.army, place))
        way_back = path[-2] if kind is not orders.Fly and view.public.enemy_on(path[-1], view.faction) else None
        if (pickups, way_back) not in seen:
            label = f"Via {' and '.join(path[1:-1])}" if len(path) > 2 else "Directly"
            fork.ways["-".join(path)] = (label, "", partial(_same, onward))
        seen.add((pickups, way_back))
    return fork


def _same(node: Node) -> Node:
    return node
