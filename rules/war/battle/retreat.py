"""Rule 6.10: the attackers go back where they came from."""

from rules.core.board import Hex
from rules.core.factions import Faction, Unit
from rules.war.battle.rounds import close
from rules.war.draft import Draft
from rules.war.events import Retreated
from rules.war.movement.mechs import shifted
from rules.war.orders import Retreat
from rules.war.state import Arrival


def retreat(draft: Draft, order: Retreat) -> None:
    withdraw(draft, order.faction, draft.battle.territory)
    close(draft, draft.battle.defender)


def withdraw(draft: Draft, faction: Faction, place: Hex) -> None:
    returned, stranded = [], 0
    for arrival in draft.move.arrivals:
        if arrival.territory != place:
            continue
        if arrival.unit is Unit.AIRSHIP and draft.army(faction).airship != place:
            stranded += arrival.divisions
        else:
            _go_back(draft, faction, arrival)
            returned.append(arrival)
    draft.destroy_divisions(faction, place, stranded)
    draft.tell(Retreated(faction, tuple(returned), stranded))


def _go_back(draft: Draft, faction: Faction, arrival: Arrival) -> None:
    draft.add_divisions(faction, arrival.territory, -arrival.divisions)
    if arrival.unit is Unit.AIRSHIP:
        draft.change_army(faction, aboard=draft.army(faction).aboard + arrival.divisions)
        return
    draft.add_divisions(faction, arrival.origin, arrival.divisions)
    if arrival.unit is not Unit.CORPS:
        draft.public = shifted(draft.public, faction, arrival.unit, arrival.territory, arrival.origin)
