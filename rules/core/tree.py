"""Legal choices as a lazy tree of questions. Every option leads to at least one order, and every order is legal."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar

from rules.core.board import Hex
from rules.core.orders import Order, Placement

T = TypeVar("T")


class Topic(StrEnum):
    """What a question asks for, and so what its options are. The first half adds `rules.standard.terms`."""

    ORDER = "order"  # a type of order
    ORIGIN = "origin"  # the hex of the unit to move
    STEP = "step"  # the next hex of a path, or None to stop
    LOAD = "load"  # divisions to load at the question's place
    DIVISIONS = "divisions"  # the size of a corps
    BOMBARD = "bombard"
    DROP = "drop"
    TERRITORY = "territory"
    GIVE = "give"  # the territory given for a gate, or None
    GAIN = "gain"
    FACTION = "faction"
    YES_OR_NO = "yes_or_no"
    POWER = "power"
    CARDS = "cards"  # a sorted tuple of card values
    ROUNDS = "rounds"


@dataclass(slots=True)
class Pick(Generic[T]):
    """Choose one of the options."""

    topic: StrEnum
    options: Sequence[T]
    then: Callable[[T], "Node"]
    place: Hex | None = None


@dataclass(slots=True)
class Spread:
    """Split `total` divisions in any way over some of the territories."""

    total: int
    territories: Sequence[Hex]
    then: Callable[[Placement], "Node"]


@dataclass(slots=True)
class Several:
    """Choose one or more different territories."""

    territories: Sequence[Hex]
    then: Callable[[tuple[Hex, ...]], "Node"]


Node: TypeAlias = Order | Pick[Any] | Spread | Several


def pick(topic: StrEnum, options: Sequence[T], then: Callable[[T], Node]) -> Pick[T] | None:
    """Build a question, or None if it would have no answer."""
    return Pick(topic, options, then) if options else None


def follow(node: Node | None, *answers: object) -> Node | None:
    """Give these answers in turn and return where they lead, or None if one is not on offer."""
    for answer in answers:
        if not isinstance(node, Pick) or answer not in node.options:
            return None
        node = node.then(answer)
    return node


def paths(node: Node | None, path: tuple[Hex, ...] = ()) -> Iterator[tuple[tuple[Hex, ...], Node]]:
    """Yield each whole run of steps from this question on, with the question that follows it."""
    if isinstance(node, Pick) and node.topic is Topic.STEP:
        for step in node.options:
            yield from paths(node.then(step), path if step is None else (*path, step))
    elif node is not None:
        yield path, node


def routes(tree: Node | None, origin: Hex) -> dict[tuple[Hex, ...], Node]:
    """Map each legal path to the question that follows it. One to each destination comes before any second one."""
    found = sorted(paths(follow(tree, origin), (origin,)), key=lambda route: (len(route[0]), route[0][-1]))
    shortest = {path[-1]: path for path, _ in reversed(found)}
    return dict(sorted(found, key=lambda route: route[0] != shortest[route[0][-1]]))


def orders_in(node: Node | None) -> Iterator[Order]:
    """Yield, one by one, each order of a tree whose questions are all picks."""
    if isinstance(node, Pick):
        for option in node.options:
            yield from orders_in(node.then(option))
    elif isinstance(node, Order):
        yield node


def sole_order(node: Node) -> Order | None:
    """Return the tree's order, if it holds exactly one."""
    match node:
        case Order():
            return node
        case Pick(options=[only]):
            return sole_order(node.then(only))
        case Spread(territories=[only]):
            return sole_order(node.then(((only, node.total),)))
    return None


def draw_order(node: Node, random: Random) -> Order:
    """Answer each question at random."""
    while not isinstance(node, Order):
        if isinstance(node, Pick):
            node = node.then(random.choice(node.options))
            continue
        some = sorted(random.sample(node.territories, random.randint(1, len(node.territories))))
        if isinstance(node, Several):
            node = node.then(tuple(some))
        else:
            node = node.then(tuple(sorted(Counter(random.choices(some, k=node.total)).items())))
    return node
