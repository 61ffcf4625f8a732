"""Rules 3.1 to 3.3: the actions that are a whole turn in one order."""

from functools import cache, lru_cache, partial
from typing import Literal

from rules.core import traps
from rules.core.board import LAKES
from rules.core.errors import IllegalOrderError
from rules.core.factions import Action, Faction, Upgrade
from rules.core.phrases import count
from rules.core.tree import Node, Pick, Spread, Topic
from rules.war.draft import Draft, draw_cards
from rules.war.ending import end_turn
from rules.war.events import CoinsGained, Draw, Passed, PowerBolstered, Produced, TrapsArmed
from rules.war.orders import Bolster, Gain, Pass, Produce
from rules.war.placement import check_placement, own_land, put
from rules.war.state import Army, PublicView
from rules.war.views import SeatView

BOLSTER_COST = 1
PRODUCE_COST = 10
PRODUCE_DIVISIONS = 5
_GAINS: tuple[Literal["power", "cards"], ...] = ("power", "cards")
_RELENTLESS = Faction.RUSVIET
_NO_GAINING = IllegalOrderError("Gaining coins needs the house rule gain_coins, which is off in this game", "10")


def repeat_bar(public: PublicView, faction: Faction, action: Action) -> IllegalOrderError | None:
    """Rule 3.1: refuse the action of the last turn."""
    if public.armies[faction].last_action is not action or (public.house_rules.relentless and faction is _RELENTLESS):
        return None
    return _repeated(faction, action)


@cache
def _repeated(faction: Faction, action: Action) -> IllegalOrderError:
    reason = f"{faction.label} took the {action.capitalize()} action last turn, and must take another or pass"
    return IllegalOrderError(reason, "3.1")


@lru_cache(maxsize=256)
def _cost_bar(coins: int, action: Action, cost: int, rule: str) -> IllegalOrderError | None:
    if coins >= cost:
        return None
    return IllegalOrderError(f"{action.capitalize()} costs {count(cost, 'coin')}, and you have {coins}", rule)


def take_pass(draft: Draft, order: Pass) -> None:
    draft.tell(Passed(order.faction))
    end_turn(draft, None)


def bolster_gain(army: Army, gain: str) -> int:
    if gain == "power":
        return 6 if Upgrade.POWER in army.upgrades else 4
    return 2 if Upgrade.CARDS in army.upgrades else 1


def bolster_bar(public: PublicView, faction: Faction) -> IllegalOrderError | None:
    army = public.armies[faction]
    return repeat_bar(public, faction, Action.BOLSTER) or _cost_bar(army.coins, Action.BOLSTER, BOLSTER_COST, "3.2")


def bolster_choices(view: SeatView) -> Node:
    return Pick(Topic.GAIN, _GAINS, partial(Bolster, view.faction))


def bolster(draft: Draft, order: Bolster) -> None:
    take_bolster(draft, order)
    end_turn(draft, Action.BOLSTER)


def take_bolster(draft: Draft, order: Bolster) -> None:
    """Rule 3.2: pay, and gain power or cards."""
    if order.gain not in _GAINS:
        raise IllegalOrderError("Bolster gives power or cards", "3.2")
    army = draft.army(order.faction)
    amount = bolster_gain(army, order.gain)
    draft.change_army(order.faction, coins=army.coins - BOLSTER_COST)
    if order.gain == "power":
        draft.tell(PowerBolstered(order.faction, draft.add_power(order.faction, amount)))
    else:
        draw_cards(draft, order.faction, amount, Draw.BOLSTER)


def _batch(army: Army) -> int:
    return min(PRODUCE_DIVISIONS, army.recruitment_pool)


def produce_bar(public: PublicView, faction: Faction) -> IllegalOrderError | None:
    army = public.armies[faction]
    refusal = repeat_bar(public, faction, Action.PRODUCE) or _cost_bar(army.coins, Action.PRODUCE, PRODUCE_COST, "3.3")
    if refusal:
        return refusal
    if not army.recruitment_pool:
        return IllegalOrderError(f"{faction.label} has no division left in its recruitment pool", "3.3")
    if army.ground <= LAKES and not own_land(public, faction):  # as a turn begins, nothing is contested
        return IllegalOrderError(f"{faction.label} controls no land to put divisions on", "3.3")
    return None


def produce_choices(view: SeatView) -> Node:
    return Spread(_batch(view.army), own_land(view.public, view.faction), partial(Produce, view.faction))


def produce(draft: Draft, order: Produce) -> None:
    raise_divisions(draft, order)
    end_turn(draft, Action.PRODUCE)


def raise_divisions(draft: Draft, order: Produce) -> None:
    """Rule 3.3: pay, and place the new divisions."""
    army = draft.army(order.faction)
    batch = _batch(army)
    check_placement(draft.public, order.faction, order.placement, batch, "3.3")
    draft.change_army(order.faction, coins=army.coins - PRODUCE_COST, recruitment_pool=army.recruitment_pool - batch)
    put(draft, order.faction, order.placement)
    draft.tell(Produced(order.faction, order.placement))


def gain_bar(public: PublicView, faction: Faction) -> IllegalOrderError | None:
    if not public.house_rules.gain_coins:
        return _NO_GAINING
    return repeat_bar(public, faction, Action.MOVE)


def coin_gain(army: Army) -> int:
    return 2 if Upgrade.COINS in army.upgrades else 1


def gain(draft: Draft, order: Gain) -> None:
    army = draft.army(order.faction)
    coins = coin_gain(army)
    draft.change_army(order.faction, coins=army.coins + coins)
    draft.tell(CoinsGained(order.faction, coins))
    rearm_traps(draft, order.faction)  # gaining is a Move action too
    end_turn(draft, Action.MOVE)


def rearm_traps(draft: Draft, faction: Faction) -> None:
    """Rule 4.7: arm the sprung traps under a mech or the character with shinobi, as a Move action ends."""
    army = draft.army(faction)
    if armed := traps.rearm(draft, faction, (army.character, *army.mechs)):
        draft.tell(TrapsArmed(faction, armed))
