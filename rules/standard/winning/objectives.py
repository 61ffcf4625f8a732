"""The objective cards, and revealing one (rule S9.3)."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from rules.core.board import FACTORY, LAKES, NEIGHBOURS, TUNNELS, Hex, Terrain, territories_of
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction
from rules.core.phrases import series
from rules.core.position.frozen import without_one
from rules.core.tree import Node, Pick
from rules.standard import events
from rules.standard.draft import Draft
from rules.standard.orders import RevealObjective
from rules.standard.state import Force, Player, PublicView
from rules.standard.terms import Resource, Star, Topic
from rules.standard.views import SeatView
from rules.standard.winning import stars

HAND_SIZE = 2
Land = tuple[tuple[frozenset[Hex], ...], int]
"""Groups of territories, and how many of any one group are needed."""

Test = Callable[[PublicView, Faction, Player], bool]


@dataclass(frozen=True)
class Objective:
    """What a faction must have. After one that is `last`, no action may follow in that turn."""

    text: str
    test: Test
    last: bool = False
    land: Land | None = None


def _for_land(text: str, groups: Iterable[frozenset[Hex]], needed: int, *, without_card: bool = False) -> Objective:
    land = tuple(groups)

    def test(public: PublicView, faction: Faction, own: Player) -> bool:
        held = ([*map(public.control.get, group)].count(faction) for group in land)
        return not (without_card and own.factory_card) and max(held) >= needed

    return Objective(text, test, last=True, land=(land, needed))


def _three(name: str, places: frozenset[Hex]) -> Objective:
    return _for_land(f"3 or more {name}", [places], 3)


def _piles(public: PublicView, faction: Faction) -> Iterator[Mapping[Resource, int]]:
    return (pile for place, pile in public.resources.items() if public.control.get(place) is faction)


def _factory_and_most_power(public: PublicView, faction: Faction, own: Player) -> bool:
    return public.controls(faction, FACTORY) and all(own.power >= other.power for other in public.factions.values())


def _rich_territory(public: PublicView, faction: Faction, own: Player) -> bool:
    return any(len(pile) == len(Resource) and sum(pile.values()) >= 9 for pile in _piles(public, faction))


def _crowded_territory(public: PublicView, faction: Faction, own: Player) -> bool:
    pieces = (own.character, *own.mechs, *own.workers, *own.structures.values())
    return any(pieces.count(place) >= 6 for place in own.ground)


def _one_of_everything(public: PublicView, faction: Faction, own: Player) -> bool:
    return all((own.upgrades, own.mechs, own.structures, own.recruits)) and len(public.stock(faction)) == len(Resource)


def _outpost(public: PublicView, faction: Faction, own: Player) -> bool:
    pile = public.resources.get(own.character, {})
    return sum(pile.values()) >= 5 and own.force(own.character) == Force(workers=1, mechs=1, character=True)


OBJECTIVES: Mapping[int, Objective] = {
    1: _three("mountains", territories_of(Terrain.MOUNTAIN)),
    2: _three("tunnels", TUNNELS),
    3: _three("farms", territories_of(Terrain.FARM)),
    4: _three("tundras", territories_of(Terrain.TUNDRA)),
    5: Objective("the Factory, and no less power than any other faction", _factory_and_most_power, last=True),
    6: Objective(
        "7 or more power, and an enemy worker sent home in your own present turn",
        lambda public, faction, own: own.power >= 7 and public.sent_worker_home and public.turn is faction,
    ),
    7: Objective(
        "a Factory card, a mech, and no more than 3 workers",
        lambda public, faction, own: bool(own.factory_card and own.mechs) and len(own.workers) <= 3,
    ),
    8: Objective(
        "no more than 2 coins, 4 or more workers, and 7 or more popularity",
        lambda public, faction, own: own.coins <= 2 and len(own.workers) >= 4 and own.popularity >= 7,
    ),
    9: Objective("a territory with 9 or more resources, among them all four kinds", _rich_territory, last=True),
    10: _three("forests", territories_of(Terrain.FOREST)),
    11: _three("villages", territories_of(Terrain.VILLAGE)),
    12: Objective("20 or more coins", lambda public, faction, own: own.coins >= 20, last=True),
    13: Objective("a territory with 6 or more of your pieces: units and structure", _crowded_territory),
    14: Objective(
        "an upgrade, a mech, a structure, a recruit, and a resource of each kind", _one_of_everything, last=True
    ),
    15: Objective(
        "exactly as many workers as recruits", lambda public, faction, own: len(own.workers) == len(own.recruits)
    ),
    16: Objective(
        "a territory with your character, exactly one mech, exactly one worker, and 5 or more resources",
        _outpost,
        last=True,
    ),
    17: _for_land(
        "no Factory card, and 2 or more territories that touch the Factory", [NEIGHBOURS[FACTORY]], 2, without_card=True
    ),
    18: Objective(
        "no power, 13 or more popularity, and 5 or more workers",
        lambda public, faction, own: not own.power and own.popularity >= 13 and len(own.workers) >= 5,
    ),
    19: _for_land(
        "5 or more territories that touch one and the same lake", map(NEIGHBOURS.__getitem__, sorted(LAKES)), 5
    ),
    20: Objective(
        "3 or more structures, 7 or more popularity, and no mech",
        lambda public, faction, own: len(own.structures) >= 3 and own.popularity >= 7 and not own.mechs,
    ),
    21: Objective(
        "9 or more resources of one kind",
        lambda public, faction, own: max(public.stock(faction).values(), default=0) >= 9,
        last=True,
    ),
    22: Objective(
        "a Factory card, and no upgrade", lambda public, faction, own: bool(own.factory_card) and not own.upgrades
    ),
    23: Objective(
        "8 or more combat cards, and a combat star",
        lambda public, faction, own: own.hand_size >= 8 and Star.COMBAT in own.stars,
    ),
}


def holds(public: PublicView, faction: Faction, card: int) -> bool:
    return OBJECTIVES[card].test(public, faction, public.factions[faction])


def holding(view: SeatView) -> list[int]:
    """List those of a seat's objectives that hold now."""
    return [card for card in view.objectives if holds(view.public, view.faction, card)]


def reveal_choices(view: SeatView) -> Node:
    return Pick(Topic.OBJECTIVE, holding(view), partial(RevealObjective, view.faction))


def reveal(draft: Draft, order: RevealObjective) -> None:
    faction, card, hand = order.faction, order.card, draft.secrets.objectives[order.faction]
    if card not in hand:
        own = f"you hold {series(hand)}" if hand else "you have none left"
        raise IllegalOrderError(f"Objective {card} is not one of yours; {own}", "S9.3")
    if not holds(draft.public, faction, card):
        raise IllegalOrderError(f"Objective {card} does not hold: it needs {OBJECTIVES[card].text}", "S9.3")
    kept = without_one(hand, card) if stars.limit(faction, Star.OBJECTIVE) > 1 else ()
    revealed = tuple(sorted((*draft.player(faction).revealed, card)))
    draft.change_secrets(objectives={**draft.secrets.objectives, faction: kept})
    draft.change_faction(faction, objectives_held=len(kept), revealed=revealed)
    if OBJECTIVES[card].last:
        draft.change(open_rows=(), last_objective=True)
    draft.tell(events.ObjectiveRevealed(faction, card))
    stars.place_stars(draft, faction, Star.OBJECTIVE)
