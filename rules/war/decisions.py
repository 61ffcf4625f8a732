"""Who owes which decision in a war, and the refusal of an order that comes at the wrong moment."""

from collections.abc import Mapping
from enum import StrEnum

from rules.core.errors import IllegalOrderError
from rules.core.factions import Ability, Faction
from rules.core.phrases import series
from rules.war import orders
from rules.war.mobilization import next_owner, yet_to_deploy
from rules.war.orders import Order
from rules.war.state import Battle, Phase, PublicView, Stage


class Decision(StrEnum):
    """What the war is waiting for from a faction."""

    EXCHANGE = "exchange"
    DEPLOY = "deploy"
    ACTION = "action"  # the turn has just begun
    MOVE = "move"  # a Move action is under way
    ARTILLERY = "artillery"
    BID = "bid"
    PRESS = "press"


IN_BATTLE = (Decision.ARTILLERY, Decision.BID, Decision.PRESS)
MOVES: tuple[type[Order], ...] = (orders.March, orders.MoveMech, orders.MoveCharacter, orders.Fly)
ANSWERS: Mapping[Decision, tuple[type[Order], ...]] = {
    Decision.EXCHANGE: (orders.Exchange,),
    Decision.DEPLOY: (orders.Deploy,),
    Decision.ACTION: (*MOVES, orders.Bolster, orders.Produce, orders.Gain, orders.Pass, orders.Resign),
    Decision.MOVE: (*MOVES, orders.Fight, orders.Engage, orders.Raze, orders.End),
    Decision.ARTILLERY: (orders.Artillery,),
    Decision.BID: (orders.Bid,),
    Decision.PRESS: (orders.Press, orders.Retreat),
}
DIPLOMACY: tuple[type[Order], ...] = (
    orders.Vote,
    orders.Veto,
    orders.OfferTruce,
    orders.AcceptTruce,
    orders.DeclineTruce,
    orders.WithdrawTruce,
)
"""The orders that answer no decision, and may be given at any time in the war."""

# `pending` is asked several times for each order, and Python 3.11 is slow to look up an enum's member.
_WAR, _BIDS, _ACTION, _MOVE, _BID = Phase.WAR, Stage.BIDS, Decision.ACTION, Decision.MOVE, Decision.BID


def pending(public: PublicView) -> dict[Faction, Decision]:
    """Map the factions that owe a decision now to that decision. It is empty only when the war is over."""
    if public.battle is not None:
        return _in_battle(public, public.battle)
    if public.phase is _WAR:
        return {public.turn: _ACTION if public.move is None else _MOVE}
    if public.phase is Phase.OVER:
        return {}
    owner = next_owner(public)
    return {owner: Decision.EXCHANGE} if owner else dict.fromkeys(yet_to_deploy(public), Decision.DEPLOY)


def _in_battle(public: PublicView, battle: Battle) -> dict[Faction, Decision]:
    if battle.stage is _BIDS:
        return {side: _BID for side in battle.sides if side not in public.sealed}
    if battle.stage is Stage.PRESS:
        return {battle.attacker: Decision.PRESS}
    return {side: Decision.ARTILLERY for side in battle.sides if Ability.ARTILLERY in public.armies[side].abilities}


# Refusing an order that comes from the wrong faction or at the wrong moment.

_AWAITED = {
    Decision.EXCHANGE: ("take back a gate", "2.7"),
    Decision.DEPLOY: ("deploy", "2.8"),
    Decision.ARTILLERY: ("fire or hold its artillery", "6.2"),
    Decision.BID: ("bid", "6.4"),
    Decision.PRESS: ("press on or retreat", "6.9"),
}
_IN_BATTLE = {orders.Artillery: "6.2", orders.Bid: "6.4", orders.Press: "6.9", orders.Retreat: "6.9"}


def timing_bar(public: PublicView, faction: Faction, kind: type[Order]) -> IllegalOrderError | None:
    if (decision := pending(public).get(faction)) and kind in ANSWERS[decision]:
        return None
    if faction not in public.armies:
        return IllegalOrderError(f"{faction.label} is not in this game", "1.1")
    if public.phase is Phase.OVER:
        return IllegalOrderError("The war is over", "8.3")
    if not public.armies[faction].in_war:
        return IllegalOrderError(f"{faction.label} has left the war", "8.2")
    if kind in DIPLOMACY and public.phase is Phase.WAR:
        return None
    if public.phase is Phase.MOBILIZATION:
        return _during_mobilization(public, faction, kind)
    if kind in (orders.Exchange, orders.Deploy):
        return IllegalOrderError("Mobilization is over; new divisions now come from Produce", "2.8")
    if public.battle is not None:
        return _during_battle(public, public.battle, faction, kind)
    return _during_turn(public, faction, kind)


def _waiting(public: PublicView, fault: str, rule: str | None = None) -> IllegalOrderError:
    owed = pending(public)
    task, own_rule = _AWAITED[next(iter(owed.values()))]
    return IllegalOrderError(f"{fault}; {series(one.label for one in owed)} must now {task}", rule or own_rule)


def _during_mobilization(public: PublicView, faction: Faction, kind: type[Order]) -> IllegalOrderError:
    if kind is orders.Exchange:
        return _waiting(public, f"No exchange is due from {faction.label} now", "2.7")
    if kind is not orders.Deploy:
        return _waiting(public, "The war has not begun")
    if faction in public.sealed:
        return _waiting(public, "Your deployment is sealed, and cannot be changed")
    if Decision.EXCHANGE in pending(public).values():
        return _waiting(public, "Nobody deploys until every gate is back with its owner")
    return _waiting(public, f"{faction.label} has no divisions to deploy")


def _during_battle(public: PublicView, battle: Battle, faction: Faction, kind: type[Order]) -> IllegalOrderError:
    if faction not in battle.sides:
        return _waiting(public, f"{faction.label} is not in the battle at {battle.territory}")
    if kind is orders.Bid and faction in public.sealed:
        return _waiting(public, "Your bid is sealed, and cannot be changed")
    if kind in (orders.Press, orders.Retreat) and faction is battle.defender and not battle.in_air:
        return _waiting(public, "Only the attacker presses on or retreats", "6.9")
    if kind in _IN_BATTLE:
        rule = "5.5" if battle.in_air else _IN_BATTLE[kind]
        return _waiting(public, f'This is not the moment for "{kind.verb}"', rule)
    if battle.in_air:
        return _waiting(public, f"The ship combat over {battle.territory} is settled first", "5.5")
    return _waiting(public, f"The battle at {battle.territory} is fought to its end first", "6.1")


def _during_turn(public: PublicView, faction: Faction, kind: type[Order]) -> IllegalOrderError:
    if kind in _IN_BATTLE:
        return IllegalOrderError('No battle is open; the attacker opens one with "fight"', _IN_BATTLE[kind])
    if faction is not public.turn:
        return IllegalOrderError(f"It is {public.turn.label}'s turn, not {faction.label}'s", "3.1")
    if public.move is not None:
        rule = "8.5" if kind is orders.Resign else "3.1"
        return IllegalOrderError('This turn\'s action is Move, and it has begun; finish it with "end"', rule)
    reason = f'"{kind.verb}" belongs to a Move action, and no unit has moved yet; to do nothing, pass'
    return IllegalOrderError(reason, "7.1" if kind is orders.Raze else "3.4")
