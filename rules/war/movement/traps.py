"""Rule 4.8: traps, and shinobi's arming of them (rule 4.7)."""

from rules.core import traps
from rules.core.board import Hex
from rules.core.factions import Faction
from rules.core.traps import armed_against as armed_against
from rules.war.draft import Draft
from rules.war.events import TrapsArmed, TrapSprung


def spring(draft: Draft, faction: Faction, place: Hex) -> None:
    if armed_against(draft.public, faction, place):
        penalty = traps.spring(draft, place)
        draft.tell(TrapSprung(faction, place, penalty, traps.pay(draft, faction, penalty)))


def rearm(draft: Draft, faction: Faction) -> None:
    """Arm the sprung traps under a mech or the character with shinobi, as a Move action ends."""
    army = draft.army(faction)
    if armed := traps.rearm(draft, faction, (army.character, *army.mechs)):
        draft.tell(TrapsArmed(faction, armed))
