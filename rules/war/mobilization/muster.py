"""Rules 2.3 to 2.6: war chests, the first divisions and the turn order."""

from collections.abc import Mapping

from rules.core.board import FACTORY, LAKES, Hex
from rules.core.factions import Faction, clockwise_from
from rules.core.limits import DIVISIONS
from rules.war.draft import Draft
from rules.war.events import Bonus, Mobilized
from rules.war.mobilization.exchange import fill_gates_when_done
from rules.war.mobilization.scoring import Peacetime, final_score, holdings, tiebreak
from rules.war.state import Phase

FOR_RANK = {1: 15, 2: 10, 3: 5}
FOR_MOST = 5
FOR_FACTORY = 5
FOR_RECRUIT = 3


def mobilize(draft: Draft, peace: Mapping[Faction, Peacetime]) -> None:
    """Turn the pieces of a finished standard game into armies."""
    public = draft.public
    held = holdings(public, peace)
    scores = {faction: final_score(public, faction, had, held[faction]) for faction, had in peace.items()}
    ranking = sorted(peace, key=lambda one: (scores[one], tiebreak(public, one, peace[one], held[one])), reverse=True)
    for rank, faction in enumerate(ranking, start=1):
        bonuses = _bonuses(rank, peace[faction], held[faction], peace)
        pool = sum(divisions for _, divisions in bonuses)
        land = [place for place in held[faction] if place not in LAKES]
        draft.change_army(
            faction,
            coins=scores[faction] if public.house_rules.war_chest == "score" else public.armies[faction].coins,
            divisions=dict.fromkeys(land, 1),
            deployment_pool=pool,
            recruitment_pool=DIVISIONS - pool - len(land),
        )
        draft.tell(Mobilized(faction, rank, scores[faction], bonuses))
    first = ranking[0]
    turn_order = tuple(faction for faction in clockwise_from(first) if faction in peace)
    draft.change(phase=Phase.MOBILIZATION, round=0, turn=first, turn_order=turn_order, standard_winner=first)
    fill_gates_when_done(draft)


def _bonuses(
    rank: int, had: Peacetime, held: list[Hex], peace: Mapping[Faction, Peacetime]
) -> tuple[tuple[Bonus, int], ...]:
    bonuses = {
        Bonus.PLACE: FOR_RANK.get(rank, 0),
        Bonus.POPULARITY: FOR_MOST * all(had.popularity >= other.popularity for other in peace.values()),
        Bonus.RESOURCES: FOR_MOST * all(had.resources >= other.resources for other in peace.values()),
        Bonus.FACTORY: FOR_FACTORY * (FACTORY in held),
        Bonus.RECRUITS: FOR_RECRUIT * had.recruits,
        Bonus.LAKES: len(LAKES.intersection(held)),
    }
    return tuple((bonus, divisions) for bonus, divisions in bonuses.items() if divisions)
