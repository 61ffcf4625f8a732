"""Drawing combat cards in a war."""

from rules.core import cards
from rules.core.factions import Faction
from rules.war.draft import Draft
from rules.war.events import CardsDrawn, Draw


def draw(draft: Draft, faction: Faction, wanted: int, cause: Draw) -> None:
    draft.tell(CardsDrawn(faction, cards.deal(draft, faction, wanted), cause))
