"""Rule 4.8: springing a trap."""

from rules.core import traps
from rules.core.board import Hex
from rules.core.factions import Faction
from rules.core.traps import armed_against as armed_against
from rules.war.draft import Draft
from rules.war.events import TrapSprung


def spring(draft: Draft, faction: Faction, place: Hex) -> None:
    if armed_against(draft.public, faction, place):
        penalty = traps.spring(draft, place)
        draft.tell(TrapSprung(faction, place, penalty, traps.pay(draft, faction, penalty)))
