"""The facts about a sketch that have a tuned weight, by name.

They come in groups, each a function of a few small numbers, so that a judge adds up a group's weights only once. An
amount has a feature for each step up to it, which makes neighbouring amounts learn from one another.
"""

from functools import cache, lru_cache
from typing import TypeAlias

from bot.computer.standard.model import objectives
from bot.computer.standard.model.economy import ACTIONS, RESOURCES, Economy, Improvements, Need
from bot.computer.standard.model.forces import BARREN, PRODUCT, VILLAGE, Forces
from bot.computer.standard.model.routes import FAR
from bot.computer.standard.model.sketch import MOST_EFFORT, RATES, Sketch
from rules.core.board import BASE, FACTORY, Hex
from rules.core.factions import Ability, Faction
from rules.core.position.limits import MAX_WORKERS
from rules.standard.terms import Column, MatName

Names: TypeAlias = tuple[str, ...]

MOST_STOCK, MOST_CREW = 12, 5
_DEFICITS = (0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5)  # the resources still to be gathered, in classes
STAGES = ("end",) * 3 + ("late",) * 3 + ("middle",) * 5 + ("early",) * (MOST_EFFORT - 10)
"""By a faction's own turns to its sixth star."""

LEVELS = tuple(sorted(set(RATES)).index(rates) for rates in RATES)
"""By popularity."""


@cache
def steps(name: str, amount: int) -> Names:
    """Name each step up to an amount."""
    return tuple(f"{name} {step}" for step in range(1, amount + 1))


def of_improvements(kind: str, made: tuple[str, ...]) -> Names:
    return tuple(f"{kind} {one}" for one in made)


def of_abilities(faction: Faction, abilities: tuple[Ability, ...]) -> Names:
    return (
        f"faction {faction}",
        *of_improvements("ability", abilities),
        *of_improvements(f"ability {faction}", abilities),
    )


def of_card(card: int | None) -> Names:
    return (f"card {card}", "has a card") if card else ()


@cache
def of_need(mat: MatName, need: Need) -> Names:
    action = ACTIONS[need.action]
    lacks = steps(f"{action} lacks", need.lacking) + steps(f"{mat} {action} lacks", need.lacking)
    return (f"mat {mat}", *lacks, *steps(f"{action} lacks {min(need.lacking, 3)} cost", need.cost))


def improvements(made: Improvements) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Give the arguments of `of_improvements` for each kind."""
    return ("slot", made.upgrades), ("structure", made.structures), ("recruit", made.recruits), ("bonus", made.bonuses)


@lru_cache(maxsize=2048)
def of_stock(need: Need, stock: int) -> Names:
    """Describe the stock of one resource, by the bottom actions that it pays for."""
    uses, lacking = min(3, stock // need.cost), min(need.lacking, 3)
    if not lacking:
        return steps(f"spare uses for {need.coins} coins", uses) + steps("spare stock", stock)
    useful = min(stock, need.lacking * need.cost)
    return (
        *steps(f"{RESOURCES[need.action]} stock", useful),
        *steps("spare stock", stock - useful),
        *steps(f"lacks {lacking} uses", min(uses, lacking)),
        *steps(f"uses under {need.top}", min(uses, lacking)),
        *steps(f"uses for {need.coins} coins", uses),
        f"short by {_short(need, stock)} under {need.top}",
    )


def crew_context(need: Need, stock: int) -> tuple[int, int, int, bool]:
    """Reduce a need to what its producers' worth depends on."""
    deficit = min(len(_DEFICITS) - 1, max(0, need.lacking * need.cost - stock))
    return need.action, _DEFICITS[deficit], _short(need, stock) if need.lacking else 0, need.top is Column.PRODUCE


@cache
def of_crew(action: int, deficit: int, short: int, under_produce: bool, crew: int) -> Names:
    """Describe the producers of one resource."""
    names = steps(f"deficit {deficit} crew", crew)
    if deficit:
        names += steps(f"{RESOURCES[action]} crew", crew) + steps("crew under produce", crew * under_produce)
    return (*names, f"crew makes up, under produce {under_produce}") if 0 < short <= crew else names


def _short(need: Need, stock: int) -> int:
    return max(0, need.cost - stock)


def of_villagers(workers: int, crew: int) -> Names:
    return steps(f"workers {workers} villagers", min(crew, MAX_WORKERS - workers))


def of_purse(coins: int, power: int, popularity: int, workers: int) -> Names:
    """Describe the small change on which top actions depend. Each amount is cut off at a few."""
    stuck = (workers >= 4 and not power) or (workers >= 6 and not popularity) or (workers == MAX_WORKERS and not coins)
    return (*steps("coins", coins), *steps("workers", workers), *["cannot produce"] * stuck)


