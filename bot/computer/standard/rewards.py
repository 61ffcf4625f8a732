"""Choosing what to take: an upgrade, a mech, a structure, a recruit, an encounter's option or a Factory card."""

from bot.computer.standard import actions, goals
from bot.computer.standard.prices import Prices
from rules.core.board import TERRAIN, TUNNELS, Hex
from rules.core.factions import Ability, Structure
from rules.core.orders import Order
from rules.standard import mat, orders
from rules.standard.actions import encounters, improvements, owed, produce, resources
from rules.standard.components import ENCOUNTER_CARDS
from rules.standard.terms import Benefit, BottomAction, Slot
from rules.standard.winning.scoring import bonus_coins

_SLOTS = (Slot.POWER, Slot.MOVE, Slot.PRODUCE, Slot.POPULARITY, Slot.CARDS, Slot.COINS)
_ABILITIES = (
    *(Ability.RIVERWALK, Ability.SPEED, Ability.TOKA, Ability.BURROW, Ability.SUITON, Ability.TOWNSHIP),
    *(Ability.SUBMERGE, Ability.SWORD, Ability.DISARM, Ability.SCOUT, Ability.ARTILLERY, Ability.RONIN),
    *(Ability.SHIELD, Ability.PEOPLES_ARMY, Ability.UNDERPASS, Ability.SEAWORTHY, Ability.CAMARADERIE),
    *(Ability.RALLY, Ability.SHINOBI, Ability.WAYFARE),
)
"""The slots and the mech abilities, each in the order in which the player takes them."""

_STRUCTURE_USE = {Structure.MONUMENT: 2.0, Structure.ARMORY: 1.5, Structure.MILL: 0.0, Structure.MINE: 1.0}
_NEIGHBOURS_ACTIONS = 2.0  # how often the neighbours are expected to take a bottom action in the rest of a game


def settle(prices: Prices) -> Order:
    """Take the best of the gains that are owed."""
    view, due = prices.view, prices.view.public.owed
    assert due is not None
    benefit = max(due.benefits, key=lambda one: prices.benefit(one, due.benefits[one]))
    match benefit:
        case Benefit.UPGRADE:
            return _upgrade(prices)
        case Benefit.DEPLOY:
            return _deploy(prices)
        case Benefit.BUILD:
            return _build(prices)
        case Benefit.ENLIST:
            return _enlist(prices)
        case Benefit.RESOURCES:
            return orders.TakeResources(view.faction, actions.best_delivery(prices, due.benefits[benefit])[1])
        case Benefit.PRODUCE:
            return actions.best_harvest(prices).order


def encounter_option(prices: Prices, *, may_decline: bool) -> Order:
    """Choose the option of the open card whose gain most exceeds its cost."""
    public, faction = prices.view.public, prices.view.faction
    assert public.encounter is not None
    card = ENCOUNTER_CARDS[public.encounter.card]

    def worth(number: int) -> float:
        option = card[number - 1]
        lost = [one for one in option.gain.benefits.items() if not owed.has_choice(public, one[0])]
        return prices.gains(option.gain) - sum(prices.benefit(*one) for one in lost) - prices.cost(option.cost)

    number = max(encounters.open_options(public), key=worth)
    return orders.Decline(faction) if may_decline and worth(number) <= 0 else orders.ChooseOption(faction, number)


def factory_card(prices: Prices) -> Order:
    """Take the card whose top action is worth most."""
    view = prices.view
    return orders.TakeCard(view.faction, max(view.offer, key=lambda card: actions.factory_card_worth(prices, card)))


def _planned(prices: Prices, action: BottomAction) -> float:
    """Estimate how many more times the player will take a bottom action."""
    return min(4, prices.lacking(action)) * (0.3 + 0.7 * prices.focus[goals.STAR_FOR[action]])


def _upgrade(prices: Prices) -> Order:
    slot = min(improvements.open_slots(prices.player), key=_SLOTS.index)
    action = max(improvements.reducible_actions(prices.player), key=lambda action: _planned(prices, action))
    return orders.Upgrade(prices.view.faction, slot, action)


def _deploy(prices: Prices) -> Order:
    """Put the mech with the most workers that have none, to guard and to carry them."""
    view, player = prices.view, prices.player
    ability = min(improvements.locked_abilities(view.faction, player), key=_ABILITIES.index)
    site = max(
        resources.mech_sites(view.public),
        key=lambda site: player.workers.count(site) / (1 + 2 * player.mechs.count(site)),
    )
    return orders.Deploy(view.faction, ability, site)


def _build(prices: Prices) -> Order:
    public, player = prices.view.public, prices.player

    def worth(plan: tuple[Structure, Hex]) -> float:
        structure, site = plan
        use, product = _STRUCTURE_USE[structure], produce.YIELDS.get(TERRAIN[site])
        if structure is Structure.MILL and product:
            use = prices.resources(product, 2)
        elif structure is Structure.MINE and site in TUNNELS:
            use = 0
        return use + bonus_coins(public.structure_bonus, {site, *player.structures.values()})

    plans = [
        (one, site) for one in improvements.unbuilt_structures(player) for site in resources.structure_sites(public)
    ]
    return orders.Build(prices.view.faction, *max(plans, key=worth))


def _enlist(prices: Prices) -> Order:
    def income(action: BottomAction) -> float:
        return prices.currency(mat.RECRUIT_PAY[action], 1) * (_planned(prices, action) + _NEIGHBOURS_ACTIONS)

    action = max(improvements.actions_without_recruit(prices.player), key=income)
    bonus = max(improvements.untaken_bonuses(prices.player), key=lambda one: prices.currency(one, mat.ONE_TIME_BONUS))
    return orders.Enlist(prices.view.faction, action, bonus)
