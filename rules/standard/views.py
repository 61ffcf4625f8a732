"""What the table may know, and what each seat may know (rule S1.6)."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.board import Hex
from rules.core.factions import TRAPPER, Faction, Penalty
from rules.core.position.frozen import build
from rules.standard.orders import Bid
from rules.standard.state import MoveStage, Player, PublicView, State
from rules.standard.terms import Currency


@dataclass(frozen=True)
class SeatView:
    """The public view, and one faction's own secrets."""

    public: PublicView
    faction: Faction
    hand: tuple[int, ...]
    objectives: tuple[int, ...]
    forgone: tuple[Currency, ...]
    penalties: Mapping[Hex, Penalty]
    bid: Bid | None
    offer: tuple[int, ...]  # empty unless the faction is choosing from it

    @property
    def player(self) -> Player:
        return self.public.factions[self.faction]


def public_view(state: State) -> PublicView:
    return state.public


def seat_view(state: State, faction: Faction) -> SeatView:
    public, secrets, movement = state.public, state.secrets, state.public.movement
    choosing = movement is not None and movement.stage is MoveStage.FACTORY and faction is public.turn
    own = {
        "public": public,
        "faction": faction,
        "hand": secrets.hands[faction],
        "objectives": secrets.objectives[faction],
        "forgone": secrets.forgone.get(faction, ()),
        "penalties": secrets.penalties if faction is TRAPPER else {},
        "bid": secrets.bids.get(faction),
        "offer": secrets.offer if choosing else (),
    }
    return build(SeatView, own)
