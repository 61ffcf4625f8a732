"""What coins, power, popularity, cards, resources, workers and bottom actions are worth to one seat just now."""

from collections.abc import Mapping
from functools import cache
from math import sqrt

from bot.computer.standard import goals
from bot.computer.standard.weights import WEIGHTS
from rules.core.combat import MAX_BID
from rules.core.position.frozen import evolve
from rules.core.position.limits import MAX_POPULARITY, MAX_POWER, MAX_STARS, MAX_WORKERS
from rules.core.scoring import rates
from rules.standard import mat
from rules.standard.actions import bottom
from rules.standard.components import Gains
from rules.standard.terms import Benefit, BottomAction, Column, Currency, Resource, Star
from rules.standard.views import SeatView
from rules.standard.winning import stars

_PAYS_FOR = {resource: action for action, resource in mat.PAID_IN.items()}
_LASTING = 0.3  # the share of an improvement's use that is left in the last turn
_SPARE_COINS = 2
_USEFUL_CARDS = 3
_USEFUL_WORKERS = 5
_SURPLUS = 0.35  # power, cards and workers past the useful number, against those before it
_POPULARITY = 0.25  # for each point, wherever it lies between two levels
_CAN_PRODUCE = 1.0  # for holding any of something that Produce costs
_ANY_RESOURCE = 1.2  # one whose kind is yet to be chosen
_MOST_IN_STOCK = 18.0  # of an action's worth, so that a sixth star is taken and not saved up for
_TURNS_PER_ACTION = 2.5  # between two uses of one column


