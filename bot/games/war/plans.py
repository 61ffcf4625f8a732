"""The war's battles, as plans see them."""

from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType

from bot.computer.war import plan_odds, worth
from bot.computer.war.battles.estimate import should_press
from bot.computer.war.worth import EASY
from bot.games.battles.plans import ALL_IN, BY_THE_ODDS, JUST_ENOUGH, STEADY, THRIFTY, Attack, Defence, Plan, Stake
from bot.games.battles.tactics import Front, Planned, Tactics, conduct_of, fires
from rules import Decision, Faction, Order, PublicView, SeatView, pending
from rules.core.board import FACTORY, Hex
from rules.core.conduct import PlanOdds
from rules.core.tree import Pick
from rules.war import orders
from rules.war.battle.settled import settled_order
from rules.war.battle.ships import engage_bar, engage_choices
from rules.war.engine import WAR
from rules.war.razing import raze_choices
from rules.war.referee import decision_choices
from rules.war.state import Battle, Force


class WarTactics(Tactics):
    """`Tactics` documents each method."""

    engine = WAR
    has_rounds = True
    presets = MappingProxyType(
        {"Steady": STEADY, "All in": ALL_IN, "Thrifty": THRIFTY, "Just enough": JUST_ENOUGH, "By the odds": BY_THE_ODDS}
    )
    usual_attack = BY_THE_ODDS
    stakes = (Stake.GATE, Stake.FACTORY, Stake.LONE, Stake.REST)
    suggested_defence = Defence(rest=BY_THE_ODDS, stakes={Stake.GATE: ALL_IN}, always=True)
    by_plan_only = (orders.Fight, orders.Engage, orders.Artillery, orders.Bid, orders.Press)

    settled = staticmethod(settled_order)

    def battle(self, public: PublicView) -> Front | None:
        if (battle := public.battle) is None:
            return None
        return Front(battle.territory, *battle.sides, 0 if battle.in_air else battle.round, battle.in_air)

    def fronts(self, public: PublicView) -> list[Front]:
        places = sorted(public.contested, key=lambda place: -worth.stake(public, public.turn, place))
        return [Front(place, public.turn, public.control[place]) for place in places]

    def stake(self, public: PublicView, front: Front) -> Stake:
        if front.in_air:
            return Stake.REST
        if front.territory in public.gates(front.defender):
            return Stake.GATE
        if front.territory == FACTORY:
            return Stake.FACTORY
        return Stake.LONE if public.armies[front.defender].force(front.territory) == Force(1) else Stake.REST

    def answer(self, view: SeatView, plan: Plan) -> Order:
        battle, faction = view.public.battle, view.faction
        assert battle is not None
        match pending(view.public)[faction]:
            case Decision.ARTILLERY:
                return orders.Artillery(faction, fires(view, plan, battle.opponent(faction)))
            case Decision.PRESS:
                return orders.Retreat(faction) if _retreats(view, plan, battle) else orders.Press(faction)
            case _:
                return plan_odds.planned_bid(view, conduct_of(plan))

    def odds(self, view: SeatView, planned: Planned, others: Mapping[str, Plan]) -> Callable[[], list[PlanOdds]]:
        battles = [
            (None if one == self.battle(view.public) else one.territory, conduct_of(plan) if plan else None)
            for one, plan in planned
        ]
        return partial(plan_odds.of_plans, view, battles, {name: conduct_of(plan) for name, plan in others.items()})

    def carry_on(self, view: SeatView, attack: Attack) -> Order | None:
        """Find the attack's next order. A ship combat comes last, since losing it would strand dropped divisions."""
        faction = view.faction
        if pending(view.public).get(faction) is not Decision.MOVE:
            return None
        if place := self.next_front(view.public, attack):
            return orders.Fight(faction, place)
        if place := next(filter(attack.razes, self.razeable(view)), None):
            return orders.Raze(faction, place)
        if attack.engage and attack.engage in self.airships(view):
            return orders.Engage(faction, attack.engage)
        return orders.End(faction) if attack.end else None

    def last_order(self, view: SeatView) -> Order | None:
        moving = pending(view.public).get(view.faction) is Decision.MOVE
        return orders.End(view.faction) if moving and list(decision_choices(view).options) == [orders.End] else None

    def razeable(self, view: SeatView) -> list[Hex]:
        found = raze_choices(view) if view.public.move and view.public.turn is view.faction else None
        return list(found.options) if isinstance(found, Pick) else []

    def airships(self, view: SeatView) -> list[Faction]:
        barred = view.public.turn is not view.faction or engage_bar(view.public, view.faction)
        found = None if barred else engage_choices(view)
        return list(found.options) if isinstance(found, Pick) else []


def _retreats(view: SeatView, plan: Plan, battle: Battle) -> bool:
    forces = (view.public.armies[side].force(battle.territory) for side in battle.sides)
    own, theirs = ((force.divisions, force.mechs) for force in forces)
    return conduct_of(plan).retreats(own, theirs, (view.army.power, len(view.hand)), lambda: should_press(view, EASY))


WAR_TACTICS = WarTactics()
