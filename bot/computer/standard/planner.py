"""Turn a decision of the real game into options of the model, search them, and give the best one's first order."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple, TypeAlias

from bot.computer.standard import actions, combat, easy
from bot.computer.standard.duel.search import DuelSearch
from bot.computer.standard.judging.payoff import FOR_SCORE, FOR_WAR, Payoff
from bot.computer.standard.model import economy, reading
from bot.computer.standard.model.economy import RESOURCES
from bot.computer.standard.model.sketch import Sketch, pay_recruit
from bot.computer.standard.moves import FIRST_STEPS, load
from bot.computer.standard.planning.beam import Effort, Search
from bot.computer.standard.planning.expert import ExpertSearch
from bot.computer.standard.planning.marches import Allowance, March, Marches
from bot.computer.standard.planning.sprint import OVERDUE, SAFE_LEAD, Sprint
from bot.computer.standard.planning.turns import FACTORY_MOVE, choose, open_columns
from bot.computer.standard.planning.urgency import urgency
from bot.computer.standard.prices import Prices
from rules.core.orders import Order
from rules.core.position.limits import MAX_STARS
from rules.standard import orders
from rules.standard.actions import encounters, factory
from rules.standard.components import ENCOUNTER_CARDS, FACTORY_CARDS
from rules.standard.decisions import SETTLED_BY, Decision, pending
from rules.standard.movement import moving
from rules.standard.terms import Benefit, Column, Currency, Row, Unit
from rules.standard.views import SeatView
from rules.standard.winning import objectives

Options: TypeAlias = list[tuple[Order, list[Sketch]]]
"""Orders, each with the sketches in which the turn could end after it."""


class Skill(NamedTuple):
    """How a level searches and how far, and whether it plays for a war that follows."""

    search: type[Search | DuelSearch]
    column: Effort
    action: Effort  # for each later decision of a turn
    minds_the_war: bool
    in_a_duel: "Skill | None" = None  # takes its place against one rival, when the score is all that counts


HARD = Skill(Search, Effort(turns=2, width=2, breadth=2), Effort(turns=2, width=2, breadth=2), minds_the_war=False)
EXPERT = Skill(
    ExpertSearch,
    Effort(turns=6, width=14, breadth=3),
    Effort(turns=5, width=10, breadth=3),
    minds_the_war=True,
    in_a_duel=Skill(DuelSearch, Effort(3, 6, 3), Effort(3, 6, 3), minds_the_war=False),
)

_SPRINT = Effort(turns=4, width=6, breadth=2)
_AS_EASY = (Decision.ARTILLERY, Decision.FLEE, Decision.FIGHT, Decision.FLAG, Decision.TRAP)


def decide(skill: Skill, view: SeatView, seed: int, *, war_follows: bool = False) -> Order:
    """Answer the seat's pending decision."""
    decision = pending(view.public)[view.faction]
    if decision in _AS_EASY:
        return easy.decide(view, seed)
    payoff = FOR_WAR if war_follows and skill.minds_the_war else FOR_SCORE
    if decision is Decision.BID:
        return combat.bid(Prices(view), Random(seed), urgency=urgency(view, payoff))
    if skill.in_a_duel and payoff is FOR_SCORE and len(view.public.factions) == 2:
        skill = skill.in_a_duel
    effort = skill.column if decision is Decision.COLUMN else skill.action
    return _Planner(view, payoff, skill.search, effort).decide(decision, Random(seed))


