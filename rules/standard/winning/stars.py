"""Stars, and the end of the first half that the sixth one brings."""

from collections.abc import Mapping

from rules.core.board import BASE, Hex
from rules.core.factions import Faction, Structure
from rules.core.position.limits import MAX_MECHS, MAX_POPULARITY, MAX_POWER, MAX_STARS, MAX_WORKERS
from rules.standard import events
from rules.standard.components import FACTION_ABILITY
from rules.standard.draft import Draft
from rules.standard.movement import units
from rules.standard.orders import Load
from rules.standard.state import Ending, Player, Result
from rules.standard.terms import BottomAction, FactionAbility, Slot, Star
from rules.standard.winning import scoring

# The sudden end of the first half: attackers go back (rule S10.1), and the factions are scored (S10.2).


def end_half(draft: Draft, ending: Ending, ended_by: Faction | None = None) -> None:
    abandon_turn(draft)
    result = Result(ending, () if ending is Ending.ABORTED else scoring.standings(draft.public), ended_by)
    draft.change(result=result)
    draft.change_secrets(forgone={})
    draft.tell(events.HalfEnded(result))


def abandon_turn(draft: Draft) -> None:
    """Play nothing more of the turn."""
    for place in draft.public.contested:
        call_off(draft, place)
    if draft.public.encounter:
        draft.close_encounter()
    draft.change(owed=None, movement=None, under_way=None)
    draft.clear_turn()


def call_off(draft: Draft, place: Hex) -> None:
    """Send each attacking fighter back to the hex that it entered from, with what it carried on that step."""
    faction, arrivals, combat = draft.public.turn, draft.movement.arrivals, draft.public.combat
    if combat and combat.territory == place:
        draft.change(combat=None)
        draft.change_secrets(bids={})
        draft.tell(events.CombatEnded(place, None))
    for one in (one for one in arrivals if one.territory == place):
        blocked = draft.public.enemy_on(one.origin, faction) is not None
        to, load = (BASE[faction], Load(one.load.workers)) if blocked else (one.origin, one.load)
        units.carry(draft, faction, one.unit, place, to, load)
        draft.tell(events.AttackerReturned(faction, one.unit, place, to, load))
    draft.change_movement(arrivals=tuple(one for one in arrivals if one.territory != place))


# Earning and placing stars (rules S9.1 and S9.2).

GOALS: Mapping[Star, int] = {
    Star.UPGRADES: len(Slot),
    Star.MECHS: MAX_MECHS,
    Star.STRUCTURES: len(Structure),
    Star.RECRUITS: len(BottomAction),
    Star.WORKERS: MAX_WORKERS,
    Star.POPULARITY: MAX_POPULARITY,
    Star.POWER: MAX_POWER,
}
_COMBAT_STARS = 2


def progress(player: Player) -> tuple[int, ...]:
    """Count what a faction has toward each of `GOALS`, in their order."""
    pieces = len(player.upgrades), len(player.mechs), len(player.structures), len(player.recruits), len(player.workers)
    return (*pieces, player.popularity, player.power)


def due(player: Player) -> list[Star]:
    """List the stars whose goals a faction meets, and that it has not placed."""
    goals = zip(GOALS.items(), progress(player), strict=True)
    return [star for (star, goal), reached in goals if reached >= goal and star not in player.stars]


def limit(faction: Faction, star: Star) -> int:
    """Find how many stars of one kind a faction may have."""
    if star not in GOALS and FACTION_ABILITY[faction] is FactionAbility.DOMINATE:
        return MAX_STARS
    return _COMBAT_STARS if star is Star.COMBAT else 1


def tally(faction: Faction, player: Player, star: Star) -> tuple[int, int | None]:
    """Give what a faction has toward a star, and the goal. For objectives and combat: its stars, and their limit."""
    if star in GOALS:
        return dict(zip(GOALS, progress(player), strict=True))[star], GOALS[star]
    most = limit(faction, star)
    return player.stars.count(star), None if most == MAX_STARS else most


def may_earn(faction: Faction, player: Player, star: Star) -> bool:
    return player.stars.count(star) < limit(faction, star)


def place_stars(draft: Draft, earner: Faction | None = None, earned: Star | None = None) -> None:
    """Place the stars that are due, with one just `earned` for an objective or a combat. A sixth ends the half."""
    public = draft.public
    for faction in public.clockwise(public.turn):
        player = public.factions[faction]
        placing = due(player)
        if faction is earner and earned and may_earn(faction, player, earned):
            placing.append(earned)
        for star in placing:
            stars = tuple(sorted((*draft.player(faction).stars, star)))
            draft.change_faction(faction, stars=stars)
            draft.tell(events.StarPlaced(faction, star, len(stars)))
            if len(stars) == MAX_STARS:
                end_half(draft, Ending.SIXTH_STAR, faction)
                return
