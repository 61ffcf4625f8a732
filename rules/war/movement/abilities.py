"""Rule 4.7 in a war. The abilities themselves are in `rules.core.steps`."""

from rules.core import steps
from rules.core.board import Hex
from rules.core.factions import Faction
from rules.core.steps import pace as pace
from rules.core.steps import tunnels as tunnels
from rules.war.state import PublicView


def toka_steps(public: PublicView, faction: Faction, origin: Hex) -> frozenset[Hex]:
    return steps.toka_steps(public.armies[faction], origin, used=public.move is not None and public.move.toka_used)
