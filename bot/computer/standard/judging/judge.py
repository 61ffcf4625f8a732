"""Price a sketch at the end of its turn: the payoff that it should come to, less what the rivals add meanwhile."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from bot.computer.standard.judging import features
from bot.computer.standard.judging.features import LEVELS, MOST_CREW, MOST_STOCK, STAGES
from bot.computer.standard.judging.memo import Memo
from bot.computer.standard.judging.payoff import Payoff
from bot.computer.standard.judging.weights import Weights, blend, tuned
from bot.computer.standard.model import objectives
from bot.computer.standard.model.economy import Economy, Need
from bot.computer.standard.model.forces import VILLAGE, Forces
from bot.computer.standard.model.sketch import RATES, Sketch
from rules.core.board import Hex
from rules.core.position.limits import MAX_WORKERS

CREWS = range(MAX_WORKERS + 2)
"""How many producers there can be of one product, with the mill."""

_LASTS = 1.5  # turns


class Judge:
    """Prices sketches for one payoff, when the half is about `horizon` turns from its end.

    It remembers up to `room` sums of each kind.
    """

    def __init__(self, payoff: Payoff, weights: Weights, horizon: int, room: int = 400) -> None:
        index, share = blend(horizon)

        def interpolate(name: str) -> float:
            row = weights.get(name)
            return row[index] + share * (row[index + 1] - row[index]) if row else 0.0

        self.payoff, self.horizon = payoff, horizon
        self._lasting = min(1.0, _LASTS / horizon)  # the share of today's land, power and cards that the end will see
        self.weight = weight = Memo(interpolate, 4 * room)

        def total(names: Iterable[str]) -> float:
            return sum(map(weight.__getitem__, names))

        def group(names: Callable[..., features.Names]) -> Memo[float]:
            return Memo(lambda *facts: total(names(*facts)), room)

        def for_each_crew(*context: Any) -> list[float]:  # noqa: ANN401
            worths = [total(features.of_crew(*context, crew)) for crew in range(MOST_CREW + 1)]
            return worths + worths[-1:] * (len(CREWS) - len(worths))

        def supply(need: Need, held: int) -> list[float]:
            stock = min(held, MOST_STOCK)
            stocked = total(features.of_stock(need, stock))
            return [stocked + worth for worth in crews[features.crew_context(need, stock)]]

        def improved(economy: Economy) -> float:
            made = economy.made
            worth = payoff.of_economy(economy) + abilities[made.faction, made.abilities] + cards[made.card]
            worth += sum(map(improvements.__getitem__, features.improvements(made)))
            return worth + sum([needs[made.mat, need] for need in economy.needs])

        abilities, cards = group(features.of_abilities), group(features.of_card)
        improvements, needs = group(features.of_improvements), group(features.of_need)
        crews = Memo(for_each_crew, room)
        self.supply = Memo(supply, room)  # by need and stock: the worth with each crew
        self.villagers = Memo(lambda workers: [total(features.of_villagers(workers, crew)) for crew in CREWS], room)
        self._hoard = group(features.of_hoard)
        self._economy = Memo(improved, room)
        self._popularity, self._land = group(features.of_popularity), group(features.of_land)
        self._prospects, self._layout = group(features.of_prospects), group(features.of_layout)
        self._purse, self._arms, self._pace = group(features.of_purse), group(features.of_arms), group(features.of_pace)
        self._column, self._objective = group(features.of_column), group(features.of_objective)

    def worth(self, own: Sketch) -> float:
        """Price a sketch that has fewer than six stars. An odd resource counts as half a pair."""
        economy, forces, stock, supply = own.economy, own.forces, own.stock, self.supply
        if forces.judge is not self:
            self._price(forces, economy)
        needs, crews, coins, power, cards, popularity = (
            economy.needs,
            forces.crews,
            own.coins,
            own.power,
            own.cards,
            own.popularity,
        )
        effort, level, hoard = own.effort(), LEVELS[popularity], sum(stock)
        worth = (
            own.score()
            + hoard % 2 * RATES[popularity][2] / 2
            + hoard * self._hoard[STAGES[effort], level]
            + self._lasting * self.payoff.of_arms(power, cards)
            + self._economy[economy]
            + forces.worth
            + supply[needs[0], stock[0]][crews[0]]
            + supply[needs[1], stock[1]][crews[1]]
            + supply[needs[2], stock[2]][crews[2]]
            + supply[needs[3], stock[3]][crews[3]]
            + self._purse[min(5, coins), power > 0, popularity > 0, len(forces.workers)]
            + self._arms[power, own.mighty, min(6, cards), min(own.combats, 3), forces.prey]
            + self._pace[effort, own.stars(), level]
            + self._popularity[STAGES[effort], popularity]
            + self._land[STAGES[effort], level, forces.territories]
            + self._column[features.closed_column(own)]
        )
        for card in own.objectives:
            worth += self._objective[card, objectives.shortfall(own, card)]
        return worth

    def counted(self, own: Sketch) -> float:
        """Find what `worth` counts of a sketch's payoff, beyond its score."""
        payoff = self.payoff
        passing = payoff.of_forces(own.forces) + payoff.of_arms(own.power, own.cards)
        return payoff.of_economy(own.economy) + self._lasting * passing

    def discounted(self, own: Sketch) -> float:
        """Find what `worth` leaves out of a sketch's payoff, because it may not last."""
        return (1 - self._lasting) * (self.payoff.of_forces(own.forces) + self.payoff.of_arms(own.power, own.cards))

    def _price(self, forces: Forces, economy: Economy) -> None:
        """Note the worth of the forces on them, since many sketches share them."""
        forces.judge, forces.prey = self, forces.sees_prey()
        forces.worth = (
            self._lasting * self.payoff.of_forces(forces)
            + self._layout[features.layout(forces)]
            + self.villagers[len(forces.workers)][forces.crews[VILLAGE]]
            + self.prospects(forces, forces.character, economy)
        )

    def prospects(self, forces: Forces, character: Hex, economy: Economy) -> float:
        """Price what the character could walk to from a hex."""
        return self._prospects[features.prospects(forces, character, economy)]

    def territory(self, own: Sketch) -> float:
        """Price one more territory, as the average of the next two."""
        facts, held = (STAGES[own.effort()], LEVELS[own.popularity]), own.forces.territories
        more = (self._land[(*facts, held + 2)] - self._land[(*facts, held)]) / 2
        return RATES[own.popularity][1] + self._lasting * self.payoff.territory + more


@lru_cache(maxsize=12)
def tuned_judge(payoff: Payoff, horizon: int) -> Judge:
    """Find the judge with the tuned weights. What it remembers saves time, and changes no price."""
    return Judge(payoff, tuned(), horizon)