class _Planner:
    """One decision. Nothing is kept for the next, so the player can take a seat over at any moment."""

    def __init__(self, view: SeatView, payoff: Payoff, search: type[Search | DuelSearch], effort: Effort) -> None:
        self._view, self._public, self._faction, self._payoff = view, view.public, view.faction, payoff
        self._own, self._rivals = reading.read(view)
        self._to_beat = self._best_of(self._rivals.sketches)
        if view.public.round > OVERDUE and payoff.total(self._own) - self._to_beat >= SAFE_LEAD:
            search, effort = Sprint, _SPRINT
        self._search = search(self._own, self._rivals, payoff, self._to_beat, effort)
        self._turns = self._search.turns
        self._site = view.public.encounter.territory if view.public.encounter else None

    def _best_of(self, rivals: Iterable[Sketch]) -> float:
        """Find the payoff above which the faction's own sketch leads these."""
        return max(self._payoff.total(one) + self._unsketched(one) for one in rivals) - self._unsketched(self._own)

    def _unsketched(self, sketch: Sketch) -> int:
        return reading.unsketched(self._public, sketch.economy.made.faction)

    def decide(self, decision: Decision, random: Random) -> Order:
        if decision is Decision.ACTION and (revealing := self._objective(at_end=False)):
            return revealing
        merged: dict[Order, list[Sketch]] = {}
        for order, ends in self._options(decision):
            merged.setdefault(order, []).extend(ends)
        options = random.sample(list(merged.items()), len(merged))  # so that chance breaks ties
        order = options[self._search.best([ends for _, ends in options]) if len(options) > 1 else 0][0]
        return (isinstance(order, orders.End) and self._objective(at_end=True)) or order

    def _objective(self, *, at_end: bool) -> Order | None:
        """Reveal an objective that holds. One that ends the turn waits for its end, and a sixth star for a lead."""
        sixth = self._own.stars() == MAX_STARS - 1
        for card in objectives.holding(self._view):
            if at_end or not (sixth or objectives.OBJECTIVES[card].last):
                starred = self._own.copy()
                starred.won += 1
                if not sixth or self._payoff.total(starred) > self._to_beat:
                    return orders.RevealObjective(self._faction, card)
        return None

    def _options(self, decision: Decision) -> Options:
        own, faction, turns = self._own, self._faction, self._turns
        match decision:
            case Decision.COLUMN:
                return [(orders.Choose(faction, one), turns.column(choose(own, one))) for one in open_columns(own)]
            case Decision.ACTION:
                tops = self._tops() if Row.TOP in self._public.open_rows else []
                return tops + (self._bottoms() if not tops or own.column is Column.FACTORY else [])
            case Decision.MOVE:
                return self._steps()
            case Decision.OWED:
                return self._gains() or [(orders.Decline(faction), [own])]
            case Decision.FACTORY_CARD:
                return [
                    (orders.TakeCard(faction, card), self._rest([self._with_card(card)])) for card in self._view.offer
                ]
        return self._encounter(may_decline=decision is Decision.MEANDER)

    def _rest(self, sketches: Iterable[Sketch]) -> list[Sketch]:
        """List the ends of the turn, once the action that is under way has led to one of these."""
        if self._public.under_way is not Row.BOTTOM:
            return [end for own in sketches for end in self._turns.after_top(own)]
        ends = [own.copy() for own in sketches]
        for new in ends:
            new.paid = self._own.economy.below.get(self._public.column) if self._public.column else None
        return [self._turns.end(pay_recruit(new)) for new in ends]

    def _tops(self) -> Options:
        own, faction, turns = self._own, self._faction, self._turns
        ways: list[tuple[Order, list[Sketch]]]
        match own.column:
            case Column.MOVE:
                ways = [(self._first_step(march), [new]) for march, new in turns.marches(own, self._allowance())]
                ways.append((orders.Gain(faction), [turns.gain(own)]))
            case Column.BOLSTER:
                ways = [(orders.Bolster(faction, gain), [new]) for gain, new in turns.bolsters(own)]
            case Column.TRADE:
                ways = [(orders.Trade(faction, self._delivery(kinds)), [new]) for kinds, new in turns.trades(own)]
            case Column.PRODUCE:
                ways = [(orders.Produce(faction, harvest), [new]) for harvest, new in turns.harvests(own)]
            case _:
                assert own.economy.made.card is not None
                costs_card = Currency.CARDS in FACTORY_CARDS[own.economy.made.card].cost
                card = self._view.hand[0] if costs_card and self._view.hand else None
                ways = [(orders.Activate(faction, card), turns.activations(own))] * factory.can_activate(self._view)
        return [(order, self._rest(sketches)) for order, sketches in ways]

    def _bottoms(self) -> Options:
        own, turns = self._own, self._turns
        ending: Options = [(orders.End(self._faction), [turns.end(own)])]
        if not self._public.open_rows:
            return ending
        if own.column is Column.FACTORY:
            return ending + [(self._first_step(way), [turns.end(new)]) for way, new in turns.marches(own, FACTORY_MOVE)]
        paying: Options = [
            (actions.payment_with(self._view, self._view.hand[0] if coerced else None), turns.after_payment(paid))
            for coerced, paid in turns.payments(own)
        ]
        paying = [(order, ends) for order, ends in paying if not all(map(self._loses_to_a_recruit, ends))]
        return paying + ending if not paying or own.stars() == MAX_STARS - 1 else paying

    def _loses_to_a_recruit(self, end: Sketch) -> bool:
        """Say whether the turn's bottom action pays a neighbour its sixth star, with the faction not ahead."""
        if end.paid not in self._rivals.last_pay or end.stars() >= MAX_STARS:
            return False
        neighbours = self._public.neighbours(self._faction)
        rivals = [
            pay_recruit(one.copy(), end.paid) if one.economy.made.faction in neighbours else one
            for one in self._rivals.sketches
        ]
        return any(one.stars() >= MAX_STARS for one in rivals) and self._payoff.total(end) <= self._best_of(rivals)

    def _steps(self) -> Options:
        """List the ways to go on with a movement: onward, with another unit, or not at all."""
        own, turns, allowance, movement = self._own, self._turns, self._allowance(), self._public.movement
        assert movement is not None
        ways: list[tuple[Order, Sketch]] = [(orders.Halt(self._faction), turns.halt(own, (), allowance))]
        ways += [(self._first_step(march), new) for march, new in turns.marches(own, allowance)]
        if movement.last and movement.steps_left:
            marches = Marches(own, self._rivals, turns.judge, allowance)
            for march in marches.onward(*movement.last, movement.steps_left, 2 * turns.breadth):
                step = self._first_step(march)
                ways.append((orders.Onward(self._faction, step.to, step.load), turns.halt(own, march, allowance)))
        return [(order, self._rest([new])) for order, new in ways]

    def _allowance(self) -> Allowance:
        movement = self._public.movement
        units, further = moving.unit_limit(self._public), moving.step_limit(self._public, Unit.WORKER) - 1
        if movement is None:
            return Allowance(units, further)
        moved = movement.character, movement.mechs, movement.workers
        return Allowance(units - movement.units, further, *moved, movement.toka_used)

    def _first_step(self, march: March) -> orders.FirstStep:
        _, unit, origin, _, walkers, via, _ = march[0]
        aboard = walkers if unit is Unit.MECH else 0
        return FIRST_STEPS[unit](self._faction, origin, via, load(self._public, self._faction, origin, aboard))

    def _gains(self) -> Options:
        """List the ways to take each gain that is owed."""
        assert self._public.owed is not None
        options: Options = []
        for benefit, most in self._public.owed.benefits.items():
            for choice, new in self._turns.benefit(self._own, benefit, most, self._site):
                if benefit is Benefit.RESOURCES:
                    named: tuple[object, ...] = (self._delivery(choice),)
                else:
                    named = (choice,) if benefit is Benefit.PRODUCE else choice
                options.append((SETTLED_BY[benefit](self._faction, *named), self._rest([new])))
        return options

    def _encounter(self, *, may_decline: bool) -> Options:
        assert self._public.encounter is not None
        card, own = ENCOUNTER_CARDS[self._public.encounter.card], self._own
        options: Options = [(orders.Decline(self._faction), self._rest([own]))] * may_decline
        for number in encounters.open_options(self._public):
            ways = self._turns.bargain(own, card[number - 1].cost, card[number - 1].gain, self._site)
            options.append((orders.ChooseOption(self._faction, number), self._rest(ways)))
        return options

    def _with_card(self, card: int) -> Sketch:
        new = self._own.copy()
        new.economy = economy.with_card(new.economy, card)
        return new

    def _delivery(self, kinds: tuple[int, ...]) -> orders.Delivery:
        """Put resources on the best guarded territory that may take them."""
        return tuple((RESOURCES[kind], actions.safest_site(self._view)) for kind in kinds)
