"""Who holds what as the standard game ends (section 2). The scores themselves are in `rules.core.scoring`."""

from collections.abc import Mapping

from rules.core.board import TERRITORIES, Hex
from rules.core.factions import Faction
from rules.core.position import controllers
from rules.core.scoring import Peacetime as Peacetime
from rules.core.scoring import Scorecard as Scorecard
from rules.core.scoring import scorecard as scorecard
from rules.war.state import PublicView


def holdings(public: PublicView, peace: Mapping[Faction, Peacetime]) -> dict[Faction, list[Hex]]:
    """List each faction's territories, counting the workers that leave the board at mobilization."""
    armies = public.armies.items()
    holders = controllers(
        {faction: army.ground | TERRITORIES.intersection(peace[faction].workers) for faction, army in armies},
        {faction: army.structures.values() for faction, army in armies},
        {faction: army.traps for faction, army in armies},
    )
    return {faction: sorted(place for place in holders if holders[place] is faction) for faction in public.armies}
