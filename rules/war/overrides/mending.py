"""Bringing what is under way into line with a position that an override has changed."""

from dataclasses import replace

from rules.core import limits
from rules.core.board import LAKES, TERRAIN, Hex
from rules.core.factions import Faction, Unit
from rules.war.draft import Draft
from rules.war.mobilization import deployment, exchange
from rules.war.placement import own_land
from rules.war.state import Arrival, Phase, PublicView


def mend(draft: Draft, before: PublicView) -> None:
    if draft.public.phase is Phase.MOBILIZATION:
        _mend_mobilization(draft, before)
    elif draft.public.move is not None:
        _mend_move(draft)
    if draft.secrets.bids:  # it was made for another position, and whether it still holds is a secret
        draft.change_secrets(bids={})
        draft.change(sealed=())


def _mend_mobilization(draft: Draft, before: PublicView) -> None:
    """Whether a deployment is given anew depends on public facts alone."""
    exchange.fill_gates_when_done(draft)
    public, due = draft.public, exchange.next_owner(draft.public)
    kept = () if due else tuple(one for one in public.sealed if _task(public, one) == _task(before, one))
    draft.change(sealed=kept)
    draft.change_secrets(deployments={faction: draft.secrets.deployments[faction] for faction in kept})
    if not due and not deployment.yet_to_deploy(draft.public):
        deployment.begin_war(draft)


def _task(public: PublicView, faction: Faction) -> tuple[int, list[Hex]]:
    return public.armies[faction].deployment_pool, own_land(public, faction)


def _mend_move(draft: Draft) -> None:
    army, move = draft.army(draft.public.turn), draft.move
    marched = {place: min(count, army.divisions.get(place, 0)) for place, count in move.marched.items()}
    draft.change_move(
        marched={place: count for place, count in marched.items() if count},
        marched_aboard=min(move.marched_aboard, army.aboard),
        arrivals=tuple(one for place in draft.public.contested for one in _attackers(draft, place)),
    )


def _attackers(draft: Draft, place: Hex) -> list[Arrival]:
    """Each attacker needs a way back (rule 6.10). New ones share that of the first to arrive."""
    army = draft.army(draft.public.turn)
    came, force = [one for one in draft.move.arrivals if one.territory == place], army.force(place)
    if not came:
        return []
    origin = next((one.origin for one in came if one.unit is not Unit.AIRSHIP), came[0].origin)
    kept = [one for one in came if one.unit in (Unit.CORPS, Unit.AIRSHIP)]
    for unit, present in ((Unit.MECH, force.mechs), (Unit.CHARACTER, int(force.character))):
        own = [one for one in came if one.unit is unit]
        kept += [*own, *[Arrival(unit, origin, place, 0)] * present][:present]
    kept.sort(key=lambda one: came.index(one) if one in came else len(came))
    left = force.divisions
    for index, one in enumerate(kept):
        room = limits.AIRSHIP_CAPACITY - army.aboard if one.unit is Unit.AIRSHIP else one.divisions
        kept[index] = replace(one, divisions=max(0, min(one.divisions, room, left)))
        left -= kept[index].divisions
    if left and (land := [one.origin for one in came if one.origin in TERRAIN and one.origin not in LAKES]):
        kept.append(Arrival(Unit.CORPS, origin if origin in land else land[0], place, left))
    return [one for one in kept if one.divisions or one.unit in (Unit.MECH, Unit.CHARACTER)]
