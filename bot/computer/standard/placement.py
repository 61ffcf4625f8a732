"""What it is worth to have the player's units on these or those territories."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from bot.computer.standard import combat
from bot.computer.standard.prices import Prices
from bot.computer.standard.weights import WEIGHTS
from rules.core.board import FACTORY, LAND, TERRAIN, TERRITORIES, Hex, Terrain
from rules.core.position.frozen import evolve
from rules.core.traps import armed_against
from rules.standard import mat
from rules.standard.actions import produce
from rules.standard.movement import steps
from rules.standard.state import Player
from rules.standard.terms import Currency, Slot, Unit
from rules.standard.winning import objectives

_HORIZON = 5  # steps: anything further off does not draw a fighter
_ARRIVAL = 1.6  # being at a destination, against its worth as seen from afar
_SPARE_TERRITORY = 0.15  # the share of its yield that a territory has if it is past the Produce action's limit
_FACTORY_TERRITORIES = 3  # what holding the Factory is thought to be worth
_TURNS_PER_HARVEST = 3


class Placement:
    """Prices imagined positions of the player's own units, with everything else as it is now."""

    def __init__(self, prices: Prices) -> None:
        self._prices, self._view, self._public = prices, prices.view, prices.view.public
        faction, player = self._view.faction, prices.player
        others = {one: other for one, other in self._public.factions.items() if one is not faction}
        self._enemies = {place: one for one, other in others.items() for place in other.ground}
        self._traps = {place for place in TERRITORIES if armed_against(self._public, faction, place)}
        self._claims = {*player.structures.values(), *player.traps} - self._enemies.keys()
        self._territory = prices.territory
        self._harvests = min(WEIGHTS.harvests, prices.turns_left / _TURNS_PER_HARVEST)
        self._productions: dict[tuple[Hex, ...], float] = {}
        self._yields: dict[tuple[Terrain, int], float] = {}
        self._attacks: dict[tuple[Hex, int, int], float] = {}
        self._loose = {
            place: sum(prices.resources(*lot) for lot in pile.items())
            for place, pile in self._public.resources.items()
            if self._public.control.get(place) is not faction and not self.is_defended(place)
        }

    def is_defended(self, place: Hex) -> bool:
        return place in self._enemies and place in self._public.factions[self._enemies[place]].fighters

    def worth(self, player: Player) -> float:
        """Price the position of every unit. Only the difference between two results means anything."""
        held = player.ground | self._claims
        worth = self._territory * (len(held) + (_FACTORY_TERRITORIES - 1) * (FACTORY in held))
        worth += self._production(player.workers) + self._objective(player, held)
        worth += self._exploring.get(player.character, 0)
        worth += max(self._hunting.get(place, 0) for place in (player.character, *player.mechs))
        return worth + sum(self._entering(player, place) for place in sorted(player.ground & self._eventful))

    @cached_property
    def _eventful(self) -> set[Hex]:
        return {*self._enemies, *self._traps, *self._loose}

    def _entering(self, player: Player, place: Hex) -> float:
        """Price what happens on a territory: a combat, workers sent home, a trap, or resources found."""
        worth = self._loose.get(place, 0) - WEIGHTS.trap * (place in self._traps)
        if self.is_defended(place):
            return worth + self._attack(player, place)
        if place in self._enemies:
            workers = self._public.factions[self._enemies[place]].workers.count(place)
            return worth + self._prices.currency(Currency.POPULARITY, -workers) - workers / 2
        return worth

    def _attack(self, player: Player, place: Hex) -> float:
        force = player.force(place)
        key = place, force.fighters, force.workers
        if key not in self._attacks:
            worth = combat.attack_worth(self._prices, player, self._enemies[place], place)
            self._attacks[key] = worth if worth > 0 else worth - _FACTORY_TERRITORIES * self._territory - WEIGHTS.star
        return self._attacks[key]

    def _production(self, workers: tuple[Hex, ...]) -> float:
        """Price what the workers would make in the next few Produce actions."""
        if workers not in self._productions:
            crews = [(TERRAIN[place], workers.count(place)) for place in dict.fromkeys(workers) if place in LAND]
            crews.sort(key=lambda crew: -self._yield(*crew))
            limit, working, worth = mat.slot_value(self._prices.player, Slot.PRODUCE), Counter[Terrain](), 0.0
            for index, (terrain, number) in enumerate(crews):
                more = self._yield(terrain, working[terrain] + number) - self._yield(terrain, working[terrain])
                worth += more if index < limit else more * _SPARE_TERRITORY
                working[terrain] += number
            self._productions[workers] = worth * WEIGHTS.production
        return self._productions[workers]

    def _yield(self, terrain: Terrain, workers: int) -> float:
        if (terrain, workers) not in self._yields:
            made, worth = workers * self._harvests, 0.0
            if terrain in produce.YIELDS:
                worth = self._prices.resources(produce.YIELDS[terrain], made)
            elif terrain is Terrain.VILLAGE:
                worth = max(map(self._prices.workers, range(round(made * 1.5) + 1)))
            self._yields[terrain, workers] = worth
        return self._yields[terrain, workers]

    def _objective(self, player: Player, held: frozenset[Hex]) -> float:
        """Price an objective that would hold, or else the way come toward one's territories."""
        worth, faction = 0.0, self._view.faction
        for card in self._view.objectives:
            objective = objectives.OBJECTIVES[card]
            if objective.land:
                groups, needed = objective.land
                share = min(1, max(len(group & held) for group in groups) / needed)
                worth = max(worth, WEIGHTS.objective_land * share**3)
                if share < 1:
                    continue
            imagined = evolve(self._public, {"factions": {**self._public.factions, faction: player}})
            if objectives.holds(imagined, faction, card):
                return self._prices.star
        return WEIGHTS.star * worth

    @cached_property
    def _exploring(self) -> Mapping[Hex, float]:
        """How much the encounters and the Factory's cards draw the character to each territory."""
        prizes = dict.fromkeys(self._public.encounters, WEIGHTS.encounter)
        if self._prices.player.factory_card is None:
            prizes[FACTORY] = WEIGHTS.factory_card * self._prices.future
        prizes = {place: worth for place, worth in prizes.items() if place not in self._enemies}
        return self._pull(prizes) | {place: worth * _ARRIVAL for place, worth in prizes.items()}

    @cached_property
    def _hunting(self) -> Mapping[Hex, float]:
        """How much the enemies that one fighter should beat draw the nearest fighter to each territory."""
        player, prizes = self._prices.player, {}
        for place in sorted(filter(self.is_defended, self._enemies)):
            if (worth := self._attack(evolve(player, {"character": place}), place)) > 0:
                prizes[place] = worth * WEIGHTS.hunt
        return self._pull(prizes)

    def _pull(self, prizes: Mapping[Hex, float]) -> dict[Hex, float]:
        """Spread each prize's worth back along the ways to it, less for each step."""
        pull, fresh = dict(prizes), dict(prizes)
        for _ in range(_HORIZON if prizes else 0):
            reached: dict[Hex, float] = {}
            for place, worth in fresh.items():
                for origin in self._origins.get(place, ()):
                    if worth * WEIGHTS.distance > pull.get(origin, 0):
                        pull[origin] = reached[origin] = worth * WEIGHTS.distance
            fresh = reached
        return pull

    @cached_property
    def _origins(self) -> Mapping[Hex, list[Hex]]:
        """For each territory, the hexes free of enemies from which a fighter could step there."""
        player, origins = self._prices.player, dict[Hex, list[Hex]]()
        for origin in (TERRITORIES | {player.character, *player.mechs}) - self._enemies.keys():
            for place in steps.reach(self._public, self._view.faction, Unit.CHARACTER, origin):
                origins.setdefault(place, []).append(origin)
        return origins
