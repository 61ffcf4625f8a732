"""Rule 2.8: the sealed deployments, after which the war begins."""

from functools import partial

from rules.core.factions import Faction
from rules.core.tree import Node, Spread
from rules.war.draft import Draft
from rules.war.events import Deployed, Sealed, TurnBegan
from rules.war.orders import Deploy
from rules.war.placement import check_placement, own_land, put
from rules.war.state import Phase, PublicView
from rules.war.views import SeatView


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
