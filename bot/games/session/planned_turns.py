"""The turns that a seat has planned ahead, as they are stored. The field names are a stored format."""

from collections.abc import Iterable

from pydantic import BaseModel

from rules.core.engine import AnyEngine, Status
from rules.core.factions import Faction
from rules.core.foresight import Hazard

MOST_TURNS = 3
_IF_ALONE = {"end": "end your turn", "halt": "stop moving", "pay": "pay for the bottom action"}


class Script(BaseModel):
    """One way to play a turn. Only a `finished` one is played."""

    orders: list[str] = []
    finished: bool = False
    accepted: list[Hazard] = []  # what already stood as it was planned
    attack: str | None = None  # how its battles are fought, which only the `Half` reads


class PlannedTurn(BaseModel):
    """A plan for one turn, which is named by its half and its round and is played in no other."""

    engine: str
    round: int  # 0 for an order that release 0.1.0 queued, until the game's next session
    main: Script = Script()
    fallback: Script | None = None
    regardless: bool = False  # it is played whatever hazards are new
    until_attacked: bool = False  # the terms on which release 0.1.0 queued an order
    begun: bool = False  # `main` holds what is left to play once its battle is over
    fell_back: bool = False  # `main` is what was the fallback
    held: bool = False  # its turn came, and it was not played
    playable: bool = False  # it is held but legal, so its owner may still have it played

    @property
    def half_made(self) -> list[Script]:
        """Those of its scripts that have orders, and are not finished."""
        return [one for one in (self.main, self.fallback) if one and one.orders and not one.finished]


def worded(engine: AnyEngine, faction: Faction, notation: Iterable[str]) -> str:
    """Say written orders in plain words. Those that go without saying are named only if there are no others."""
    orders = [engine.read_order(faction, text) for text in notation]
    words = list(filter(None, map(engine.foresight.in_words, orders)))
    return ", then ".join(words or [_IF_ALONE.get(order.verb) or engine.write_order(order) for order in orders])


def is_at_start_of_turn(status: Status, faction: Faction) -> bool:
    return status.turn is faction and status.round > 0 and not status.mid_turn


def next_round(status: Status, faction: Faction) -> int:
    """Find the round of the faction's next turn in which it has done nothing yet."""
    still_to_come = status.seats.index(faction) > status.seats.index(status.turn) and status.round > 0
    return status.round + (not (still_to_come or is_at_start_of_turn(status, faction)))
