"""Section 2: from the end of a standard game to the first turn of the war."""

from collections.abc import Mapping, Sequence
from functools import partial

from rules.core.board import BASE, LAKES, TERRITORIES, Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction, clockwise_from
from rules.core.phrases import either
from rules.core.position.limits import DIVISIONS
from rules.core.position.state import controllers
from rules.core.scoring import Peacetime, standings
from rules.core.tree import Node, Pick, Spread, Topic
from rules.war.draft import Draft
from rules.war.events import Deployed, GateExchanged, GatesFilled, Mobilized, Sealed, TurnBegan
from rules.war.orders import Deploy, Exchange
from rules.war.placement import check_placement, own_land, put
from rules.war.state import Phase, PublicView
from rules.war.views import SeatView

# Who holds what as the standard game ends (section 2). The scores themselves are in `rules.core.scoring`.


def holdings(public: PublicView, peace: Mapping[Faction, Peacetime]) -> dict[Faction, list[Hex]]:
    """List each faction's territories, counting the workers that leave the board at mobilization."""
    armies = public.armies.items()
    holders = controllers(
        {faction: army.ground | TERRITORIES.intersection(peace[faction].workers) for faction, army in armies},
        {faction: army.structures.values() for faction, army in armies},
        {faction: army.traps for faction, army in armies},
    )
    return {faction: sorted(place for place in holders if holders[place] is faction) for faction in public.armies}


# Rule 2.7: every faction takes back its gates.


def lost_gates(public: PublicView, faction: Faction) -> list[Hex]:
    return [gate for gate in public.gates(faction) if public.enemy_on(gate, faction)]


def next_owner(public: PublicView) -> Faction | None:
    """Find the faction whose exchange is due."""
    return next((faction for faction in public.turn_order if lost_gates(public, faction)), None)


def _to_give(public: PublicView, faction: Faction) -> list[Hex]:
    gates = {gate for owner in public.armies for gate in public.gates(owner)}
    return [place for place in own_land(public, faction) if place not in gates]


def exchange_choices(view: SeatView) -> Node:
    gifts: Sequence[Hex | None] = _to_give(view.public, view.faction) or (None,)
    gates = lost_gates(view.public, view.faction)
    return Pick(Topic.TERRITORY, gates, lambda gate: Pick(Topic.GIVE, gifts, partial(Exchange, view.faction, gate)))


def exchange(draft: Draft, order: Exchange) -> None:
    _check(draft.public, order)
    owner, gate = order.faction, order.gate
    intruder = draft.public.control[gate]
    if order.give is None:
        _expel(draft, intruder, gate)
    else:
        _relocate(draft, intruder, gate, order.give)
        _relocate(draft, owner, order.give, gate)
    draft.tell(GateExchanged(owner, gate, intruder, order.give))
    fill_gates_when_done(draft)


def _check(public: PublicView, order: Exchange) -> None:
    gates, gifts = lost_gates(public, order.faction), _to_give(public, order.faction)
    if order.gate not in gates:
        reason = f"{order.gate} is not a gate of yours that another faction holds; take back {either(gates)}"
        raise IllegalOrderError(reason, "2.7")
    if order.give in gifts or (order.give is None and not gifts):
        return
    if order.give is None:
        fault = f"You must give a territory for {order.gate}"
    elif order.give in LAKES:
        fault = f"{order.give} is a lake"
    elif public.control.get(order.give) is not order.faction:
        fault = f"{order.faction.label} does not control {order.give}"
    else:
        fault = f"{order.give} is a gate"
    remedy = f"you can give {either(gifts)}" if gifts else "you have nothing to give, so name only the gate"
    raise IllegalOrderError(f"{fault}; {remedy}", "2.7")


def _relocate(draft: Draft, faction: Faction, origin: Hex, to: Hex) -> None:
    army = draft.army(faction)
    draft.change_army(
        faction,
        divisions={to if place == origin else place: divisions for place, divisions in army.divisions.items()},
        mechs=tuple(sorted(to if place == origin else place for place in army.mechs)),
        character=to if army.character == origin else army.character,
    )


def _expel(draft: Draft, intruder: Faction, gate: Hex) -> None:
    army = draft.army(intruder)
    divisions = army.divisions.get(gate, 0)
    draft.add_divisions(intruder, gate, -divisions)
    draft.change_army(intruder, deployment_pool=army.deployment_pool + divisions)
    _relocate(draft, intruder, gate, BASE[intruder])


def fill_gates_when_done(draft: Draft) -> None:
    """Put a division on each gate that has no ground unit, once no exchange is due."""
    if next_owner(draft.public) is not None:
        return
    for faction in draft.public.turn_order:
        army = draft.army(faction)
        if empty := tuple(gate for gate in draft.public.gates(faction) if gate not in army.ground):
            put(draft, faction, tuple((gate, 1) for gate in empty))
            draft.change_army(faction, recruitment_pool=army.recruitment_pool - len(empty))
            draft.tell(GatesFilled(faction, empty))


# Rules 2.3 to 2.6: war chests, the first divisions and the turn order.


def mobilize(draft: Draft, peace: Mapping[Faction, Peacetime]) -> None:
    """Turn the pieces of a finished standard game into armies."""
    public = draft.public
    ranking = standings(public, peace, holdings(public, peace), handicap=public.house_rules.handicap)
    for one in ranking:
        draft.change_army(
            one.faction,
            coins=max(0, one.score) if public.house_rules.war_chest == "score" else public.armies[one.faction].coins,
            divisions=dict.fromkeys(one.land, 1),
            deployment_pool=one.pool,
            recruitment_pool=DIVISIONS - one.divisions,
        )
        draft.tell(Mobilized(one.faction, one.rank, one.score, one.bonuses))
    first = ranking[0].faction
    turn_order = tuple(faction for faction in clockwise_from(first) if faction in peace)
    draft.change(phase=Phase.MOBILIZATION, round=0, turn=first, turn_order=turn_order, standard_winner=first)
    fill_gates_when_done(draft)


# Rule 2.8: the sealed deployments, after which the war begins.


def yet_to_deploy(public: PublicView) -> list[Faction]:
    return [one for one in public.turn_order if public.armies[one].deployment_pool and one not in public.sealed]


def deploy_choices(view: SeatView) -> Node:
    return Spread(view.army.deployment_pool, own_land(view.public, view.faction), partial(Deploy, view.faction))


def deploy(draft: Draft, order: Deploy) -> None:
    check_placement(draft.public, order.faction, order.placement, draft.army(order.faction).deployment_pool, "2.8")
    draft.change_secrets(deployments={**draft.secrets.deployments, order.faction: tuple(sorted(order.placement))})
    draft.change(sealed=(*draft.public.sealed, order.faction))
    draft.tell(Sealed(order.faction))
    if not yet_to_deploy(draft.public):
        begin_war(draft)


def begin_war(draft: Draft) -> None:
    for faction in draft.public.turn_order:
        if placement := draft.secrets.deployments.get(faction):
            put(draft, faction, placement)
            draft.change_army(faction, deployment_pool=0)
            draft.tell(Deployed(faction, placement))
    draft.change_secrets(deployments={})
    draft.change(phase=Phase.WAR, round=1, sealed=())
    draft.tell(TurnBegan(draft.public.turn, 1))