def of_arms(power: int, mighty: bool, cards: int, combats: int, prey: bool) -> Names:
    names = steps("spare power" if mighty else "power", power) + steps("cards", cards)
    names += steps("combats left", combats)
    if combats:
        strength = (min(power, 7) + 3 * min(cards, 2)) // 3
        names += steps(f"prey {prey} strength", 1 + strength)
    return names


def of_pace(effort: int, stars: int, level: int) -> Names:
    """Describe how near the faction is to its sixth star. `level` counts the better rates that it has reached."""
    return (*steps("effort", effort), *steps("stars", stars), *[f"level {level} star"] * stars)


def of_popularity(stage: str, popularity: int) -> Names:
    return steps("popularity", popularity) + steps(f"{stage} popularity", popularity)


def of_land(stage: str, level: int, territories: int) -> Names:
    return (*steps("territories", territories), *[f"{stage} level {level} territory"] * territories)


def of_hoard(stage: str, level: int) -> Names:
    """Describe one resource of any kind, for what it may score."""
    return (f"{stage} level {level} resource",)


def of_column(column: Column | None, relentless: bool, ready: bool) -> Names:
    """Describe the column that is closed, and whether its bottom action could have been paid for."""
    return () if relentless else (f"closed {column}", f"closed ready {ready}")


def of_objective(card: int, shortfall: int | None) -> Names:
    return (f"objective {card}",) if shortfall is None else (f"objective {card}", f"land short by {min(shortfall, 3)}")


def of_prospects(first: int, second: int, factory: int, pace: int) -> Names:
    """Describe the character's way to two encounters, and to a Factory card if `factory` is not 0."""
    names = steps(f"pace {pace} encounter within", FAR - first) + steps("second encounter within", FAR - second)
    return names + steps(f"pace {pace} factory within", FAR - factory) if factory else names


def of_layout(idle: int, third: int, carried: int, home: int, factory: bool, sites: int) -> Names:
    names = steps("idle workers", idle) + steps("third stack", third) + steps("workers with a mech", carried)
    return (*names, *steps("units at home", home), *steps("free sites", sites), *["holds the factory"] * factory)


def layout(forces: Forces) -> tuple[int, int, int, int, bool, int]:
    """Measure how well the workers stand: the arguments of `of_layout`."""
    stacks, mechs, base, sites = forces.stacks, forces.mechs, BASE[forces.routes.faction], forces.estate.sites
    working = sorted([number for place, number in stacks.items() if PRODUCT[place] != BARREN], reverse=True)
    carried = sum([number for place, number in stacks.items() if place in mechs])
    return (
        len(forces.workers) - sum(working[:3]),
        working[2] if len(working) > 2 else 0,
        carried,
        min(4, stacks.get(base, 0) + forces.fighters_on(base)),
        FACTORY in forces.held,
        min(2, len(stacks.keys() - sites)) if sites else 2,
    )


def of_sketch(own: Sketch) -> list[str]:
    """List every feature of a sketch. `Judge.worth` adds up the weights of exactly these."""
    economy, forces, workers = own.economy, own.forces, len(own.forces.workers)
    made = economy.made
    names = [*of_layout(*layout(forces)), *of_column(*closed_column(own))]
    names += of_abilities(made.faction, made.abilities) + of_card(made.card)
    for kind in improvements(made):
        names += of_improvements(*kind)
    for need, held, crew in zip(economy.needs, own.stock, forces.crews, strict=False):
        stock = min(held, MOST_STOCK)
        names += (
            of_need(made.mat, need) + of_stock(need, stock) + of_crew(*crew_context(need, stock), min(crew, MOST_CREW))
        )
    names += of_villagers(workers, forces.crews[VILLAGE])
    names += of_prospects(*prospects(forces, forces.character, economy))
    names += of_purse(min(own.coins, 5), min(own.power, 1), min(own.popularity, 1), workers)
    names += of_arms(own.power, own.mighty, min(own.cards, 6), min(own.combats, 3), forces.sees_prey())
    stage, level = STAGES[own.effort()], LEVELS[own.popularity]
    names += of_pace(own.effort(), own.stars(), level)
    names += of_popularity(stage, own.popularity) + of_land(stage, level, forces.territories)
    names += of_hoard(stage, level) * sum(own.stock)
    for card in own.objectives:
        names += of_objective(card, objectives.shortfall(own, card))
    return names


def prospects(forces: Forces, character: Hex, economy: Economy) -> tuple[int, int, int, int]:
    """Give the arguments of `of_prospects` for a character on this hex."""
    first, second, factory = forces.prospects(character)
    return first, second, 0 if economy.made.card else factory, forces.routes.pace


def closed_column(own: Sketch) -> tuple[Column | None, bool, bool]:
    """Give the arguments of `of_column`."""
    economy = own.economy
    if own.column is None or own.column is Column.FACTORY:
        return own.column, economy.relentless, False
    action, lacking, cost, _, _ = economy.needs[economy.below[own.column]]
    return own.column, economy.relentless, lacking > 0 and own.stock[action] >= cost
