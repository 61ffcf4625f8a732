"""Rules 2.3 to 2.6: war chests, the first divisions and the turn order."""

from collections.abc import Mapping

from rules.core.factions import Faction, clockwise_from
from rules.core.limits import DIVISIONS
from rules.core.scoring import Peacetime, standings
from rules.war.draft import Draft
from rules.war.events import Mobilized
from rules.war.mobilization.exchange import fill_gates_when_done
from rules.war.mobilization.scoring import holdings
from rules.war.state import Phase


def mobilize(draft: Draft, peace: Mapping[Faction, Peacetime]) -> None:
    """Turn the pieces of a finished standard game into armies."""
    public = draft.public
    ranking = standings(public, peace, holdings(public, peace))
    for one in ranking:
        draft.change_army(
            one.faction,
            coins=one.score if public.house_rules.war_chest == "score" else public.armies[one.faction].coins,
            divisions=dict.fromkeys(one.land, 1),
            deployment_pool=one.pool,
            recruitment_pool=DIVISIONS - one.divisions,
        )
        draft.tell(Mobilized(one.faction, one.rank, one.score, one.bonuses))
    first = ranking[0].faction
    turn_order = tuple(faction for faction in clockwise_from(first) if faction in peace)
    draft.change(phase=Phase.MOBILIZATION, round=0, turn=first, turn_order=turn_order, standard_winner=first)
    fill_gates_when_done(draft)
