"""What plans need to know of one half's battles."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from bot.games.battles.plans import Attack, Defence, Plan, Refuge, Stake
from rules.core import combat
from rules.core.board import Hex
from rules.core.conduct import BidRule, Conduct, PlanOdds
from rules.core.engine import AnyEngine, Opaque
from rules.core.factions import Faction
from rules.core.orders import Order


@dataclass(frozen=True)
class Front:
    """A battle that is open or still to come. `round` is 0 before the first bids, and if it has one round only."""

    territory: Hex
    attacker: Faction
    defender: Faction
    round: int = 0
    in_air: bool = False

    def opponent(self, faction: Faction) -> Faction:
        return self.defender if faction is self.attacker else self.attacker


Planned: TypeAlias = Sequence[tuple[Front, Plan | None]]
"""A seat's battles in the order in which they are fought, each with its plan unless it is fought by hand."""


class Tactics(ABC):
    """One half's battles. Every method is pure, and reads only the public view or that of one seat."""

    engine: AnyEngine
    has_rounds: bool  # and so a retreat
    presets: Mapping[str, Plan]
    usual_attack: Plan
    stakes: tuple[Stake, ...]
    suggested_defence: Defence
    by_plan_only: tuple[type[Order], ...]  # the orders that a table which bids once does not take by hand

    @abstractmethod
    def battle(self, public: Opaque) -> Front | None:
        """Find the open battle."""

    @abstractmethod
    def fronts(self, public: Opaque) -> list[Front]:
        """List the contested territories, the attacker's greatest stake first."""

    @abstractmethod
    def stake(self, public: Opaque, front: Front) -> Stake:
        """Say what the defender stands to lose."""

    @abstractmethod
    def answer(self, view: Opaque, plan: Plan) -> Order:
        """Answer the seat's pending decision in a battle."""

    @abstractmethod
    def odds(self, view: Opaque, planned: Planned, others: Mapping[str, Plan]) -> Callable[[], list[PlanOdds]]:
        """Return the job that reckons each battle with its plan, and with each of the others in its place."""

    @abstractmethod
    def settled(self, public: Opaque, faction: Faction) -> Order | None:
        """Find the answer that spends nothing, if public facts show that no other could change anything."""

    @abstractmethod
    def carry_on(self, view: Opaque, attack: Attack) -> Order | None:
        """Give an attack's next order while no battle is open, or None if the rest of the turn is its owner's."""

    @abstractmethod
    def last_order(self, view: Opaque) -> Order | None:
        """Give the order that ends the seat's turn, if nothing else is left to do in it."""

    def flight(self, view: Opaque, refuge: Refuge) -> Order | None:
        """Say where the seat's beaten fighters go, if it is asked that."""
        return None

    def may_flee(self, view: Opaque) -> bool:
        """Say whether the seat can be asked that in this half."""
        return False

    def razeable(self, view: Opaque) -> list[Hex]:
        """List where the seat could raze in this turn, if it won its battles."""
        return []

    def airships(self, view: Opaque) -> list[Faction]:
        """List the airships that the seat could still engage in this turn."""
        return []

    def next_front(self, public: Opaque, attack: Attack) -> Hex | None:
        places = [front.territory for front in self.fronts(public)]
        return next((place for place in (*attack.order, *places) if place in places), None)

    def against(self, public: Opaque, faction: Faction) -> list[Front]:
        """List the battles that a faction defends in this turn, the open one first."""
        battle = self.battle(public)
        later = [one for one in self.fronts(public) if not battle or battle.in_air or one.territory != battle.territory]
        return [one for one in (battle, *later) if one and one.defender is faction]


def conduct_of(plan: Plan) -> Conduct:
    first, later = (
        BidRule(one.power, one.cards, one.sure, one.weighed, plan.reserve) for one in (plan.for_round(1), plan)
    )
    return Conduct(first, later, plan.retreat, plan.artillery == "hold")


def fires(view: Opaque, plan: Plan, opponent: Faction) -> bool:
    """Decide on artillery. Left to itself, a plan fires if it has power to spare and the enemy loses more."""
    if plan.artillery != "auto":
        return plan.artillery == "fire"
    own, theirs = (view.public.factions[side].power for side in (view.faction, opponent))
    return bool(own - plan.reserve >= combat.ARTILLERY_COST < theirs)
