"""The one judge of whether a position is possible. Its errors name the key that a war file would use."""

from itertools import chain

from rules.core import limits
from rules.core.board import BASE_OWNER, COORDINATES, LAKES, TERRAIN, Hex
from rules.core.errors import Faults, PositionError
from rules.core.factions import Faction
from rules.core.phrases import either
from rules.core.validation import belonging_faults, secret_faults, stacking_faults
from rules.core.validation import foreign_base as foreign_base
from rules.core.validation import rivals as rivals
from rules.war.state import Army, Phase, PublicView, State
from rules.war.turn_validation import turn_faults


def validate(state: State) -> None:
    """Raise `PositionError` for the first thing that cannot be."""
    public = state.public
    secrets = secret_faults(public, state.secrets)
    for key, cause in chain(_table(public), _armies(public), _sharing(public), secrets, turn_faults(state)):
        raise PositionError(key, cause)


def _table(public: PublicView) -> Faults:
    if len(public.armies) < 2:
        yield "factions", f"a war needs at least 2 factions, and this has {len(public.armies)}."
    if public.turn not in public.armies:
        yield "turn", f"{public.turn.label} is not in this game; use {either(public.armies)}."
    if sorted(public.turn_order) != sorted(public.armies):
        yield "turn", "the turn order must name each faction once."


def _armies(public: PublicView) -> Faults:
    for faction, army in public.armies.items():
        checks = _numbers(army), _places(army), _divisions(army), _units(public, faction), _airship(public, faction)
        for key, cause in chain(*checks, belonging_faults(faction, army)):
            yield f"factions.{faction}.{key}", cause


def _numbers(army: Army) -> Faults:
    for key in ("coins", "power", "recruitment_pool", "deployment_pool", "aboard", "casualties", "trophies"):
        if getattr(army, key) < 0:
            yield key, "it cannot be below 0."
    if army.power > limits.MAX_POWER:
        yield "power", f"it is at most {limits.MAX_POWER}, not {army.power}."


def _places(army: Army) -> Faults:
    pieces = ground_keys(army) + [("structures", place) for place in army.structures.values()]
    pieces += [(key, place) for key in ("flags", "traps", "sprung") for place in getattr(army, key)]
    for key, place in [*pieces, ("airship", army.airship)] if army.airship else pieces:
        if place not in COORDINATES:
            yield key, f"{place} is not a hex of the board."
        if not army.in_war:
            yield key, "a faction that has left the war has nothing on the board (rule 8.2)."


def _divisions(army: Army) -> Faults:
    for place, divisions in army.divisions.items():
        if place not in TERRAIN:
            yield f"divisions.{place}", "divisions never stand in a base (rule 4.3)."
        elif divisions < 1:
            yield f"divisions.{place}", "a count of divisions is at least 1."
        elif place in LAKES and divisions > (room := limits.MECH_CAPACITY * army.mechs.count(place)):
            yield f"divisions.{place}", f"the mechs on this lake hold {room}, not {divisions} (rule 4.6)."
    fielded, most = sum(army.divisions.values()) + army.aboard, limits.DIVISIONS + army.inherited
    if fielded > most:
        yield "divisions", f"a faction has {most} divisions, and these, with those aboard, are {fielded}."
    if (total := fielded + army.recruitment_pool + army.deployment_pool + army.casualties) > most:
        yield "recruitment_pool", f"a faction has {most} divisions, and with this pool they are {total}."


def _units(public: PublicView, faction: Faction) -> Faults:
    army = public.armies[faction]
    if len(army.mechs) > limits.MAX_MECHS:
        yield "mechs", f"a faction has at most {limits.MAX_MECHS} mechs, not {len(army.mechs)}."
    for key, place in (("character", army.character), *(("mechs", mech) for mech in army.mechs)):
        if cause := foreign_base(public, faction, place):
            yield key, cause


def _airship(public: PublicView, faction: Faction) -> Faults:
    army = public.armies[faction]
    if army.aboard > limits.AIRSHIP_CAPACITY:
        yield "aboard", f"an airship holds at most {limits.AIRSHIP_CAPACITY} divisions, not {army.aboard}."
    if not public.house_rules.airships and (army.aboard or army.airship):
        yield "aboard", "the house rule airships = false leaves no airship to be aboard."
    if army.aboard and army.airship not in TERRAIN:
        yield "aboard", "divisions are aboard only while the airship is over a territory; say where it is."
    if BASE_OWNER.get(army.airship or "", faction) is not faction:
        yield "airship", f"{army.airship} is another faction's base, which no airship enters (rule 5.1)."


def _sharing(public: PublicView) -> Faults:
    armies = public.armies.items()
    attacking = public.turn if public.move or public.phase is Phase.OVER else None
    ground = [(f"factions.{one}.{key}", one, place) for one, army in armies for key, place in ground_keys(army)]
    yield from rivals(row for row in ground if row[1] is not attacking)
    yield from stacking_faults(public)


def ground_keys(army: Army) -> list[tuple[str, Hex]]:
    found = [("divisions", place) for place in army.divisions] + [("mechs", place) for place in army.mechs]
    return [*found, ("character", army.character)] if army.character else found
