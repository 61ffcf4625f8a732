"""Upgrades, mechs, structures and recruits (rule S4.2), whether a bottom action, an encounter or a card gives them."""

from functools import partial

from rules.core.errors import IllegalOrderError
from rules.core.factions import ABILITIES, Ability, Faction, Structure
from rules.core.phrases import either
from rules.core.tree import Node, Pick
from rules.standard import events, gains, mat
from rules.standard.actions import resources
from rules.standard.draft import Draft
from rules.standard.orders import Build, Deploy, Enlist, Upgrade
from rules.standard.state import Player
from rules.standard.terms import Benefit, BottomAction, Currency, Slot, Topic
from rules.standard.views import SeatView


def open_slots(player: Player) -> list[Slot]:
    return [slot for slot in Slot if slot not in player.upgrades]


def reducible_actions(player: Player) -> list[BottomAction]:
    return [action for action in BottomAction if mat.bottom_cost(player, action) > mat.least_cost(player, action)]


def locked_abilities(faction: Faction, player: Player) -> list[Ability]:
    return [ability for ability in ABILITIES[faction] if ability not in player.abilities]


def unbuilt_structures(player: Player) -> list[Structure]:
    return [structure for structure in Structure if structure not in player.structures]


def actions_without_recruit(player: Player) -> list[BottomAction]:
    return [action for action in BottomAction if action not in player.recruits]


def untaken_bonuses(player: Player) -> list[Currency]:
    return [bonus for bonus in Currency if bonus not in player.bonuses]


def _refusal(fault: str, left: list[str]) -> IllegalOrderError:
    return IllegalOrderError(f"{fault}; choose {either(left)}", "S4.2")


def upgrade_choices(view: SeatView) -> Node:
    def lowering(slot: Slot) -> Node:
        return Pick(Topic.BOTTOM_ACTION, reducible_actions(view.player), partial(Upgrade, view.faction, slot))

    return Pick(Topic.SLOT, open_slots(view.player), lowering)


def upgrade(draft: Draft, order: Upgrade) -> None:
    player = draft.player(order.faction)
    if order.slot not in (slots := open_slots(player)):
        raise _refusal(f"The {order.slot} slot is already upgraded", [*slots])
    if order.action not in (actions := reducible_actions(player)):
        raise _refusal(f"To {order.action} already costs its least, {mat.least_cost(player, order.action)}", [*actions])
    discounts = {**player.discounts, order.action: player.discounts.get(order.action, 0) + 1}
    draft.change_faction(order.faction, upgrades=tuple(sorted((*player.upgrades, order.slot))), discounts=discounts)
    draft.tell(events.Upgraded(order.faction, order.slot, order.action))
    draft.settle(Benefit.UPGRADE)


def deploy_choices(view: SeatView) -> Node:
    def where(ability: Ability) -> Node:
        return Pick(Topic.TERRITORY, resources.mech_sites(view.public), partial(Deploy, view.faction, ability))

    return Pick(Topic.ABILITY, locked_abilities(view.faction, view.player), where)


def deploy(draft: Draft, order: Deploy) -> None:
    faction, player = order.faction, draft.player(order.faction)
    if order.ability not in (locked := locked_abilities(faction, player)):
        had = order.ability in player.abilities
        raise _refusal(f"{faction.label} {'already has' if had else 'has no'} {order.ability}", [*locked])
    resources.check_site(draft.public, order.territory, resources.mech_sites(draft.public), "S4.2")
    draft.change_faction(
        faction,
        abilities=tuple(sorted((*player.abilities, order.ability))),
        mechs=tuple(sorted((*player.mechs, order.territory))),
    )
    draft.tell(events.MechDeployed(faction, order.ability, order.territory))
    draft.settle(Benefit.DEPLOY)


def build_choices(view: SeatView) -> Node:
    def where(structure: Structure) -> Node:
        return Pick(Topic.TERRITORY, resources.structure_sites(view.public), partial(Build, view.faction, structure))

    return Pick(Topic.STRUCTURE, unbuilt_structures(view.player), where)


def build(draft: Draft, order: Build) -> None:
    player = draft.player(order.faction)
    if order.structure not in (unbuilt := unbuilt_structures(player)):
        raise _refusal(f"Your {order.structure} is already built", [*unbuilt])
    resources.check_site(draft.public, order.territory, resources.structure_sites(draft.public), "S4.2")
    draft.change_faction(order.faction, structures={**player.structures, order.structure: order.territory})
    draft.tell(events.Built(order.faction, order.structure, order.territory))
    draft.settle(Benefit.BUILD)


def enlist_choices(view: SeatView) -> Node:
    def with_bonus(action: BottomAction) -> Node:
        return Pick(Topic.BONUS, untaken_bonuses(view.player), partial(Enlist, view.faction, action))

    return Pick(Topic.BOTTOM_ACTION, actions_without_recruit(view.player), with_bonus)


def enlist(draft: Draft, order: Enlist) -> None:
    player = draft.player(order.faction)
    if order.action not in (actions := actions_without_recruit(player)):
        raise _refusal(f"You already have a recruit on {order.action}", [*actions])
    if order.bonus not in (bonuses := untaken_bonuses(player)):
        raise _refusal(f"You have already taken the bonus of {order.bonus}", [*bonuses])
    draft.change_faction(
        order.faction,
        recruits=tuple(sorted((*player.recruits, order.action))),
        bonuses=tuple(sorted((*player.bonuses, order.bonus))),
    )
    draft.tell(events.Enlisted(order.faction, order.action, order.bonus))
    gains.gain(draft, order.faction, order.bonus, mat.ONE_TIME_BONUS, events.Cause.BONUS)
    draft.settle(Benefit.ENLIST)