class Prices:
    """Puts a worth, in points of the final score, on whatever the seat could gain or pay.

    `future` is the share of an improvement's use that there is still time for, and `star` the worth of the next star.
    """

    def __init__(self, view: SeatView) -> None:
        self.view, self.player = view, view.player
        self.stock = view.public.stock(view.faction)
        self.turns_left = goals.turns_left(view.public)
        self.future = _LASTING + (1 - _LASTING) * min(1, self.turns_left / goals.USUAL_TURNS)
        self.star = WEIGHTS.sixth_star if len(self.player.stars) == MAX_STARS - 1 else WEIGHTS.placed_star
        self.focus = goals.focus(view, self.stock)
        self.progress = dict(zip(stars.GOALS, stars.progress(self.player), strict=True))
        self._produce_cost = mat.top_cost(self.player, Column.PRODUCE)
        self._coerces = bottom.can_coerce(view.public, view.faction)
        self._actions: dict[BottomAction, float] = {}
        self._stocks: dict[tuple[Resource, float], float] = {}
        self._workforces: dict[int, float] = {}

    def currency(self, currency: Currency, change: int) -> float:
        """Price a gain, or with a negative number a loss, of coins, power, popularity or cards."""
        held = self.player.amount(currency)
        return self._holding(currency, max(0, held + change)) - self._holding(currency, held)

    def cost(self, cost: Mapping[Currency, int]) -> float:
        """Price a payment. The result is positive."""
        return -sum(self.currency(currency, -number) for currency, number in cost.items())

    def gains(self, gains: Gains) -> float:
        """Price what an encounter option or a Factory card gives."""
        worth = sum(self.currency(currency, number) for currency, number in gains.currencies.items())
        worth += sum(self.resources(resource, number) for resource, number in gains.resources.items())
        worth += sum(self.benefit(benefit, most) for benefit, most in gains.benefits.items())
        return worth + self.workers(gains.workers)

    def benefit(self, benefit: Benefit, most: int) -> float:
        """Price a gain that needs a choice."""
        if benefit is Benefit.RESOURCES:
            return max(self.resources(resource, most) for resource in Resource)
        if benefit is Benefit.PRODUCE:
            return _ANY_RESOURCE * min(len(self.player.workers), 2 * most)
        return self.improvement(BottomAction(benefit))

    def improvement(self, action: BottomAction) -> float:
        """Price one more upgrade, mech, structure or recruit."""
        if not self.lacking(action):
            return 0
        star, use = goals.STAR_FOR[action], getattr(WEIGHTS, action)
        had = self.progress[star]
        return float(use * self.future + self._toward(star, had + 1) - self._toward(star, had))

    def lacking(self, action: BottomAction) -> int:
        """Count the improvements that a bottom action still has to give."""
        star = goals.STAR_FOR[action]
        return stars.GOALS[star] - self.progress[star]

    def action(self, action: BottomAction) -> float:
        """Price all that a bottom action gives: the improvement, its coins and the recruit's pay."""
        if action not in self._actions:
            pay = self.currency(mat.RECRUIT_PAY[action], 1) if action in self.player.recruits else 0
            self._actions[action] = self.improvement(action) + mat.bottom_coins(self.player, action) + pay
        return self._actions[action]

    def resources(self, resource: Resource, change: float, then: BottomAction | None = None) -> float:
        """Price a change in the stock of a resource. `then` is the bottom action that may follow in this turn."""
        held = self.stock[resource]
        if then is not None and mat.PAID_IN[then] is resource:
            return self._spendable(then, held + change) - self._spendable(then, held)
        return self._stocked(resource, held + change) - self._stocked(resource, held)

    def paying(self, action: BottomAction) -> float:
        """Price taking a bottom action from the present stock: 0 if it cannot be paid for, or is not worth it."""
        held = self.stock[mat.PAID_IN[action]]
        return self._spendable(action, held) - self._stocked(mat.PAID_IN[action], held)

    def workers(self, more: int) -> float:
        """Price more workers, less what they add to the cost of producing."""
        had = len(self.player.workers)
        return self._workforce(min(MAX_WORKERS, had + more)) - self._workforce(had) if more else 0

    @property
    def territory(self) -> float:
        """The worth of holding one more territory, which counts only as the game ends."""
        lateness = min(1, _TURNS_PER_ACTION / self.turns_left)
        return WEIGHTS.early_territory + WEIGHTS.late_territory * lateness * sqrt(lateness)

    def _toward(self, star: Star, had: int) -> float:
        """Price the way that has been come toward a star. The last steps count most."""
        share = had / stars.GOALS[star]
        return self.focus[star] * (self.star if share == 1 else WEIGHTS.star * (share + share**3) / 2)

    def _holding(self, currency: Currency, held: int) -> float:
        needed = _CAN_PRODUCE if held and currency in self._produce_cost else 0
        match currency:
            case Currency.COINS:
                return needed + held + WEIGHTS.spare_coin * min(held, _SPARE_COINS)
            case Currency.POWER:
                held = min(held, MAX_POWER)
                return needed + WEIGHTS.power * _with_surplus(held, MAX_BID) + self._toward(Star.POWER, held)
            case Currency.POPULARITY:
                held = min(held, MAX_POPULARITY)
                level = WEIGHTS.popularity_level * _final_level(held, round(self.turns_left / _TURNS_PER_ACTION))
                return needed + _POPULARITY * held + level + self._toward(Star.POPULARITY, held)
            case Currency.CARDS:
                return WEIGHTS.card * _with_surplus(held, _USEFUL_CARDS)

    def _stocked(self, resource: Resource, held: float) -> float:
        """Price a stock by the bottom actions that there is still time to pay for with it, and by its score."""
        if (resource, held) not in self._stocks:
            action = _PAYS_FOR[resource]
            cost, lacking = mat.bottom_cost(self.player, action), self.lacking(action)
            worth, share = held * self.territory / 4, WEIGHTS.stocked
            for use in range(min(1 + int(self.turns_left / _TURNS_PER_ACTION), 1 + int(held // cost))):
                gives = self.action(action) if use < lacking else mat.bottom_coins(self.player, action)
                worth += share * min(gives, _MOST_IN_STOCK) * min(1, held / cost - use)
                share *= WEIGHTS.later_action
            self._stocks[resource, held] = worth
        return self._stocks[resource, held]

    def _spendable(self, action: BottomAction, held: float) -> float:
        """Price a stock from which the bottom action may be paid at once."""
        resource, cost = mat.PAID_IN[action], mat.bottom_cost(self.player, action)
        gives = self.action(action) + WEIGHTS.tempo * bool(self.lacking(action))
        ways = [self._stocked(resource, held)]
        if held >= cost:
            ways.append(gives + self._stocked(resource, held - cost))
        if self._coerces and held >= cost - 1:
            card = self.currency(Currency.CARDS, -1)
            ways.append(gives + self._stocked(resource, held - cost + 1) + card)
        return max(ways)

    def _workforce(self, workers: int) -> float:
        if workers not in self._workforces:
            imagined = evolve(self.player, {"workers": self.player.workers[:1] * workers})
            each_time = sum(self.currency(currency, 1) for currency in mat.top_cost(imagined, Column.PRODUCE))
            upkeep = WEIGHTS.produce_cost * each_time * self.turns_left / _TURNS_PER_ACTION / 2
            use = WEIGHTS.worker * self.future * _with_surplus(workers, _USEFUL_WORKERS)
            self._workforces[workers] = use + self._toward(Star.WORKERS, workers) - upkeep
        return self._workforces[workers]


def _with_surplus(held: int, useful: int) -> float:
    return min(held, useful) + _SURPLUS * max(0, held - useful)


@cache
def _final_level(popularity: int, drift: int) -> float:
    """Average the score's rate for a star over the popularities, up to `drift` higher, at which the game may end."""
    ends = range(max(0, popularity - 1), popularity + drift + 1)
    return sum(rates(end)[0] for end in ends) / len(ends)
