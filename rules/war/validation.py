"""Judge whether a position of the war is possible."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from rules.core.board import BASE_OWNER, COORDINATES, LAKES, TERRAIN, Hex
from rules.core.combat import power_limit
from rules.core.errors import Faults, IllegalOrderError, PositionError
from rules.core.factions import Faction, Unit
from rules.core.phrases import either
from rules.core.position import limits
from rules.core.position.validation import belonging_faults, foreign_base, rivals, secret_faults, stacking_faults
from rules.war.battle.bids import card_limit
from rules.war.decisions import pending
from rules.war.mobilization import next_owner
from rules.war.orders import Bid, Placement
from rules.war.placement import check_placement
from rules.war.state import Army, Force, Phase, PublicView, Stage, State

# Validate what is under way: the Move action, a battle, sealed orders and truces.


def turn_faults(state: State) -> Faults:
    public = state.public
    under_way = _phase(public), _mobilization(public), _battle(public), _arrivals(public), _marched(public)
    return (("turn", cause) for cause in chain(*under_way, _seals(state), _pacts(public)))


def _phase(public: PublicView) -> Iterator[str]:
    if (public.phase is Phase.OVER) != (public.result is not None):
        yield "a war has a result exactly when it is over."
    if public.move and public.phase is not Phase.WAR:
        yield "a Move action is under way only during the war."
    if public.battle and not (public.move and public.move.halted):
        yield "a battle is fought only in a Move action whose movement has ended."
    if public.battle and (public.battle.attacker is not public.turn or public.battle.defender not in _foes(public)):
        yield "a battle is between the faction whose turn it is and an enemy."
    if public.phase is not Phase.OVER and not (public.armies[public.turn].in_war and _foes(public) and pending(public)):
        yield "nobody could give the next order."


def _foes(public: PublicView) -> list[Faction]:
    return public.enemies(public.turn)


def _mobilization(public: PublicView) -> Iterator[str]:
    """Check that rules 2.7 and 2.8 can run to their end."""
    if public.phase is not Phase.MOBILIZATION:
        return
    if not any(army.deployment_pool for army in public.armies.values()):
        yield "mobilization needs a faction that has divisions to deploy."
    for faction in public.survivors() if next_owner(public) else ():
        if public.armies[faction].recruitment_pool < len(public.gates(faction)):
            yield f"{faction.label} needs a division in its recruitment pool for each of its gates (rule 2.7)."


def _battle(public: PublicView) -> Iterator[str]:
    if (battle := public.battle) is None:
        return
    if battle.in_air:
        if any(public.armies[side].airship != battle.territory for side in battle.sides):
            yield f"there is a ship combat over {battle.territory}, and both airships must be there."
    elif battle.territory not in public.contested or public.control[battle.territory] is not battle.defender:
        yield f"there is a battle at {battle.territory}, which is not contested by its two sides."
    for gunner in pending(public) if battle.stage is Stage.ARTILLERY else ():
        army = public.armies[gunner]
        if not army.power or battle.territory not in (army.character, *army.mechs):
            yield f"{gunner.label} is about to fire or hold its artillery, and could not fire it (rule 6.2)."


def _arrivals(public: PublicView) -> Iterator[str]:
    """Check that every attacker has a way back (rule 6.10)."""
    if public.move is None:
        return
    for place in sorted({*public.contested, *(arrival.territory for arrival in public.move.arrivals)}):
        came = [arrival for arrival in public.move.arrivals if arrival.territory == place]
        units = [arrival.unit for arrival in came]
        force = Force(sum(arrival.divisions for arrival in came), units.count(Unit.MECH), Unit.CHARACTER in units)
        if not came:
            yield f"two factions cannot share a territory, and no attack on {place} is under way."
        elif force != public.armies[public.turn].force(place):
            yield f"the attackers on {place} are not those that moved there."
        if place not in public.contested:
            yield f"{place} is under attack, and its battle must be fought before its defenders are gone."


def _marched(public: PublicView) -> Iterator[str]:
    """Check who has marched (rule 4.3). Once movement has ended it no longer matters."""
    if public.move is None or public.move.halted:
        return
    for place, marched in public.move.marched.items():
        if marched > public.armies[public.turn].divisions.get(place, 0):
            yield f"more divisions have marched to {place} in this turn than are there."


def _seals(state: State) -> Iterator[str]:
    """Check the sealed orders. The causes never say what was sealed (rule 1.7)."""
    public, secrets = state.public, state.secrets
    if sorted(public.sealed) != sorted((*secrets.bids, *secrets.deployments)):
        yield "the sealed orders are not those of the factions that gave one."
    for faction, bid in secrets.bids.items():
        if not _can_bid(state, faction, bid):
            yield f"{faction.label}'s sealed bid is not one that it can make (rule 6.4)."
    for faction, placement in secrets.deployments.items():
        if not _can_deploy(public, faction, placement):
            yield f"{faction.label}'s sealed deployment is not one that it can make (rule 2.8)."


def _can_bid(state: State, faction: Faction, bid: Bid) -> bool:
    public, battle = state.public, state.public.battle
    if battle is None or battle.stage is not Stage.BIDS or faction not in battle.sides:
        return False
    held = Counter(bid.cards) <= Counter(state.secrets.hands[faction])
    return held and len(bid.cards) <= card_limit(public, faction) and bid.power <= power_limit(public.armies[faction])


def _can_deploy(public: PublicView, faction: Faction, placement: Placement) -> bool:
    if public.phase is not Phase.MOBILIZATION or faction not in public.armies:
        return False
    try:
        check_placement(public, faction, placement, public.armies[faction].deployment_pool, "2.8")
    except IllegalOrderError:
        return False
    return True


def _pacts(public: PublicView) -> Iterator[str]:
    """Check the votes, offers and truces (rules 8.4 and 9.2)."""
    parties = [truce.parties for truce in public.truces] + [(offer.by, offer.to) for offer in public.offers]
    if not set(chain(public.votes, *parties)).issubset(public.survivors()):
        yield "only factions in the war have votes, offers and truces."


# The one judge of whether a position is possible. Its errors name the key that a war file would use.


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
