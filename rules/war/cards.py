"""Drawing combat cards in a war, and renewing its luck."""

from rules.core import cards
from rules.core.factions import Faction
from rules.war.draft import Draft
from rules.war.events import CardsDrawn, Draw
from rules.war.state import State


def draw(draft: Draft, faction: Faction, wanted: int, cause: Draw) -> None:
    draft.tell(CardsDrawn(faction, cards.deal(draft, faction, wanted), cause))


def reshuffled(state: State, seed: int) -> State:
    """Copy a state with new luck, so that whoever has seen what came next knows nothing by it."""
    draft = Draft(state)
    cards.reshuffle(draft, seed)
    return draft.outcome().state
