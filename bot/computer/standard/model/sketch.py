"""One faction's position in the model, with its stars and its score."""

from functools import lru_cache

from bot.computer.standard.model.economy import ACTIONS, Economy
from bot.computer.standard.model.forces import Forces
from rules.core.position.limits import MAX_POPULARITY, MAX_POWER, MAX_STARS, MAX_WORKERS
from rules.core.scoring import rates
from rules.standard import mat
from rules.standard.terms import Column, Currency, Slot

RATES = tuple(map(rates, range(MAX_POPULARITY + 1)))
MOST_EFFORT = 20

_RECRUIT_PAY = tuple(mat.RECRUIT_PAY[action] for action in ACTIONS)
_WORKER_EFFORT, _BOLSTER_EFFORT, _POPULARITY_EFFORT = 0.35, 0.65, 0.45  # in turns, which do other work as well
_COMBAT_EFFORTS, _OBJECTIVE_EFFORT = (2.6, 3.0, 3.4, 3.8), 3.0


class Sketch:
    """A faction's belongings. Its resources are one stock, wherever they lie. Change only a fresh `copy`."""

    __slots__ = (
        *("cards", "coins", "economy", "forces", "popularity", "power", "stock"),
        *("combats", "famed", "mighty", "objectives", "won"),
        *("chance", "column", "drove_off", "fought", "paid", "risk"),
    )

    economy: Economy
    forces: Forces
    coins: int
    power: int
    popularity: int
    cards: int
    stock: list[int]
    mighty: bool  # it has the star for power
    famed: bool  # and the one for popularity
    won: int  # its stars for combats and objectives
    combats: int  # the combat stars that it may still earn
    objectives: tuple[int, ...]  # those that it may still reveal, with 0 for one that is secret
    column: Column | None  # the last that it chose
    paid: int | None  # the bottom action that it took in this turn
    drove_off: bool  # an enemy's worker, in this turn
    fought: bool  # in the turns that have been planned, so that its best cards are gone
    chance: float  # that it wins all their combats
    risk: float  # what those turns are expected to lose to chance and to enemies, in points

    def copy(self) -> "Sketch":
        new = Sketch()
        new.economy, new.forces, new.stock = self.economy, self.forces, self.stock[:]
        new.coins, new.power, new.popularity = self.coins, self.power, self.popularity
        new.cards, new.mighty, new.famed = self.cards, self.mighty, self.famed
        new.won, new.combats, new.objectives = self.won, self.combats, self.objectives
        new.column, new.paid, new.drove_off = self.column, self.paid, self.drove_off
        new.fought, new.chance, new.risk = self.fought, self.chance, self.risk
        return new

    def amount(self, currency: Currency) -> int:
        held: int = getattr(self, currency)
        return held

    def add(self, currency: Currency, change: int) -> None:
        """Gain or lose within the tracks' ends, and place the star at the top of one."""
        if currency is Currency.COINS:
            self.coins += change
        elif currency is Currency.CARDS:
            self.cards += change
        elif currency is Currency.POWER:
            self.power = max(0, self.power + change)
            if self.power >= MAX_POWER:
                self.power, self.mighty = MAX_POWER, True
        else:
            self.popularity = max(0, self.popularity + change)
            if self.popularity >= MAX_POPULARITY:
                self.popularity, self.famed = MAX_POPULARITY, True

    def stars(self) -> int:
        """Count the stars that it has earned. With six or more it has ended the half."""
        return self.economy.finished + (len(self.forces.workers) == MAX_WORKERS) + self.mighty + self.famed + self.won

    def score(self) -> int:
        """Find its score, but for an auction's price and Polania's encounters."""
        per_star, per_territory, per_pair = RATES[self.popularity]
        forces, stars = self.forces, self.stars()
        placed = (min(MAX_STARS, stars)) * per_star + forces.territories * per_territory
        return self.coins + forces.estate.bonus + placed + sum(self.stock) // 2 * per_pair

    def effort(self, *, sure: bool = False) -> int:
        """Estimate the turns that it needs for its six easiest stars. `sure` leaves out combats and objectives."""
        workers, power, popularity = self._lacking()
        combats, objective = (0, False) if sure else (self.combats, bool(self.objectives))
        return _effort(self.economy, workers, power, popularity, self.won, combats, objective)

    def sure_effort(self) -> float:
        """Give `effort(sure=True)` unrounded, so that each step toward a star shows."""
        return _turns(self.economy, *self._lacking(), self.won, combats=0, objective=False)

    def _lacking(self) -> tuple[int, int, int]:
        """Count the workers, power and popularity that it still needs for their stars."""
        power = 0 if self.mighty else MAX_POWER - self.power
        popularity = 0 if self.famed else MAX_POPULARITY - self.popularity
        return MAX_WORKERS - len(self.forces.workers), power, popularity


def pay_recruit(own: Sketch, action: int | None = None) -> Sketch:
    """Give a sketch, in place, its recruit's pay for a bottom action: by default the one that it has just taken."""
    action = own.paid if action is None else action
    if action is not None and ACTIONS[action] in own.economy.made.recruits:
        own.add(_RECRUIT_PAY[action], 1)
    return own


@lru_cache(maxsize=2048)
def _effort(
    economy: Economy, workers: int, power: int, popularity: int, won: int, combats: int, objective: bool
) -> int:
    return min(MOST_EFFORT, max(1, round(_turns(economy, workers, power, popularity, won, combats, objective))))


def _turns(
    economy: Economy, workers: int, power: int, popularity: int, won: int, combats: int, objective: bool
) -> float:
    tracks = (
        workers * _WORKER_EFFORT,
        power / economy.slots[Slot.POWER] * _BOLSTER_EFFORT,
        popularity * _POPULARITY_EFFORT,
    )
    efforts = [*economy.efforts, *tracks, *_COMBAT_EFFORTS[:combats], *[_OBJECTIVE_EFFORT] * objective]
    efforts.sort()
    return sum(efforts[: max(0, MAX_STARS - won - economy.finished)])
