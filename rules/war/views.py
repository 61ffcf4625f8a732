"""Rule 1.7: what the table may know, and what each seat may know."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.board import Hex
from rules.core.factions import TRAPPER, Faction, Penalty
from rules.core.position.frozen import build
from rules.war.orders import Bid, Placement
from rules.war.state import Army, PublicView, State


@dataclass(frozen=True)
class SeatView:
    """The public view, and one faction's own secrets."""

    public: PublicView
    faction: Faction
    hand: tuple[int, ...]
    penalties: Mapping[Hex, Penalty]
    bid: Bid | None
    deployment: Placement | None

    @property
    def army(self) -> Army:
        return self.public.armies[self.faction]


def public_view(state: State) -> PublicView:
    return state.public


def seat_view(state: State, faction: Faction) -> SeatView:
    secrets = state.secrets
    own = {
        "public": state.public,
        "faction": faction,
        "hand": secrets.hands[faction],
        "penalties": secrets.penalties if faction is TRAPPER else {},
        "bid": secrets.bids.get(faction),
        "deployment": secrets.deployments.get(faction),
    }
    return build(SeatView, own)
