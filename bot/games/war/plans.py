"""A battle plan, and the orders that it gives from its own seat's view."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from rules import Decision, Order, SeatView, pending
from rules.core.limits import MAX_POWER
from rules.war import orders
from rules.war.battle.bids import MAX_BID, card_limit, power_limit
from rules.war.battle.opening import ARTILLERY_COST
from rules.war.state import Battle

Cards = Literal["none", "lowest", "highest", "all"]
Retreat = Literal["never", "once", "outnumbered", "spent", "1", "2", "3", "5", "10"]
"""A number means: with that many divisions left, or fewer."""

IN_BATTLE = (Decision.ARTILLERY, Decision.BID, Decision.PRESS)


class Plan(BaseModel):
    """What to bid in each round, and when an attacker gives up."""

    model_config = ConfigDict(frozen=True)

    power: int = Field(ge=0, le=MAX_BID)
    cards: Cards
    reserve: int = Field(ge=0, le=MAX_POWER)
    retreat: Retreat = "never"
    then_end: bool = False  # an attacker also ends its turn after the battle, if that is all that is left to do

    def order(self, view: SeatView) -> Order:
        """The answer to the seat's pending decision in a battle."""
        battle, faction = view.public.battle, view.faction
        assert battle is not None
        match pending(view.public)[faction]:
            case Decision.ARTILLERY:
                target = view.public.armies[battle.opponent(faction)].power
                return orders.Artillery(faction, self._spare(view) >= ARTILLERY_COST and target > ARTILLERY_COST)
            case Decision.PRESS:
                return orders.Retreat(faction) if self._retreats(view, battle) else orders.Press(faction)
            case _:
                return self.bid(view)

    def bid(self, view: SeatView) -> orders.Bid:
        limit = card_limit(view.public, view.faction)
        cards = {"none": (), "lowest": view.hand[:1], "highest": view.hand[-1:], "all": view.hand[-limit:]}[self.cards]
        return orders.Bid(view.faction, min(self.power, power_limit(view.army), self._spare(view)), cards)

    def _spare(self, view: SeatView) -> int:
        return max(0, view.army.power - self.reserve)

    def _retreats(self, view: SeatView, battle: Battle) -> bool:
        own, theirs = (view.public.armies[side].force(battle.territory) for side in battle.sides)
        match self.retreat:
            case "never" | "once":
                return self.retreat == "once"
            case "outnumbered":
                return own.divisions + own.mechs < theirs.divisions + theirs.mechs
            case "spent":
                return self.bid(view).total == 0
            case number:
                return own.divisions <= int(number)


PRESETS = {
    "Steady": Plan(power=3, cards="lowest", reserve=0, retreat="outnumbered"),
    "All in": Plan(power=MAX_BID, cards="all", reserve=0, retreat="never"),
    "Thrifty": Plan(power=1, cards="none", reserve=4, retreat="2"),
}
