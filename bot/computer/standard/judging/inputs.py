"""The network's inputs: many of the features that have a tuned weight, and some that only it can use."""

from collections.abc import Callable
from functools import cache

from bot.computer.standard.judging import features
from bot.computer.standard.judging.features import LEVELS, MOST_CREW, MOST_STOCK, Names, steps
from bot.computer.standard.judging.memo import Memo
from bot.computer.standard.model.economy import ACTIONS, Economy, Need
from bot.computer.standard.model.forces import BARREN, PRODUCT
from bot.computer.standard.model.objectives import OUT_OF_REACH
from bot.computer.standard.model.routes import Routes
from rules.core.board import Hex
from rules.standard.terms import Column

ALWAYS = "always"
"""The input that every position has once."""

_NEAR_A_RATE = 5  # in popularity


class Inputs:
    """Each group of inputs by the facts that it depends on, as the sum of its rows. It remembers `room` of each."""

    def __init__(self, row: Callable[[str], int], room: int) -> None:
        def group(names: Callable[..., Names]) -> Memo[int]:
            return Memo(lambda *facts: sum(map(row, names(*facts))), room)

        def improved(economy: Economy) -> int:
            made = economy.made
            total = row(f"mat {made.mat}") + abilities[made.faction, made.abilities] + cards[made.card]
            total += sum(map(improvements.__getitem__, features.improvements(made)))
            return total + sum([needs[(need,)] for need in economy.needs])

        def supply(need: Need, held: int, crew: int) -> int:
            stock = min(held, MOST_STOCK)
            return stocks[need, stock] + crews[(*features.crew_context(need, stock), min(crew, MOST_CREW))]

        abilities, cards, needs = group(features.of_abilities), group(features.of_card), group(_of_need)
        improvements, stocks, crews = group(features.of_improvements), group(_of_stock), group(features.of_crew)
        self.economy, self.supply = Memo(improved, room), Memo(supply, room)
        self.villagers, self.layout = group(features.of_villagers), group(features.of_layout)
        self.prospects, self.column = group(features.of_prospects), group(features.of_column)
        self.purse, self.hoard, self.land = group(features.of_purse), group(features.of_hoard), group(features.of_land)
        self.popularity, self.next_rate = group(features.of_popularity), group(_of_next_rate)
        self.stars, self.effort, self.table = group(_of_stars), group(_of_effort), group(_of_table)
        self.arms, self.odds, self.contact = group(_of_arms), group(_of_odds), group(_of_contact)
        self.stack, self.fighter, self.spare = group(_of_stack), group(_of_fighter), group(_of_spare_units)
        self.objective, self.objectives = group(_of_objective), group(_of_objectives)


@cache
def _of_need(need: Need) -> Names:
    action, lacking = ACTIONS[need.action], need.lacking
    if not lacking:
        return (f"{action} is finished",) * need.coins + steps(f"{action} cost", need.cost)
    return (
        *steps(f"{action} lacks", lacking),
        *steps(f"{action} cost", need.cost),
        *[f"{action} still costs"] * (lacking * need.cost // 2),
        *["coins to come"] * (lacking * need.coins // 2),
        *[f"lacks under {need.top}"] * lacking,
    )


def _of_stock(need: Need, stock: int) -> Names:
    action, ready = ACTIONS[need.action], need.lacking > 0 and stock >= need.cost
    finishes = 0 < need.lacking <= 2 and stock + 2 * (need.top is Column.TRADE) >= need.lacking * need.cost
    return (*features.of_stock(need, stock), *[f"{action} is ready"] * ready, *[f"star in {need.lacking}"] * finishes)


def _of_next_rate(stage: str, popularity: int) -> Names:
    """Describe one thing that would score more at the next rate, by the popularity that this takes."""
    level, ahead = LEVELS[popularity], LEVELS[popularity : popularity + _NEAR_A_RATE + 1]
    return (f"{stage} next rate in {ahead.index(level + 1)}",) if level + 1 in ahead else ()


def _of_stars(stars: int, level: int, combats: int) -> Names:
    return (*steps("stars", stars), *[f"level {level} star"] * stars, *steps("combats left", combats))


def _of_effort(effort: int, sure: int, left: int, duel: bool) -> Names:
    """Describe the turns to its own sixth star, to one that needs no luck, and to anybody's."""
    names = steps("effort", effort) + steps("sure effort", sure) + steps("turns left", left)
    return names if duel else names + ("turn left among several",) * left


def _of_table(rivals: int, horizon: int) -> Names:
    return (ALWAYS, *steps("further rivals", min(3, rivals - 1)), *steps("horizon", horizon))


def _of_arms(power: int, mighty: bool, cards: int) -> Names:
    return (*steps("power", power), *["mighty"] * mighty, *steps("cards", cards))


def _of_odds(attack: int, weakest: int, danger: int, may_earn: bool) -> Names:
    """Describe, in classes, its lead in the best attack in reach and over the weakest rival, and the worst threat."""
    return steps("danger", danger) + (steps("attack", attack) + steps("over the weakest", weakest) if may_earn else ())


def _of_contact(near: int, guarded: int, alone: int) -> Names:
    """Describe the enemy fighters within two Moves, and the most workers under threat, with a fighter and without."""
    at_risk = steps("guarded workers at risk", guarded) + steps("lone workers at risk", alone)
    return steps("enemies near", near) + at_risk


def _of_stack(routes: Routes, place: Hex, carried: bool) -> Names:
    """Describe one of some workers, by what they could make after a Move."""
    reached = routes.vicinity(place).in_reach if carried else routes.worker[place]
    products = {PRODUCT[to] for to in reached} - {BARREN}
    return tuple(f"{'carried' if carried else 'walks'} to product {product}" for product in sorted(products))


def _of_fighter(routes: Routes, place: Hex) -> Names:
    vicinity = routes.vicinity(place)
    return steps("room", min(6, len(vicinity.in_reach) // 3)) + steps("from the factory", min(4, vicinity.factory))


def _of_spare_units(spare: int, stacks: int, tokens: int, encounters: int) -> Names:
    """Describe the units that hold no territory of their own, and what else could still add to the score."""
    names = steps("spare units", spare) + steps("stacks", stacks)
    return names + steps("tokens", tokens) + steps("encounters left", encounters // 2)


def _of_objective(card: int, distance: int) -> Names:
    return (f"objective {card}",) * ((OUT_OF_REACH + 1 - distance) // 2)


def _of_objectives(nearest: int, second: int) -> Names:
    return steps("objective within", OUT_OF_REACH - nearest) + steps("second objective within", OUT_OF_REACH - second)
