"""Whole turns in the model: the likely ways to take each action, and the sketches that they lead to."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bot.computer.standard.judging.judge import Judge
from bot.computer.standard.model import objectives
from bot.computer.standard.model.arriving import arrive
from bot.computer.standard.model.economy import ACTIONS, RESOURCES
from bot.computer.standard.model.rivals import Rivals
from bot.computer.standard.model.sketch import Sketch, pay_recruit
from bot.computer.standard.planning import gathering, marches
from bot.computer.standard.planning.improving import improvements
from bot.computer.standard.planning.marches import Allowance, March, Marches
from rules.core.board import Hex
from rules.core.factions import Structure
from rules.core.position.limits import MAX_STARS, MAX_WORKERS
from rules.standard import mat
from rules.standard.components import FACTORY_CARDS, MAT_COLUMNS, Gains
from rules.standard.terms import Benefit, BottomAction, Column, Currency, Slot, Star, Unit
from rules.standard.winning import stars

FACTORY_MOVE = Allowance(units=1, further=mat.FACTORY_STEPS - 1)

_SPARE_CARDS = 2  # with more, coercion may save a resource that the faction has


@dataclass(frozen=True)
class Turns:
    """Proposes one turn's actions. `breadth` is about how many ways it tries for each choice."""

    rivals: Rivals
    judge: Judge
    breadth: int
    later: bool = False  # the turn is not the present one
    to_beat: float = 0  # the payoff below which it keeps back an objective that would end the half
    wary: bool = False  # it also tries a march that keeps its fighters out of reach
    raids: bool = False  # and marches that drive off workers

    def whole(self, own: Sketch) -> list[Sketch]:
        """List the sketches in which the next turn may end."""
        return [end for column in open_columns(own) for end in self.column(choose(own, column))]

    def column(self, own: Sketch) -> list[Sketch]:
        """List the ends of a turn whose column has just been chosen."""
        return [end for top in self._tops(own) or [own] for end in self.after_top(top)]

    def _tops(self, own: Sketch) -> list[Sketch]:
        if own.column is Column.MOVE:
            moved = [new for _, new in self.marches(own, Allowance(own.economy.slots[Slot.MOVE]))]
            return [*moved, self.gain(own)]
        if own.column is Column.BOLSTER:
            return [new for _, new in self.bolsters(own)]
        if own.column is Column.TRADE:
            return [new for _, new in self.trades(own)]
        return [new for _, new in self.harvests(own)] if own.column is Column.PRODUCE else [*self.activations(own), own]

    def after_top(self, own: Sketch) -> list[Sketch]:
        """List the ends of a turn whose top action is over."""
        if own.stars() >= MAX_STARS:
            return [own]
        if own.column is Column.FACTORY:
            return [self.end(new) for new in (own, *[new for _, new in self.marches(own, FACTORY_MOVE)])]
        ends = [end for _, paid in self.payments(own) for end in self.after_payment(paid)]
        if not ends or own.stars() == MAX_STARS - 1 or ends[0].paid in self.rivals.last_pay:
            ends.append(self.end(own))
        return ends

    def gain(self, own: Sketch) -> Sketch:
        new = own.copy()
        new.coins += own.economy.slots[Slot.COINS]
        return new

    def bolsters(self, own: Sketch) -> list[tuple[Literal["power", "cards"], Sketch]]:
        if not own.coins:
            return []
        power = _bought(own, Structure.MONUMENT, Currency.POPULARITY)
        cards = power.copy()
        power.add(Currency.POWER, own.economy.slots[Slot.POWER])
        cards.cards += own.economy.slots[Slot.CARDS]
        return [("power", power), ("cards", cards)]

    def trades(self, own: Sketch) -> list[tuple[tuple[int, ...], Sketch]]:
        """List the kinds of resource to trade for, or none for popularity."""
        if not own.coins:
            return []
        paid, then = _bought(own, Structure.ARMORY, Currency.POWER), own.economy.below[Column.TRADE]
        has_site = not own.forces.held.isdisjoint(own.forces.stacks)
        ways = gathering.deliveries(paid, mat.TRADED_RESOURCES, then, self.judge, self.breadth + 1) if has_site else []
        paid.add(Currency.POPULARITY, own.economy.slots[Slot.POPULARITY])
        return [*ways, ((), paid)]

    def harvests(self, own: Sketch) -> list[tuple[gathering.Harvest, Sketch]]:
        workers, paid = len(own.forces.workers), own.copy()
        paid.power -= workers >= 4
        paid.popularity -= workers >= 6
        paid.coins -= workers == MAX_WORKERS
        if paid.power < 0 or paid.popularity < 0 or paid.coins < 0:
            return []
        limit, then = own.economy.slots[Slot.PRODUCE], own.economy.below[Column.PRODUCE]
        return gathering.harvests(paid, limit, then, self.judge, self.breadth + 1, mill=True)

    def marches(self, own: Sketch, allowance: Allowance) -> list[tuple[March, Sketch]]:
        proposer = Marches(own, self.rivals, self.judge, allowance)
        found = proposer.fresh(2 * self.breadth + 1, wary=self.wary, raids=self.raids)
        distinct = {frozenset([(*move[1:5], march.count(move)) for move in march]): march for march in found[::-1]}
        return [(march, self.halt(own, march, allowance)) for march in distinct.values()]

    def halt(self, own: Sketch, march: March, allowance: Allowance) -> Sketch:
        """Make the moves of a march, and have all that follows them."""
        led = allowance.character or any(move[1] is Unit.CHARACTER for move in march)
        return arrive(own, marches.after(own.forces, march), self.rivals, character_moved=led, later=self.later)

    def activations(self, own: Sketch) -> list[Sketch]:
        """List the ways to take the Factory card's top action."""
        assert own.economy.made.card is not None
        card = FACTORY_CARDS[own.economy.made.card]
        return [new for gains in card.gain_one_of for new in self.bargain(own, card.cost, gains)]

    def bargain(self, own: Sketch, cost: Mapping[Currency, int], gains: Gains, site: Hex | None = None) -> list[Sketch]:
        """List the ways to take what a Factory card gives, or an encounter on `site`. None if it cannot be paid for."""
        if any(own.amount(currency) < number for currency, number in cost.items()):
            return []
        new = own.copy()
        for currency, number in cost.items():
            new.add(currency, -number)
        for currency, number in gains.currencies.items():
            new.add(currency, number)
        for resource, number in gains.resources.items():
            new.stock[RESOURCES.index(resource)] += number
        if gains.workers and site:
            new.forces = new.forces.with_workers(site, min(gains.workers, MAX_WORKERS - len(new.forces.workers)))
        ways = [new]
        for benefit, most in gains.benefits.items():
            ways = [
                after for one in ways for after in [new for _, new in self.benefit(one, benefit, most, site)] or [one]
            ]
        return ways

    def benefit(self, own: Sketch, benefit: Benefit, most: int, site: Hex | None) -> list[tuple[tuple, Sketch]]:  # type: ignore[type-arg]
        """List the ways to take a gain that needs a choice, each with what is chosen."""
        then = own.economy.below.get(own.column) if own.column else None
        if benefit is Benefit.RESOURCES:
            return gathering.deliveries(own, most, then, self.judge, self.breadth + 1)
        if benefit is Benefit.PRODUCE:
            return gathering.harvests(own, most, then, self.judge, self.breadth, mill=False)
        return improvements(own, ACTIONS.index(BottomAction(benefit)), self.rivals, self.judge, self.breadth, site)

    def payments(self, own: Sketch) -> list[tuple[bool, Sketch]]:
        """List the ways to pay for the bottom action, with a card or without, if it gives anything."""
        assert own.column is not None
        economy = own.economy
        action, lacking, cost, coins, _ = economy.needs[economy.below[own.column]]
        held, ways = own.stock[action], []
        if held + 1 < cost or not (lacking or coins or ACTIONS[action] in economy.made.recruits):
            return []
        for coerced in (False, True) if economy.coerces and own.cards else (False,):
            if held + coerced >= cost and not (coerced and held >= cost and own.cards <= _SPARE_CARDS - bool(lacking)):
                new = own.copy()
                new.stock[action] -= cost - coerced
                new.coins, new.cards, new.paid = own.coins + coins, own.cards - coerced, action
                ways.append((coerced, new))
        return ways

    def after_payment(self, own: Sketch) -> list[Sketch]:
        """List the ends of a turn whose bottom action has been paid for."""
        assert own.paid is not None
        ways = improvements(own, own.paid, self.rivals, self.judge, self.breadth)
        return [self.end(pay_recruit(new)) for new in [new for _, new in ways] or [own.copy()]]

    def end(self, own: Sketch) -> Sketch:
        """End a turn, and reveal an objective that holds."""
        for card in own.objectives:
            if objectives.holds(own, card, self.rivals.power) and own.stars() < MAX_STARS:
                new, keeps = own.copy(), stars.limit(own.economy.made.faction, Star.OBJECTIVE) > 1
                new.won += 1
                new.objectives = tuple(other for other in own.objectives if other != card and keeps)
                if new.stars() < MAX_STARS or self.judge.payoff.total(new) > self.to_beat:
                    return self.end(new)
        return own


def open_columns(own: Sketch) -> list[Column]:
    columns = [column for column in MAT_COLUMNS if column is not own.column or own.economy.relentless]
    return [*columns, Column.FACTORY] if own.economy.made.card and own.column is not Column.FACTORY else columns


def choose(own: Sketch, column: Column) -> Sketch:
    """Begin a turn."""
    new = own.copy()
    new.column, new.paid, new.drove_off = column, None, False
    return new


def _bought(own: Sketch, structure: Structure, bonus: Currency) -> Sketch:
    """Pay the coin for Bolster or Trade, and take its structure's bonus."""
    new = own.copy()
    new.coins -= 1
    if structure in own.economy.made.structures:
        new.add(bonus, 1)
    return new
