"""The first half's combats, as plans see them."""

from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType

from bot.computer.standard import plan_odds
from bot.games.battles.plans import ALL_IN, BY_THE_ODDS, JUST_ENOUGH, Attack, Defence, Plan, Refuge, Stake
from bot.games.battles.tactics import Front, Planned, Tactics, conduct_of, fires
from rules.core.board import BASE, FACTORY
from rules.core.conduct import PlanOdds
from rules.core.factions import Faction
from rules.core.orders import Order
from rules.core.position.limits import MAX_STARS
from rules.standard import orders
from rules.standard.combat import refuges
from rules.standard.decisions import Decision, pending
from rules.standard.engine import STANDARD
from rules.standard.lookahead.settled import settled_order
from rules.standard.referee import decision_choices
from rules.standard.state import PublicView
from rules.standard.terms import Star
from rules.standard.views import SeatView
from rules.standard.winning import stars

_JUST_ENOUGH = JUST_ENOUGH.but(retreat="never")
_BY_THE_ODDS = BY_THE_ODDS.but(retreat="never")
_TOKEN = Plan(power=1, cards="none")  # a loser who bid anything draws a card
_SURE_OR_TOKEN = _TOKEN.but(sure=True)


class StandardTactics(Tactics):
    """`Tactics` documents each method."""

    engine = STANDARD
    has_rounds = False
    presets = MappingProxyType(
        {
            "Just enough": _JUST_ENOUGH,
            "Sure or token": _SURE_OR_TOKEN,
            "All in": ALL_IN,
            "Token": _TOKEN,
            "By the odds": _BY_THE_ODDS,
        }
    )
    usual_attack = _JUST_ENOUGH
    stakes = (Stake.STAR, Stake.FACTORY, Stake.GOODS, Stake.REST)
    suggested_defence = Defence(
        rest=_SURE_OR_TOKEN, stakes=dict.fromkeys((Stake.STAR, Stake.FACTORY, Stake.GOODS), _JUST_ENOUGH), always=True
    )
    by_plan_only = (orders.Fight,)  # a combat has one round, so a bid by hand is a bid once

    settled = staticmethod(settled_order)

    def battle(self, public: PublicView) -> Front | None:
        return Front(public.combat.territory, *public.combat.sides) if public.combat else None

    def fronts(self, public: PublicView) -> list[Front]:
        places = sorted(public.contested, key=lambda at: (at != FACTORY, -sum(public.resources.get(at, {}).values())))
        return [Front(place, public.turn, public.control[place]) for place in places]

    def stake(self, public: PublicView, front: Front) -> Stake:
        attacker, place = public.factions[front.attacker], front.territory
        if len(attacker.stars) == MAX_STARS - 1 and stars.may_earn(front.attacker, attacker, Star.COMBAT):
            return Stake.STAR
        if place == FACTORY:
            return Stake.FACTORY
        has_goods = place in public.resources or place in public.factions[front.defender].workers
        return Stake.GOODS if has_goods else Stake.REST

    def answer(self, view: SeatView, plan: Plan) -> Order:
        public, faction = view.public, view.faction
        assert public.combat is not None
        opponent = public.combat.opponent(faction)
        if pending(public)[faction] is Decision.ARTILLERY:
            return orders.Artillery(faction, fires(view, plan, opponent))
        if flight := self.flight(view, "lake"):
            return flight
        return plan_odds.planned_bid(view, conduct_of(plan))

    def odds(self, view: SeatView, planned: Planned, others: Mapping[str, Plan]) -> Callable[[], list[PlanOdds]]:
        combats = [(front.territory, conduct_of(plan) if plan else None) for front, plan in planned]
        return partial(plan_odds.of_plans, view, combats, {name: conduct_of(plan) for name, plan in others.items()})

    def flight(self, view: SeatView, refuge: Refuge) -> Order | None:
        if pending(view.public).get(view.faction) is not Decision.FLEE:
            return None
        lakes = refuges(view.public, view.faction) if refuge == "lake" else []
        return orders.Flee(view.faction, next(iter(lakes), BASE[view.faction]))

    def may_flee(self, view: SeatView) -> bool:
        return view.faction is Faction.NORDIC

    def carry_on(self, view: SeatView, attack: Attack) -> Order | None:
        """Unlike in the war, the turn stays open for an encounter, a bottom action or an objective."""
        if (place := self.next_front(view.public, attack)) is None:
            return self.last_order(view) if attack.end else None
        moving = pending(view.public).get(view.faction) is Decision.MOVE
        return orders.Halt(view.faction) if moving else orders.Fight(view.faction, place)

    def last_order(self, view: SeatView) -> Order | None:
        return orders.End(view.faction) if list(decision_choices(view).options) == [orders.End] else None


STANDARD_TACTICS = StandardTactics()
