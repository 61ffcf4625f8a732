"""Who owes which decision, and which orders answer it."""

from collections.abc import Mapping
from enum import StrEnum

from rules.core.factions import Ability, Faction
from rules.war import orders
from rules.war.mobilization.deployment import yet_to_deploy
from rules.war.mobilization.exchange import next_owner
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
    orders.OfferTruce,
    orders.AcceptTruce,
    orders.DeclineTruce,
    orders.WithdrawTruce,
)
"""The orders that answer no decision, and may be given at any time in the war."""


def pending(public: PublicView) -> dict[Faction, Decision]:
    """Map the factions that owe a decision now to that decision. It is empty only when the war is over."""
    if public.battle is not None:
        return _in_battle(public, public.battle)
    if public.phase is Phase.WAR:
        return {public.turn: Decision.ACTION if public.move is None else Decision.MOVE}
    if public.phase is Phase.OVER:
        return {}
    owner = next_owner(public)
    return {owner: Decision.EXCHANGE} if owner else dict.fromkeys(yet_to_deploy(public), Decision.DEPLOY)


def _in_battle(public: PublicView, battle: Battle) -> dict[Faction, Decision]:
    if battle.stage is Stage.BIDS:
        return {side: Decision.BID for side in battle.sides if side not in public.sealed}
    if battle.stage is Stage.PRESS:
        return {battle.attacker: Decision.PRESS}
    return {side: Decision.ARTILLERY for side in battle.sides if Ability.ARTILLERY in public.armies[side].abilities}
