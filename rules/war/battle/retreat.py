"""Rule 6.10: the attackers go back where they came from."""

from rules.core.board import Hex
from rules.core.factions import Faction, Unit
from rules.war.battle.rounds import close
from rules.war.draft import Draft
from rules.war.events import Retreated
from rules.war.movement.mechs import shifted
from rules.war.orders import Retreat
from rules.war.state import Army, Arrival, PublicView


def retreat(draft: Draft, order: Retreat) -> None:
    withdraw(draft, order.faction, draft.battle.territory)
    close(draft, draft.battle.defender)


def withdraw(draft: Draft, faction: Faction, place: Hex) -> None:
    """Send the attackers on a territory back."""
    lost, army = stranded(draft.public, place), draft.army(faction)
    returned = tuple(one for one in draft.move.arrivals if one.territory == place and _has_way_back(army, one))
    for arrival in returned:
        _go_back(draft, faction, arrival)
    draft.destroy_divisions(faction, place, lost)
    draft.tell(Retreated(faction, returned, lost))


def stranded(public: PublicView, place: Hex) -> int:
    """Count the dropped divisions that a retreat would lose, because their airship is gone."""
    army, arrivals = public.armies[public.turn], public.move.arrivals if public.move else ()
    return sum(one.divisions for one in arrivals if one.territory == place and not _has_way_back(army, one))


def _has_way_back(army: Army, arrival: Arrival) -> bool:
    return arrival.unit is not Unit.AIRSHIP or army.airship == arrival.territory


def _go_back(draft: Draft, faction: Faction, arrival: Arrival) -> None:
    draft.add_divisions(faction, arrival.territory, -arrival.divisions)
    if arrival.unit is Unit.AIRSHIP:
        draft.change_army(faction, aboard=draft.army(faction).aboard + arrival.divisions)
        return
    draft.add_divisions(faction, arrival.origin, arrival.divisions)
    if arrival.unit is not Unit.CORPS:
        draft.public = shifted(draft.public, faction, arrival.unit, arrival.territory, arrival.origin)
