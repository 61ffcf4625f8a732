"""Ask the questions that lead to each of the war's orders."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.chat.messages.pictures import Reach
from bot.chat.panels.walking import Draft, Fork, Way, token_of, walk
from bot.chat.presenter import Answer, Question, Trail
from bot.chat.war.screens import wording
from bot.chat.war.words import pieces
from bot.chat.war.words.position import about
from bot.games.types import StaleError
from rules import Order, SeatView
from rules.core.board import Hex
from rules.core.phrases import count, series
from rules.core.tree import Node, Pick, Topic, routes
from rules.war import orders
from rules.war.decisions import MOVES
from rules.war.movement.corps import spare
from rules.war.orders import ORDERS
from rules.war.placement import evenly
from rules.war.referee import bar

_KINDS = {kind.verb: kind for kind in ORDERS if kind not in MOVES}  # all units are under "move"
_LARGEST_FIRST = (Topic.DIVISIONS, Topic.LOAD, Topic.DROP)
# No confirmation follows the first two, and buttons for the others come with the party in them.
_NEVER_SKIPPED = (orders.Raze, orders.Exchange, orders.AcceptTruce, orders.DeclineTruce, orders.WithdrawTruce)


def ask(view: SeatView, menu: Pick[type[Order]], trail: Trail) -> Question | Order:
    """Return the next question, or the finished order. What is not on offer is refused by the rules, or stale."""
    kind = _KINDS.get(trail[0])
    if kind not in menu.options and not (trail[0] == "move" and set(MOVES) & set(menu.options)):
        raise (kind and bar(view.public, view.faction, kind)) or StaleError()
    found = walk(_Asker(view, kind or Order), menu.then(kind) if kind else _units(view, menu), trail)
    if kind and isinstance(found, Question):
        return replace(found, text=f"{wording.own_means(view)}\n{found.text}")
    return found


@dataclass(frozen=True)
class _Asker:
    view: SeatView
    kind: type[Order]

    def pick(self, node: Pick[Any]) -> Fork:
        view, place = self.view, node.place
        options = reversed(node.options) if node.topic in _LARGEST_FIRST else node.options
        ways = {token_of(one): Way(wording.answer(view, node, one), partial(node.then, one)) for one in options}
        sends = node.topic in (Topic.DIVISIONS, Topic.DROP)
        attack = (place, max(node.options)) if sends and place and view.public.enemy_on(place, view.faction) else None
        bids = (
            {wording.answer(view, node, one): _highest(node.then(one)) for one in node.options}
            if self.kind is orders.Bid
            else {}
        )
        text, skippable = wording.question(view, self.kind, node), self.kind not in _NEVER_SKIPPED
        return Fork(text, ways, skippable, attack=attack, bids=bids)

    def spread(self, draft: Draft, left: int) -> Question:
        """Ask where, then how many."""
        view = self.view
        if on := draft.selected:
            sizes = [Answer(f"All {n}" if n == left else str(n), draft.adding({on: n})) for n in range(left, 0, -1)]
            return Question(f"**How many on {on}?**", sizes)
        gates = [gate for gate in view.public.gates(view.faction) if gate in draft.places]
        places = [
            Answer(
                wording.place_label(view, place),
                draft.adding({place: 1}) if left == 1 else (*draft.adding({}), place),
                about(view, place),
            )
            for place in sorted(draft.places, key=lambda place: place not in gates)
        ]
        so_far = f"\nSo far: {pieces.placement(tuple(draft.counts.items()))}." if draft.counts else ""
        shortcut = [Answer(f"Spread {left} over my gates", draft.adding(dict(evenly(gates, left))))] if gates else []
        return Question(f"**{count(left, 'division')} to place. Where?**{so_far}", places, shortcut)

    def several(self, draft: Draft) -> Question:
        """Ask for a truce's territories. Each tap adds one or takes it out again."""
        chosen = draft.counts
        places = [
            Answer(f"{place} ✓" if place in chosen else place, draft.toggling(place), about(self.view, place))
            for place in draft.places
        ]
        finish = [Answer("These are all", draft.adding({}, done=True))] if chosen else []
        text = (
            "**Which territories does the truce cover?**\n"
            "-# Neither side may enter or bombard one that the other controls."
        )
        return Question(text + (f"\nSo far: {series(chosen)}." if chosen else ""), places, finish)


def _highest(node: Node) -> Order:
    """Give the bid itself, or once only its power is chosen, that with the best cards."""
    bid = node.then(max(node.options, key=sum)) if isinstance(node, Pick) else node
    assert isinstance(bid, Order)
    return bid


def _units(view: SeatView, menu: Pick[type[Order]]) -> Fork:
    fork = Fork("**Which unit moves?**", {})
    for kind in (kind for kind in MOVES if kind in menu.options):
        tree = menu.then(kind)
        assert isinstance(tree, Pick)
        for origin in tree.options:
            load = (
                view.army.aboard if kind is orders.Fly else view.army.divisions[origin] if kind is orders.March else 0
            )
            name = "Divisions" if kind is orders.March else kind.verb.capitalize()
            label = f"{name} {origin} · {load}" if load else f"{name} {origin}"
            fork.ways[f"{kind.verb[:2]}{origin}"] = Way(label, partial(_destinations, view, kind, tree, origin))
    return fork


def _destinations(view: SeatView, kind: type[Order], tree: Node, origin: Hex) -> Fork:
    paths: dict[Hex, dict[tuple[Hex, ...], Node]] = {}
    for path, onward in routes(tree, origin).items():
        paths.setdefault(path[-1], {})[path] = onward
    flying = kind is orders.Fly
    reach = Reach(origin, {place: wording.map_label(view, place, flying=flying) for place in paths})
    legend = "An airship takes nothing by itself: it carries and bombards." if flying else _legend(reach)
    fork = Fork(f"**Where to, from {origin}?**" + f"\n-# {legend}" * bool(legend), {}, reach=reach)
    for place in sorted(paths):
        label = f"Stay over {place}" if flying and place == origin else wording.place_label(view, place, flying=flying)
        fork.ways[place] = Way(label, partial(_ways, view, kind, paths[place]), about(view, place))
    return fork


def _legend(reach: Reach) -> str:
    """Explain only the signs that the destinations have."""
    labels = set(reach.places.values())
    gain = max((label for label in labels if label.startswith("+")), default=None)
    gains = [f"{gain} gains {count(int(gain), 'point')}."] if gain else []
    return " ".join(["⚔️ starts a battle."] * ("attack" in labels) + gains)


def _ways(view: SeatView, kind: type[Order], paths: dict[tuple[Hex, ...], Node]) -> Fork:
    """Ask for a path, among those that differ in what can be loaded or in where a retreat leads."""
    hint = "It can load divisions only where it passes." * (kind is not orders.MoveCharacter)
    attacks = kind is not orders.Fly and any(view.public.enemy_on(path[-1], view.faction) for path in paths)
    hint += " A retreat leads back to the hex before the last." * attacks
    fork, seen = Fork(f"**Which way?**\n-# {hint.strip()}", {}, skippable=True), set()
    for path, onward in paths.items():
        pickups = frozenset(place for place in path if kind is not orders.MoveCharacter and spare(view.army, place))
        way_back = path[-2] if kind is not orders.Fly and view.public.enemy_on(path[-1], view.faction) else None
        if (pickups, way_back) not in seen:
            label = f"Via {' and '.join(path[1:-1])}" if len(path) > 2 else "Directly"
            fork.ways["-".join(path)] = Way(label, partial(_same, onward))
        seen.add((pickups, way_back))
    return fork


def _same(node: Node) -> Node:
    return node
