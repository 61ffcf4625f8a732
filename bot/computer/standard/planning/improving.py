"""The ways to take an upgrade, a mech, a structure or a recruit in the model, the likeliest first."""

from typing import Any, TypeAlias

from bot.computer.standard.judging.judge import Judge
from bot.computer.standard.model import economy
from bot.computer.standard.model.economy import ACTIONS, BUILD, DEPLOY, UPGRADE
from bot.computer.standard.model.forces import PRODUCT, VILLAGE, Forces
from bot.computer.standard.model.rivals import Rivals
from bot.computer.standard.model.routes import routes
from bot.computer.standard.model.sketch import Sketch
from rules.core.board import LAND, TUNNELS, Hex
from rules.core.factions import ABILITIES, Structure
from rules.standard import mat
from rules.standard.terms import Currency, Slot
from rules.standard.winning.scoring import bonus_coins

Ways: TypeAlias = list[tuple[tuple[Any, Any], Sketch]]
"""The two things that an improvement's order names, and the sketch after it."""


def improvements(own: Sketch, action: int, rivals: Rivals, judge: Judge, breadth: int, site: Hex | None = None) -> Ways:
    """List the ways to take an improvement, with up to `breadth` answers to each question. `site` is an encounter's."""
    if not own.economy.needs[action].lacking:
        return []
    if action == UPGRADE:
        return _upgrades(own, judge, breadth)
    sites = [place for place in ([site] if site else own.forces.stacks) if place in LAND]
    if action == DEPLOY:
        return _mechs(own, sites, judge, breadth)
    if action == BUILD:
        free = [place for place in sites if place not in rivals.built and place not in own.forces.estate.sites]
        return _structures(own, free, rivals, judge, breadth)
    return _recruits(own, judge, breadth)


def _upgrades(own: Sketch, judge: Judge, breadth: int) -> Ways:
    before, ways = own.economy, Ways()
    slots = sorted(
        (slot for slot in Slot if slot not in before.made.upgrades), key=lambda one: -judge.weight[f"slot {one}"]
    )
    actions = sorted(before.reducible(), key=lambda action: -min(4, before.needs[action].lacking - (action == UPGRADE)))
    for rank, slot in enumerate(slots[:breadth]):
        for action in actions[: breadth + 1 - rank]:
            new = own.copy()
            new.economy = economy.upgraded(before, slot, action)
            ways.append(((slot, ACTIONS[action]), new))
    return ways


def _mechs(own: Sketch, sites: list[Hex], judge: Judge, breadth: int) -> Ways:
    forces, made, ways = own.forces, own.economy.made, Ways()
    locked = [ability for ability in ABILITIES[made.faction] if ability not in made.abilities]
    locked.sort(key=lambda one: -judge.weight[f"ability {one}"] - judge.weight[f"ability {made.faction} {one}"])
    sites.sort(key=lambda place: -forces.stacks.get(place, 0) / (1 + 4 * forces.mechs.count(place)))
    for rank, ability in enumerate(locked[: breadth + 1]):
        improved = economy.deployed(own.economy, ability)
        opened = routes(made.faction, improved.made.abilities)
        for site in sites[: max(1, breadth - rank)]:
            new, mechs = own.copy(), (*forces.mechs, site)
            new.economy = improved
            new.forces = Forces(opened, forces.character, mechs, forces.workers, forces.estate, forces.around)
            ways.append(((ability, site), new))
    return ways


def _structures(own: Sketch, sites: list[Hex], rivals: Rivals, judge: Judge, breadth: int) -> Ways:
    forces, estate, ways = own.forces, own.forces.estate, Ways()
    bonuses = {site: bonus_coins(rivals.tile, {site, *estate.sites}) for site in sites}

    def promise(plan: tuple[Structure, Hex]) -> float:
        structure, site = plan
        worth, product = judge.weight[f"structure {structure}"] + bonuses[site], PRODUCT[site]
        if structure is Structure.MILL and product < VILLAGE:
            yields = judge.supply[own.economy.needs[product], own.stock[product]]
            worth += yields[1] - yields[0]
        return worth - (structure is Structure.MINE and site in TUNNELS)

    plans = [(one, site) for one in Structure if one not in own.economy.made.structures for site in sites]
    for structure, site in sorted(plans, key=promise, reverse=True)[: breadth * breadth]:
        new = own.copy()
        larger = estate._replace(
            sites=(*estate.sites, site),
            mill=site if structure is Structure.MILL else estate.mill,
            mine=site if structure is Structure.MINE else estate.mine,
            bonus=bonuses[site],
            claims=estate.claims | {site},
        )
        new.economy = economy.built(own.economy, structure)
        new.forces = Forces(forces.routes, forces.character, forces.mechs, forces.workers, larger, forces.around)
        ways.append(((structure, site), new))
    return ways


def _recruits(own: Sketch, judge: Judge, breadth: int) -> Ways:
    made, needs, ways = own.economy.made, own.economy.needs, Ways()
    actions = [action for action in ACTIONS if action not in made.recruits]
    actions.sort(key=lambda one: -judge.weight[f"recruit {one}"] - 0.2 * needs[ACTIONS.index(one)].lacking)
    for action in actions[:breadth]:
        for bonus in Currency:
            if bonus not in made.bonuses:
                new = own.copy()
                new.economy = economy.enlisted(own.economy, action, bonus)
                new.add(bonus, mat.ONE_TIME_BONUS)
                ways.append(((action, bonus), new))
    return ways
